"""Ranking a sign's readings together with the known names that resemble them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import shapely
from rapidfuzz.distance import Levenshtein

from mlcore.geometry import repair_polygon
from mlcore.messages import InputError
from mlcore.name_reading import phrases
from mlcore.name_reading.phrases import Phrase
from mlcore.name_reading.views import View, largest_phrases, views_of
from mlcore.names.known import KnownNames
from mlcore.prompted_reading import PromptedReader
from mlcore.regions import Points, as_points
from mlcore.text import canonical_form, fold

MAX_OFFERS = 5
LEADING = 3
"""This many offers are the best supported ones. The rest are other extents, such as the whole line."""
WEIGHT_PER_NAT, MAX_WEIGHT = 0.4, 2.0
"""A known name's support is weighted by how far the recogniser's frames prefer it to the free reading."""
SURE = 0.9
"""A reading with this much support, and no doubtful character, comes before any known name."""
MIN_SUPPORT = 0.3
MASK_MARGIN = 0.2
"""In line thicknesses."""


@dataclass(frozen=True, slots=True)
class Offer:
    text: str
    mask: Points
    known: bool
    """Whether it is one of the known names."""


def offers_for(photo: PromptedReader, strokes: Sequence[Points], names: KnownNames) -> list[Offer]:
    """Return the names that the strokes together may mark, the likeliest first.

    A stroke of one point is a tap. Without strokes, the photo's most prominent text is read.
    """
    others = [] if strokes else largest_phrases(photo)
    strokes = [(others[0].middle,)] if others else strokes
    views = _combined([views for stroke in strokes if (views := views_of(photo, stroke))])
    if not views:
        return []
    others += [one for view in views for one in (*view[1:], *phrases.without_doubtful_ends(view[0]))]
    read = [view[0] for view in views]
    known = _leads(read, names)
    ranked = _ranked(read, known)
    # A known name's spelling replaces a reading that differs only in case or punctuation.
    spellings = {fold(text): text for text in reversed([*known, *ranked, *(one.text for one in others)])}
    keys = [*ranked[:LEADING], *(one.text for one in others), *ranked[LEADING:]]
    texts = [spellings[key] for key in dict.fromkeys(map(fold, keys))][:MAX_OFFERS]
    masks = [_mask(photo, max(read + others, key=lambda one: _likeness(one.text, text))) for text in texts]
    return [Offer(text, mask, text in names) for text, mask in zip(texts, masks, strict=True) if mask]


def _combined(by_stroke: list[list[View]]) -> list[View]:
    """Join the strokes' views in order. A stroke over text that an earlier one marked replaces that."""
    kept: list[list[View]] = []
    for views in by_stroke:
        kept = [*(earlier for earlier in kept if not earlier[0][0].overlaps(views[0][0])), views]
    if len(kept) == 1:
        return kept[0]
    count = max(map(len, kept), default=0)
    return [phrases.joined([views[at % len(views)][0] for views in kept]) for at in range(count)]


def _leads(read: Sequence[Phrase], names: KnownNames) -> dict[str, float]:
    """Return the known names that any of the readings may show, each with its best lead, the best first."""
    found = [pair for phrase in read for pair in names.likeliest(phrase.lattice, MAX_OFFERS)] if names else []
    leads: dict[str, float] = {}
    for name, lead in sorted(found, key=lambda pair: -pair[1]):
        leads.setdefault(name, lead)
    return leads


def _ranked(read: Sequence[Phrase], known: Mapping[str, float]) -> list[str]:
    """Rank readings and known names by their support: their mean likeness to all the readings."""
    votes = [phrase.confidence**2 for phrase in read]

    def support(text: str) -> float:
        return sum(w * _likeness(one.text, text) for w, one in zip(votes, read, strict=True)) / sum(votes)

    def weight(text: str) -> float:
        return min(1 + WEIGHT_PER_NAT * max(known.get(text, 0), 0), MAX_WEIGHT)

    supports = {text: support(text) for text in [*known, *(phrase.text for phrase in read)]}
    sure = {one.text for one in read if supports[one.text] >= SURE and not one.is_doubtful}
    return sorted(
        (text for text in supports if supports[text] >= MIN_SUPPORT or text not in known),
        key=lambda text: (text not in sure, -supports[text] * weight(text)),
    )


def _likeness(first: str, second: str) -> float:
    """Return a similarity from 0 to 1, in which a character's traditional form counts half as another."""
    return (
        sum(Levenshtein.normalized_similarity(form(first), form(second)) for form in (fold, canonical_form))
        / 2
    )


def _mask(photo: PromptedReader, phrase: Phrase) -> Points | None:
    outline = phrase.shape.buffer(MASK_MARGIN * phrase.thickness, join_style="mitre").simplify(
        phrase.thickness / 10
    )
    height, width = photo.pixels.shape[:2]
    try:
        return repair_polygon(as_points(shapely.get_coordinates(outline)[:-1]), width, height)
    except InputError:
        return None
