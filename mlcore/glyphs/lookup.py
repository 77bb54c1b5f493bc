"""Looking a shape up: pyramids shortlist the index, and the full distance ranks the shortlist."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore.glyphs import binarization, distance, ink
from mlcore.glyphs.index import ShapeIndex
from mlcore.glyphs.ink import Ink
from mlcore.glyphs.pyramids import Bytes
from mlcore.photos import Pixels

SHORTLIST = 80
NEIGHBOURS = 200
REFINED = 2
"""Number of a crop's binarizations that are also tried in other slants and weights."""


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    distance: float


@dataclass(frozen=True, slots=True)
class InkHypothesis:
    """One binarization of a crop, and the index entries whose pyramids are nearest to it, in order."""

    ink: Ink
    entries: NDArray[np.int32]
    scores: NDArray[np.float64]


def look_up(
    index: ShapeIndex, pixels: Pixels, count: int = 10, *, any_rotation: bool = False
) -> list[Candidate]:
    """Return the nearest characters, each once, or none if the crop holds no shape."""
    if not (tried := ink_hypotheses(index, pixels, any_rotation=any_rotation)):
        return []
    ranked = rank([one.ink for one in tried], _shortlist(tried), index.ink_of, any_rotation=any_rotation)
    nearest: dict[str, Candidate] = {}
    for entry, far in ranked:
        nearest.setdefault(text := str(index.texts[entry]), Candidate(text, far))
    return list(nearest.values())[:count]


def ink_hypotheses(index: ShapeIndex, pixels: Pixels, *, any_rotation: bool = False) -> list[InkHypothesis]:
    """Return a crop's binarizations, the most glyph-like first, and then variants of the best ones."""
    found = _with_neighbours(index, binarization.binarize(pixels))
    if any_rotation:
        found = _with_neighbours(
            index, [turned for one in found[:REFINED] for turned in ink.rotated_variants(one.ink)]
        )
    return found + _with_neighbours(
        index, [variant for one in found[:REFINED] for variant in ink.variants(one.ink)]
    )


def rank(
    inks: Sequence[Ink],
    shortlisted: dict[int, int],
    ink_of: Callable[[int], Ink],
    *,
    any_rotation: bool = False,
) -> list[tuple[int, float]]:
    """The entries with their distances, the nearest first."""
    shape = partial(distance.Shape, any_rotation=any_rotation)
    queries = {row: shape(inks[row]) for row in set(shortlisted.values())}
    far = {
        entry: distance.shape_distance(queries[row], shape(ink_of(entry)))
        for entry, row in shortlisted.items()
    }
    return sorted(far.items(), key=lambda pair: pair[1])


def neighbours(queries: Bytes, entries: Bytes) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """Return each query's nearest entries and scores.

    Scores are relative to the furthest, since a blot is fairly near to many glyphs.
    """
    count = min(NEIGHBOURS, len(entries))
    far, found = cv2.batchDistance(queries, entries, cv2.CV_32S, normType=cv2.NORM_L1, K=count)
    return np.asarray(found, np.int32), np.asarray(far / np.sqrt(far[:, -1:] + 1))


def _with_neighbours(index: ShapeIndex, inks: list[Ink]) -> list[InkHypothesis]:
    if not inks:
        return []
    found = map(InkHypothesis, inks, *neighbours(np.array(list(map(index.pyramid, inks))), index.pyramids))
    return sorted(found, key=lambda one: one.scores[0])


def _shortlist(tried: Sequence[InkHypothesis]) -> dict[int, int]:
    """Return the nearest entries, each with the position of the hypothesis that is nearest to it."""
    scores = np.array([one.scores for one in tried])
    best: dict[int, int] = {}
    for row, place in zip(*np.unravel_index(np.argsort(scores, axis=None), scores.shape), strict=True):
        best.setdefault(int(tried[row].entries[place]), int(row))
        if len(best) == SHORTLIST:
            break
    return best
