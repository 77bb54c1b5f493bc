"""Fitting the matcher's threshold, on keywords made from the validation images' full labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import shapely

from mlcore import matching
from mlcore.geometry import intersection_areas, ious, to_shapely
from mlcore.metrics import MIN_IOU
from mlcore.networks.reader import Reader
from mlcore.regions import Keyword, Region
from mlcore.text import fold
from mlcore.training.samples import Sample, is_legible
from mlcore.training.validation import Validator

KEYWORDS = 2
"""People name what is prominent, so the largest lines of an image stand in for its keywords."""
PASSES = 3.0
"""About how many plain passes over the images the fit costs."""


@dataclass(frozen=True, slots=True)
class Threshold:
    distance: float
    recall: float
    precision: float


@dataclass(frozen=True, slots=True)
class JudgedMatch:
    keyword: str
    distance: float
    right: bool


def fit(reader: Reader, validator: Validator, precision: float) -> Threshold | None:
    """Choose the threshold for the wanted precision, or return None if no line could be a keyword."""
    lenient = reader.tuned(replace(reader.settings, max_distance=reader.distances[-1]))
    samples = [sample for sample in validator.samples if sample.lines is not None]
    texts = [text for sample in samples for text in _prominent(sample)]

    def judge(sample: Sample) -> tuple[int, list[JudgedMatch]]:
        present = _prominent(sample)[:KEYWORDS]
        keywords = [Keyword(text) for text in (*present, *_negative_keywords(sample, texts))]
        return len(present), judge_matches(
            matching.find(lenient, sample.load(), keywords), sample.lines or ()
        )

    images = list(validator.each(reader, judge, samples)) if texts else []
    return (
        choose(precision_recall(images, reader.distances), 100 * precision, reader.settings.max_distance)
        if images
        else None
    )


def choose(options: Sequence[Threshold], precision: float, usual: float) -> Threshold:
    """Choose the most recall at the precision, or else the most precision.

    Ties go to the nearest to `usual`.
    """
    return max(options, key=lambda at: (min(at.precision, precision), at.recall, -abs(at.distance - usual)))


def precision_recall(
    images: Sequence[tuple[int, Sequence[JudgedMatch]]], distances: Sequence[float]
) -> list[Threshold]:
    """Return recall and precision at each distance, from each image's keyword count and judged matches."""
    options = []
    for distance in distances:
        kept = [[each for each in given if each.distance <= distance] for _present, given in images]
        right = [each.right for given in kept for each in given]
        found = sum(len({each.keyword for each in given if each.right}) for given in kept)
        recall = 100 * found / sum(present for present, _given in images)
        options.append(Threshold(distance, round(recall, 2), round(100 * sum(right) / max(len(right), 1), 2)))
    return options


def judge_matches(matches: Sequence[matching.Match], lines: Sequence[Region]) -> list[JudgedMatch]:
    """Judge matches against full labels, skipping those on illegible lines or inside a longer right line."""
    boxes, labels = (
        to_shapely([each.region.points for each in matches]),
        to_shapely([each.points for each in lines]),
    )
    close = ious(boxes, labels) > MIN_IOU
    inside = intersection_areas(boxes, labels) > shapely.area(boxes)[:, None] / 2
    given = []
    for match, on, within in zip(matches, close, inside, strict=True):
        wanted = fold(match.region.text)
        equal = [not line.illegible and fold(line.text) == wanted for line in lines]
        excused = [line.illegible or wanted in fold(line.text) != wanted for line in lines]
        if (right := bool((on & equal).any())) or not (within & excused).any():
            given.append(JudgedMatch(wanted, match.distance, right))
    return given


def _prominent(sample: Sample) -> list[str]:
    """The image's different texts, the largest first."""
    lines = [line for line in sample.lines or () if is_legible(line) and len(fold(line.text)) > 1]
    lines.sort(key=lambda line: -shapely.Polygon(line.points).area)
    return list(dict.fromkeys(fold(line.text) for line in lines))


def _negative_keywords(sample: Sample, texts: Sequence[str]) -> list[str]:
    """Return keywords that must get no box: another image's, and one of its own with a wrong character."""
    own = _prominent(sample)
    rng = Random("".join(own))
    decoys = [rng.choice(texts)]
    for text in own[KEYWORDS : KEYWORDS + 1]:
        place = rng.randrange(len(text))
        decoys.append(text[:place] + rng.choice(rng.choice(texts)) + text[place + 1 :])
    return [decoy for decoy in decoys if not any(decoy in text for text in own)]
