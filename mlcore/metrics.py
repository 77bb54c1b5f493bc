"""How well predictions agree with true labels: ICDAR 2015 F-scores and RCTW-17 edit distances."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from mlcore.geometry import intersection_areas, ious, to_shapely
from mlcore.regions import Points, Region
from mlcore.text import fold, fold_for_distance

MIN_IOU = 0.5
OUTCOMES = ("right", "misread", "missed", "extra")


@dataclass(frozen=True, slots=True)
class Scores:
    """Percentages, except `aed` (edits per image) and the count of images."""

    detection_precision: float
    detection_recall: float
    detection_f: float
    end_to_end_precision: float
    end_to_end_recall: float
    end_to_end_f: float
    aed: float
    one_minus_ned: float
    images: int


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
    """Score the (truth, predictions) of each image."""
    count = edits = compared = 0
    outcomes: Counter[str] = Counter()
    similarity = 0.0
    for truth, predictions in images:
        count += 1
        overlap = _overlap(truth, predictions)
        outcomes.update(pair.outcome for pair in _pairs(truth, predictions, overlap))
        # Two empty texts would pass for a perfect reading, and reward stray boxes with no text.
        for true_text, predicted_text in filter(any, _texts_to_compare(truth, predictions, overlap)):
            compared += 1
            edits += Levenshtein.distance(true_text, predicted_text)
            similarity += Levenshtein.normalized_similarity(true_text, predicted_text)

    read, located = outcomes["right"], outcomes["right"] + outcomes["misread"]
    wanted, offered = located + outcomes["missed"], located + outcomes["extra"]
    return Scores(
        detection_precision=_percent(located, offered),
        detection_recall=_percent(located, wanted),
        detection_f=_percent(2 * located, wanted + offered),
        end_to_end_precision=_percent(read, offered),
        end_to_end_recall=_percent(read, wanted),
        end_to_end_f=_percent(2 * read, wanted + offered),
        aed=round(edits / count, 2) if count else 0.0,
        one_minus_ned=_percent(similarity, compared),
        images=count,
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
