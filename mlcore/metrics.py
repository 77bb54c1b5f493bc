"""How well predictions agree with true labels: ICDAR 2015 F-scores and RCTW-17 edit distances."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from mlcore.geometry import ious, shapes, shared_areas
from mlcore.regions import Region
from mlcore.text import fold, fold_for_distance

MIN_IOU = 0.5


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


def evaluate(images: Iterable[tuple[Sequence[Region], Sequence[Region]]]) -> Scores:
    """Score the (truth, predictions) of each image."""
    count = wanted = offered = located = read = edits = compared = 0
    similarity = 0.0
    for truth, predictions in images:
        count += 1
        true_shapes = shapes([region.points for region in truth])
        predicted_shapes = shapes([region.points for region in predictions])
        overlap = ious(true_shapes, predicted_shapes)
        illegible = np.array([region.illegible for region in truth], dtype=bool)
        covered = shared_areas(true_shapes[illegible], predicted_shapes)
        counted = np.asarray((covered <= 0.5 * shapely.area(predicted_shapes)).all(axis=0))

        wanted += int((~illegible).sum())
        offered += int(counted.sum())
        for line, prediction in _first_free_pairs(overlap, ~illegible, counted):
            located += 1
            read += fold(truth[line].text) == fold(predictions[prediction].text)
        # Two empty texts would pass for a perfect reading, and reward stray boxes with no text.
        for true_text, predicted_text in filter(any, _texts_to_compare(truth, predictions, overlap)):
            compared += 1
            edits += Levenshtein.distance(true_text, predicted_text)
            similarity += Levenshtein.normalized_similarity(true_text, predicted_text)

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


def _first_free_pairs(
    overlap: NDArray[np.float64], legible: NDArray[np.bool_], counted: NDArray[np.bool_]
) -> Iterable[tuple[int, int]]:
    """ICDAR 2015: each legible line, in order, takes the first free prediction that overlaps it."""
    free = counted.copy()
    for line in np.flatnonzero(legible):
        for prediction in np.flatnonzero(free & (overlap[line] > MIN_IOU))[:1]:
            free[prediction] = False
            yield int(line), int(prediction)


def _texts_to_compare(
    truth: Sequence[Region], predictions: Sequence[Region], overlap: NDArray[np.float64]
) -> Iterable[tuple[str, str]]:
    """RCTW-17: each line takes the free prediction of highest overlap; the unmatched meet ""."""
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
