"""Looking a shape up: pyramids shortlist the index, and the full distance ranks the shortlist."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore.glyphs import distance, ink
from mlcore.glyphs.index import Index
from mlcore.glyphs.ink import Ink
from mlcore.glyphs.pyramids import Bytes
from mlcore.photos import Pixels

SHORTLIST = 60
NEIGHBOURS = 200
REFINED = 2
"""How many of a crop's separations are tried in other slants and weights."""
FURTHEST = 3.0
"""What is further than this from every glyph is no character."""


@dataclass(frozen=True, slots=True)
class Candidate:
    entry: int
    text: str
    distance: float


def look_up(index: Index, pixels: Pixels, count: int = 10, *, any_rotation: bool = False) -> list[Candidate]:
    """The nearest characters, each once. There are none for a crop that holds no shape."""
    if not (inks := readings(index, pixels, any_rotation=any_rotation)):
        return []
    shortlisted = shortlist(np.array(list(map(index.pyramid, inks))), index.pyramids, SHORTLIST)
    ranked = rank(inks, shortlisted, index.ink_of, any_rotation=any_rotation)
    nearest: dict[str, Candidate] = {}
    for entry, far in ranked if ranked[0][1] <= FURTHEST else ():
        nearest.setdefault(text := str(index.texts[entry]), Candidate(entry, text, far))
    return list(nearest.values())[:count]


def readings(index: Index, pixels: Pixels, *, any_rotation: bool = False) -> list[Ink]:
    """What the crop's ink may be, the most like a character first."""
    inks = _likeliest_first(index, ink.separations(pixels))
    if any_rotation:
        inks = _likeliest_first(index, [turned for each in inks[:REFINED] for turned in ink.turns(each)])[:8]
    return inks + [variant for each in inks[:REFINED] for variant in ink.variants(each)]


def shortlist(queries: Bytes, entries: Bytes, count: int) -> dict[int, int]:
    """The nearest entries, each with the row of the query that is nearest to it."""
    scores, found = _neighbours(queries, entries)
    best: dict[int, int] = {}
    for query, place in zip(*np.unravel_index(np.argsort(scores, axis=None), scores.shape), strict=True):
        best.setdefault(int(found[query, place]), int(query))
        if len(best) == count:
            break
    return best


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
    far = {entry: distance.between(queries[row], shape(ink_of(entry))) for entry, row in shortlisted.items()}
    return sorted(far.items(), key=lambda pair: pair[1])


def _likeliest_first(index: Index, inks: list[Ink]) -> list[Ink]:
    if not inks:
        return []
    scores, _found = _neighbours(np.array(list(map(index.pyramid, inks))), index.pyramids)
    return [inks[row] for row in np.argsort(scores[:, 0], kind="stable")]


def _neighbours(queries: Bytes, entries: Bytes) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """A blot is fairly near to many glyphs, so each query's distances are measured against its furthest."""
    count = min(NEIGHBOURS, len(entries))
    far, found = cv2.batchDistance(queries, entries, cv2.CV_32S, normType=cv2.NORM_L1, K=count)
    return np.asarray(far / np.sqrt(far[:, -1:] + 1)), np.asarray(found, np.int32)
