"""Choosing, among a network's proposals, those that lie close enough to a keyword."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from mlcore import crops
from mlcore.geometry import intersection_areas, to_shapely
from mlcore.matching import second_look
from mlcore.matching.unions import unions
from mlcore.networks import Reader
from mlcore.networks.lines import Line, directions, in_reading_order, read_lines, region_of, regions_of
from mlcore.networks.scene import Proposal, Reading, Scene
from mlcore.photos import Pixels
from mlcore.regions import Keyword, Points, Region
from mlcore.text import canonical_form

LENIENCY = 0.6
"""Knowing the text, the matcher can afford boxes that score this share of the usual threshold."""
MAX_OVERLAP = 0.3
"""Two boxes clash when they share more than this much of the smaller."""
MIN_IN_MASK = 0.25
CUT_PENALTY = 0.5
"""A box of the keyword alone goes before one cut from a longer line, unless it is this much further."""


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
    """A region for each occurrence of each keyword, with the keyword as its text."""
    return in_reading_order([found.region for found in find(reader, pixels, keywords)])


def find(reader: Reader, pixels: Pixels, keywords: Sequence[Keyword]) -> list[Match]:
    scene = reader.look(pixels)
    return _matches(reader, scene, _lines(scene, keywords) if _texts(keywords) else [], keywords)


def nearest(reader: Reader, pixels: Pixels, keywords: Sequence[Keyword], reach: float) -> list[Match]:
    """As `find`, but each proposal is tried once and as it is, and the threshold is lenient.

    A keyword is known to be in its photo, so the proposal nearest to it is most likely right even
    where the model misreads it. Those are the matches that teach the most.
    """
    scene = reader.tuned(replace(reader.settings, max_distance=reach)).look(pixels)
    proposals = scene.propose(scene.settings.box_threshold) if (texts := _texts(keywords)) else []
    readings = scene.recognise([directions(one.points)[0] for one in proposals], texts)
    lines = [Line(one, (reading,)) for one, reading in zip(proposals, readings, strict=True)]
    chosen = _confirmed(keywords)
    for found in sorted(
        _apart(list(_candidates(scene, lines)), keywords, chosen), key=lambda one: one.distance
    ):
        is_first = all(other.region.text != found.region.text for other in chosen)
        if is_first or found.distance <= reader.settings.max_distance:
            chosen.append(found)
    return chosen


def prefill(reader: Reader, pixels: Pixels, keywords: Sequence[Keyword]) -> tuple[list[Match], list[Region]]:
    """The keywords' matches in reading order, and the model's readings that they don't replace."""
    scene = reader.look(pixels)
    lines = _lines(scene, keywords)
    found = {each.region: each for each in _matches(reader, scene, lines, keywords)}
    matched = in_reading_order(list(found))
    readings = [
        reading
        for reading in regions_of(scene, lines)
        if all(_says_more(reading, match) for match in matched if clashes(reading, [match]))
    ]
    return [found[region] for region in matched], readings


def _says_more(reading: Region, match: Region) -> bool:
    """Whether it is the line that the keyword is part of, or the keyword as the sign spells it."""
    read, typed = canonical_form(reading.text), canonical_form(match.text)
    return len(read) > len(typed) or (read == typed and reading.text != match.text)


def _lines(scene: Scene, keywords: Sequence[Keyword]) -> list[Line]:
    texts = _texts(keywords)
    return read_lines(scene, scene.propose((LENIENCY if texts else 1) * scene.settings.box_threshold), texts)


def _matches(reader: Reader, scene: Scene, lines: list[Line], keywords: Sequence[Keyword]) -> list[Match]:
    chosen = _confirmed(keywords)
    sought = [keyword for keyword in keywords if keyword.boxes is None]
    chosen += _choose(scene, lines, sought, chosen)

    def missing() -> list[Keyword]:
        return [keyword for keyword in sought if not any(_answers(each.region, keyword) for each in chosen)]

    def look_again(looks: Iterator[list[Proposal]], among: Sequence[Keyword]) -> None:
        while (left := [each for each in missing() if each in among]) and (
            more := next(looks, None)
        ) is not None:
            chosen.extend(_choose(scene, read_lines(scene, more, _texts(left)), left, chosen))

    min_score = LENIENCY * scene.settings.box_threshold
    for keyword in sought:
        if keyword.mask:
            look_again(second_look.from_mask(reader, scene.pixels, keyword.mask, min_score), [keyword])
    unmasked = [keyword for keyword in sought if not keyword.mask]
    look_again(second_look.at_other_scales(reader, scene.pixels, min_score), unmasked)
    for keyword in sought:
        look_again(second_look.from_pieces(reader, scene.pixels, lines, keyword.text, min_score), [keyword])
    return chosen


def _confirmed(keywords: Sequence[Keyword]) -> list[Match]:
    regions = [Region(box, keyword.text) for keyword in keywords for box in keyword.boxes or ()]
    return [Match(region, crops.track_of(region), 0, same_form=True, whole=True) for region in regions]


def _choose(
    scene: Scene, lines: Sequence[Line], keywords: Sequence[Keyword], taken: Sequence[Match]
) -> list[Match]:
    candidates = list(_candidates(scene, lines))
    for text in _texts(keywords):
        candidates += _candidates(scene, read_lines(scene, unions(lines, text), [text]))
    return _apart(candidates, keywords, taken)


def _apart(candidates: Sequence[Match], keywords: Sequence[Keyword], taken: Sequence[Match]) -> list[Match]:
    """The best boxes for the keywords that clash neither with each other nor with those taken."""
    chosen: list[Match] = []
    for candidate in sorted(candidates, key=_rank):
        allowed = any(_answers(candidate.region, keyword) for keyword in keywords)
        if allowed and not clashes(candidate.region, [other.region for other in (*taken, *chosen)]):
            chosen.append(candidate)
    return chosen


def _candidates(scene: Scene, lines: Sequence[Line]) -> Iterator[Match]:
    for reading in (reading for line in lines for reading in line.readings):
        for fit in reading.alignments:
            track, score = crops.section(reading.track, fit.start, fit.end), math.exp(-fit.distance)
            if region := region_of(scene, Reading(track, fit.keyword, reading.confidence), score):
                yield Match(region, track, fit.distance, fit.same_form, (fit.start, fit.end) == (0, 1))


def _rank(candidate: Match) -> tuple[int, float]:
    """Longer keywords choose first, so that one that is part of another doesn't take its place."""
    return -len(candidate.region.text), candidate.distance + (0 if candidate.whole else CUT_PENALTY)


def _texts(keywords: Sequence[Keyword]) -> list[str]:
    """Those to look for: where a person has decided on a keyword's boxes, that stands."""
    return list(dict.fromkeys(keyword.text for keyword in keywords if keyword.boxes is None))


def _answers(region: Region, keyword: Keyword) -> bool:
    return region.text == keyword.text and (
        not keyword.mask or _overlap(region.points, [keyword.mask]) >= MIN_IN_MASK
    )


def clashes(region: Region, others: Sequence[Region]) -> bool:
    return _overlap(region.points, [other.points for other in others]) > MAX_OVERLAP


def _overlap(polygon: Points, others: Sequence[Points]) -> float:
    """The most that the polygon shares with one of the others, as a share of the smaller of the two."""
    first, second = to_shapely([polygon]), to_shapely(others)
    smaller = np.maximum(np.minimum(shapely.area(first), shapely.area(second)), 1e-6)
    return float((intersection_areas(first, second)[0] / smaller).max(initial=0))
