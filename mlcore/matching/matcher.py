"""Choosing, among a network's proposals, those that lie close enough to a keyword."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from mlcore import crops
from mlcore.geometry import intersection_areas, to_shapely
from mlcore.matching import fallback_proposals
from mlcore.matching.merged_proposals import unions
from mlcore.networks.encoded_image import EncodedImage, Proposal, Reading
from mlcore.networks.lines import (
    RecognisedLine,
    candidate_tracks,
    in_reading_order,
    read_lines,
    region_of,
)
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.prefill import views
from mlcore.prefill.vote import Vote
from mlcore.regions import Keyword, Points, Region
from mlcore.text import canonical_form

MAX_OVERLAP = 0.3
"""Two boxes clash when they share more than this much of the smaller."""
MIN_IN_MASK = 0.25
CUT_PENALTY = 0.5
"""Added to the distance of a box that is cut from a longer line, so that whole boxes are preferred."""


@dataclass(frozen=True, slots=True)
class Match:
    region: Region
    track: Points
    distance: float
    same_form: bool
    """Whether the sign writes the keyword as it was typed. Only then may it be trained on."""
    whole: bool
    """False if it was cut from a longer line."""


def match(reader: Reader, pixels: Pixels, keywords: Sequence[Keyword]) -> list[Region]:
    """Return a region for each occurrence of each keyword, with the keyword as its text."""
    return in_reading_order([found.region for found in find(reader, pixels, keywords)])


def find(reader: Reader, pixels: Pixels, keywords: Sequence[Keyword]) -> list[Match]:
    """Return every match of the keywords, trying more proposals for those that the usual ones miss."""
    encoded, texts = reader.encode(pixels), _texts(keywords)
    return _matches(reader, encoded, views.lines_in_view(encoded, texts) if texts else [], keywords)


def nearest(reader: Reader, pixels: Pixels, keywords: Sequence[Keyword], reach: float) -> list[Match]:
    """Like `find`, but with each proposal read only once, and with the looser threshold `reach`.

    A keyword is known to be in its photo, so the proposal nearest to it is most likely right even
    where the model misreads it. Those are the matches that teach the most.
    """
    encoded = reader.tuned(replace(reader.settings, max_distance=reach)).encode(pixels)
    proposals = encoded.propose(encoded.settings.box_threshold) if (texts := _texts(keywords)) else []
    readings = encoded.recognise([candidate_tracks(one.points)[0] for one in proposals], texts)
    lines = [RecognisedLine(one, (reading,)) for one, reading in zip(proposals, readings, strict=True)]
    chosen = confirmed(keywords)
    for found in sorted(
        _select_disjoint(list(_candidates(encoded, lines)), keywords, chosen), key=lambda one: one.distance
    ):
        is_first = all(other.region.text != found.region.text for other in chosen)
        if is_first or found.distance <= reader.settings.max_distance:
            chosen.append(found)
    return chosen


def prefill(
    reader: Reader, pixels: Pixels, keywords: Sequence[Keyword], *, quick: bool = False
) -> tuple[list[Match], list[Region]]:
    """The keywords' matches in reading order, and the model's suggestions that they don't replace.

    If `quick`, the photo is seen at one scale only.
    """
    encoded = reader.encode(pixels)
    lines = views.lines_in_view(encoded, _texts(keywords))
    found = {each.region: each for each in _matches(reader, encoded, lines, keywords)}
    matched = in_reading_order(list(found))
    readings = [
        reading
        for reading in Vote(views.candidates(encoded, lines, quick=quick), quick=quick).suggestions(encoded)
        if all(_adds_to_match(reading, match) for match in matched if overlaps_any(reading, [match]))
    ]
    return [found[region] for region in matched], readings


def _adds_to_match(reading: Region, match: Region) -> bool:
    """Whether the reading is a longer line that holds the keyword, or the sign's own spelling of it."""
    read, typed = canonical_form(reading.text), canonical_form(match.text)
    return len(read) > len(typed) or (read == typed and reading.text != match.text)


