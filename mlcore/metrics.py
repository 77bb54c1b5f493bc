"""How well predictions agree with labels: ICDAR 2015 F-scores, RCTW-17 edit distances and keywords read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from mlcore.geometry import intersection_areas, ious, to_shapely
from mlcore.regions import Keyword, Points, Region
from mlcore.text import fold, fold_for_distance

MIN_IOU = 0.5
OUTCOMES = ("right", "misread", "missed", "extra")


@dataclass(frozen=True, slots=True)
class Scores:
    """Percentages, except `aed` (edits per image) and the counts of images."""

    detection_precision: float
    detection_recall: float
    detection_f: float
    end_to_end_precision: float
    end_to_end_recall: float
    end_to_end_f: float
    aed: float
    one_minus_ned: float
    images: int
    """The fully labelled images, which the scores above are of."""
    keywords_read: float = 0.0
    weak_images: int = 0
    """The weakly labelled images, which `keywords_read` is of."""


class Tally(NamedTuple):
    """The counts of one image, or their sums over many, from which the scores follow."""

    images: int = 0
    right: int = 0
    misread: int = 0
    missed: int = 0
    extra: int = 0
    edits: int = 0
    compared: int = 0
    similarity: float = 0.0
    weak_images: int = 0
    keywords: int = 0
    keywords_read: int = 0
    unaided_seconds: float = 0.0
    aided_seconds: float = 0.0
    """The estimated work of a full label without the model's pre-fill, and with it."""


@dataclass(frozen=True, slots=True)
class Pair:
    """A true line and the prediction that found it, or either alone."""

    outcome: str
    points: Points
    truth: Region | None = None
    prediction: Region | None = None


def pair_lines(truth: Sequence[Region], predictions: Sequence[Region]) -> list[Pair]:
    """Match one image's predictions to its true lines, as the F-scores count them."""
    return list(_pairs(truth, predictions, _overlap(truth, predictions)))


def evaluate(images: Iterable[tuple[Sequence[Region], Sequence[Region]]]) -> Scores:
    """Score the (truth, predictions) of each fully labelled image."""
    return summarise(tally_lines(truth, predictions) for truth, predictions in images)


def tally_lines(truth: Sequence[Region], predictions: Sequence[Region]) -> Tally:
    """Count how a fully labelled image was read."""
    overlap = _overlap(truth, predictions)
    outcomes = Counter(pair.outcome for pair in _pairs(truth, predictions, overlap))
    # Two empty texts would pass for a perfect reading, and reward stray boxes with no text.
    texts = list(filter(any, _texts_to_compare(truth, predictions, overlap)))
    return Tally(
        images=1,
        right=outcomes["right"],
        misread=outcomes["misread"],
        missed=outcomes["missed"],
        extra=outcomes["extra"],
        edits=sum(Levenshtein.distance(*pair) for pair in texts),
        compared=len(texts),
        similarity=sum(Levenshtein.normalized_similarity(*pair) for pair in texts),
    )


def tally_keywords(keywords: Sequence[Keyword], predictions: Sequence[Region]) -> Tally:
    """Count how a weakly labelled image was read. Keywords with no letter or digit don't count."""
    read = [is_read(keyword, predictions) for keyword in keywords if fold(keyword.text)]
    return Tally(weak_images=int(bool(read)), keywords=len(read), keywords_read=sum(read))


def is_read(keyword: Keyword, predictions: Sequence[Region]) -> bool:
    """Whether the predictions, which are in reading order, hold the keyword once they are joined.

    So a name that stands in two rows counts, and so does one inside a longer line.
    """
    return fold(keyword.text) in "".join(fold(region.text) for region in predictions)


def summarise(tallies: Iterable[Tally]) -> Scores:
    """Score images of either kind from their tallies."""
    total = Tally(*map(sum, zip(*tallies, strict=True)))
    located = total.right + total.misread
    wanted, offered = located + total.missed, located + total.extra
    return Scores(
        detection_precision=_percent(located, offered),
        detection_recall=_percent(located, wanted),
        detection_f=_percent(2 * located, wanted + offered),
        end_to_end_precision=_percent(total.right, offered),
        end_to_end_recall=_percent(total.right, wanted),
        end_to_end_f=_percent(2 * total.right, wanted + offered),
        aed=round(total.edits / total.images, 2) if total.images else 0.0,
        one_minus_ned=_percent(total.similarity, total.compared),
        images=total.images,
        keywords_read=_percent(total.keywords_read, total.keywords),
        weak_images=total.weak_images,
    )


def _shapes(regions: Iterable[Region]) -> NDArray[np.object_]:
    return to_shapely([region.points for region in regions])


def _overlap(truth: Sequence[Region], predictions: Sequence[Region]) -> NDArray[np.float64]:
    return ious(_shapes(truth), _shapes(predictions))


def _pairs(
    truth: Sequence[Region], predictions: Sequence[Region], overlap: NDArray[np.float64]
) -> Iterable[Pair]:
    """Match as in ICDAR 2015: each legible line, in order, takes the first free prediction that overlaps it.

    Predictions that lie mostly in an illegible region count neither way.
    """
    free = np.ones(len(predictions), dtype=bool)
    if illegible := [line for line in truth if line.illegible]:
        predicted = _shapes(predictions)
        free &= (intersection_areas(_shapes(illegible), predicted) <= 0.5 * shapely.area(predicted)).all(
            axis=0
        )
    for line, row in zip(truth, overlap, strict=True):
        if line.illegible:
            continue
        if not (candidates := np.flatnonzero(free & (row > MIN_IOU)).tolist()):
            yield Pair("missed", line.points, line)
            continue
        free[candidates[0]] = False
        found = predictions[candidates[0]]
        yield Pair("right" if fold(line.text) == fold(found.text) else "misread", found.points, line, found)
    for extra in np.flatnonzero(free).tolist():
        yield Pair("extra", predictions[extra].points, None, predictions[extra])


def _texts_to_compare(
    truth: Sequence[Region], predictions: Sequence[Region], overlap: NDArray[np.float64]
) -> Iterable[tuple[str, str]]:
    """Pair texts as in RCTW-17: by highest overlap, and with "" where there is no match."""
    free = np.ones(len(predictions), dtype=bool)
    for line, row in zip(truth, overlap, strict=True):
        reading = ""
        if (candidates := row * free).max(initial=0) > MIN_IOU:
            best = int(candidates.argmax())
            free[best] = False
            reading = predictions[best].text
        if not line.illegible:
            yield fold_for_distance(line.text), fold_for_distance(reading)
    for extra in np.flatnonzero(free).tolist():
        yield "", fold_for_distance(predictions[extra].text)


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0