def _matches(
    reader: Reader, encoded: EncodedImage, lines: list[RecognisedLine], keywords: Sequence[Keyword]
) -> list[Match]:
    chosen = confirmed(keywords)
    sought = [keyword for keyword in keywords if keyword.boxes is None]
    chosen += _choose(encoded, lines, sought, chosen)

    def missing() -> list[Keyword]:
        return [keyword for keyword in sought if not any(_satisfies(each.region, keyword) for each in chosen)]

    def look_again(looks: Iterator[list[Proposal]], among: Sequence[Keyword]) -> None:
        while (left := [each for each in missing() if each in among]) and (
            more := next(looks, None)
        ) is not None:
            chosen.extend(_choose(encoded, read_lines(encoded, more, _texts(left)), left, chosen))

    min_score = views.min_detection(encoded)
    for keyword in sought:
        if keyword.mask:
            look_again(
                fallback_proposals.from_mask(reader, encoded.pixels, keyword.mask, min_score), [keyword]
            )
    unmasked = [keyword for keyword in sought if not keyword.mask]
    look_again(fallback_proposals.at_other_scales(reader, encoded.pixels, min_score), unmasked)
    for keyword in sought:
        look_again(
            fallback_proposals.from_pieces(reader, encoded.pixels, lines, keyword.text, min_score), [keyword]
        )
    return chosen


def confirmed(keywords: Sequence[Keyword]) -> list[Match]:
    """Return the boxes that a person has confirmed, as matches."""
    regions = [Region(box, keyword.text) for keyword in keywords for box in keyword.boxes or ()]
    return [Match(region, crops.track_of(region), 0, same_form=True, whole=True) for region in regions]


def _choose(
    encoded: EncodedImage,
    lines: Sequence[RecognisedLine],
    keywords: Sequence[Keyword],
    taken: Sequence[Match],
) -> list[Match]:
    candidates = list(_candidates(encoded, lines))
    for text in _texts(keywords):
        candidates += _candidates(encoded, read_lines(encoded, unions(lines, text), [text]))
    return _select_disjoint(candidates, keywords, taken)


def _select_disjoint(
    candidates: Sequence[Match], keywords: Sequence[Keyword], taken: Sequence[Match]
) -> list[Match]:
    """Greedily choose the best matches that overlap neither each other nor those already taken."""
    chosen: list[Match] = []
    for candidate in sorted(candidates, key=_rank):
        allowed = any(_satisfies(candidate.region, keyword) for keyword in keywords)
        if allowed and not overlaps_any(candidate.region, [other.region for other in (*taken, *chosen)]):
            chosen.append(candidate)
    return chosen


def _candidates(encoded: EncodedImage, lines: Sequence[RecognisedLine]) -> Iterator[Match]:
    for reading in (reading for line in lines for reading in line.readings):
        for fit in reading.alignments:
            track, score = crops.section(reading.track, fit.start, fit.end), math.exp(-fit.distance)
            if region := region_of(encoded, Reading(track, fit.keyword, reading.confidence), score):
                yield Match(region, track, fit.distance, fit.same_form, (fit.start, fit.end) == (0, 1))


def _rank(candidate: Match) -> tuple[int, float]:
    """Rank longer keywords first, so that one that is part of another doesn't take its place."""
    return -len(candidate.region.text), candidate.distance + (0 if candidate.whole else CUT_PENALTY)


def _texts(keywords: Sequence[Keyword]) -> list[str]:
    """Return the texts to search for: those of the keywords whose boxes nobody has confirmed or rejected."""
    return list(dict.fromkeys(keyword.text for keyword in keywords if keyword.boxes is None))


def _satisfies(region: Region, keyword: Keyword) -> bool:
    return region.text == keyword.text and is_in_mask(region.points, keyword)


def is_in_mask(box: Points, keyword: Keyword) -> bool:
    """Whether the box lies where the keyword's mask says. Without a mask, any box does."""
    return not keyword.mask or _overlap(box, [keyword.mask]) >= MIN_IN_MASK


def overlaps_any(region: Region, others: Sequence[Region]) -> bool:
    return _overlap(region.points, [other.points for other in others]) > MAX_OVERLAP


def _overlap(polygon: Points, others: Sequence[Points]) -> float:
    """Return the polygon's largest intersection with another, as a share of the smaller of the two."""
    first, second = to_shapely([polygon]), to_shapely(others)
    smaller = np.maximum(np.minimum(shapely.area(first), shapely.area(second)), 1e-6)
    return float((intersection_areas(first, second)[0] / smaller).max(initial=0))
