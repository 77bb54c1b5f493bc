"""Detecting in a large photo, whose small text vanishes when all of it is shrunk to the detector's size.

The photo is also seen at finer scales. Each scale's map is stitched from tiles before any box is drawn,
so a seam can neither cut a line nor double it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
import shapely

from mlcore import crops, photos
from mlcore.geometry import to_shapely
from mlcore.networks.encoded_image import EncodedImage, Proposal
from mlcore.networks.lines import RecognisedLine, read_boxes
from mlcore.networks.ppocr.db_postprocess import Map
from mlcore.networks.runtime import Runtime
from mlcore.photos import Pixels
from mlcore.text import fold

SIDE_STEP = 64
"""The detector takes multiples of 32, but each new size costs the runtime about one more photo's time."""
FLATTEST = 9 / 16
SEAM = 32
"""The map within so many pixels of a seam comes from a strip along it, which is twice as wide."""
MAX_THICKNESS = 80
"""A line that is thicker at a scale may fall apart there, into characters or strokes."""
MIN_OVERLAP = 0.3
LEGIBLE, SURE = 0.7, 0.9
MOST = 0.7
COARSE_BIAS = 0.9
"""A thick line wins over the finer boxes on it with this share of their legible letters."""
SMALL_PRINT = 1 / 3
"""A legible line that is this much thinner is no piece of the thick one, and stays."""


@dataclass(frozen=True, slots=True)
class Tiling:
    """A photo at one scale, as equal tiles."""

    across: int
    down: int
    width: int
    height: int

    @classmethod
    def of(cls, size: Sequence[int], scale: float, max_side: int) -> Self:
        """Cut a photo into tiles of an ordinary photo's size and shape, which the detector knows best."""
        count = math.ceil(round(max(size) * scale) / max_side)
        counts = [min(count, max(round(side * scale / (FLATTEST * max_side)), 1)) for side in size]
        steps = [round(side * scale / tiles / SIDE_STEP) for side, tiles in zip(size, counts, strict=True)]
        return cls(*counts, *(max(each, 1) * SIDE_STEP for each in steps))

    def detect(self, detector: Runtime, pixels: Pixels) -> Map:
        """Return the detector's map of the whole photo."""
        image = photos.resized(pixels, self.across * self.width, self.down * self.height)
        lefts, tops = range(0, image.shape[1], self.width), range(0, image.shape[0], self.height)

        def map_of(part: Pixels) -> Map:
            return np.asarray(detector(np.ascontiguousarray(part[None]))[0, 0])

        whole = np.empty(image.shape[:2], np.float32)
        for x, y in product(lefts, tops):
            tile = np.s_[y : y + self.height, x : x + self.width]
            whole[tile] = map_of(image[tile])
        for x in lefts[1:]:
            whole[:, x - SEAM : x + SEAM] = map_of(image[:, x - 2 * SEAM : x + 2 * SEAM])[:, SEAM:-SEAM]
        for y in tops[1:]:
            whole[y - SEAM : y + SEAM] = map_of(image[y - 2 * SEAM : y + 2 * SEAM])[SEAM:-SEAM]
        return whole


def merged(
    encoded: EncodedImage, fine: Sequence[Proposal], coarse: Sequence[Proposal], fine_scale: float
) -> list[Proposal]:
    """Return one scale's boxes for each line: the finer one's, unless the line is too thick for it.

    If the coarser scale reads most of the photo, its text is large, and a closer look finds mostly textures.
    Then only sure lines are added.
    """
    fine_lines = read_boxes(encoded, fine)
    fine_letters = list(map(_legible_letters, fine_lines))
    coarse_letters = list(map(_legible_letters, read_boxes(encoded, coarse)))
    if sum(coarse_letters) >= MOST * sum(fine_letters):
        sure = [line.proposal for line in fine_lines if line.score >= SURE and _legible_letters(line)]
        read = [one for one, letters in zip(coarse, coarse_letters, strict=True) if letters]
        return [*coarse, *(one for one, over in zip(sure, _overlapping(sure, read), strict=True) if not over)]
    kept, beaten = [], set[int]()
    for proposal, own, under in zip(coarse, coarse_letters, _overlapping(coarse, fine), strict=True):
        if _thickness(proposal) * fine_scale <= MAX_THICKNESS:
            continue
        small_print = SMALL_PRINT * _thickness(proposal) if own else 0
        pieces = {
            # Very thick text falls into pieces that overlap, and would count twice.
            index: fine_letters[index] * min(2 * MAX_THICKNESS / (_thickness(fine[index]) * fine_scale), 1)
            for index in under
            if not (fine_letters[index] and _thickness(fine[index]) < small_print)
        }
        if own >= COARSE_BIAS * sum(pieces.values()):
            kept.append(proposal)
            beaten.update(pieces)
    return [one for index, one in enumerate(fine) if index not in beaten] + kept


def _thickness(proposal: Proposal) -> float:
    return min(crops.extent(proposal.points))


def _overlapping(proposals: Sequence[Proposal], others: Sequence[Proposal]) -> Iterator[list[int]]:
    """For each proposal, yield the others that share a good part of the smaller box with it."""
    tree = shapely.STRtree(to_shapely([one.points for one in others]))
    for shape in to_shapely([one.points for one in proposals]):
        near = tree.query(shape)
        smaller = np.minimum(shapely.area(tree.geometries[near]), shape.area)
        yield near[
            shapely.area(shapely.intersection(tree.geometries[near], shape)) > MIN_OVERLAP * smaller
        ].tolist()


def _legible_letters(line: RecognisedLine) -> float:
    """Count the letters, weighted by confidence. A lone one counts nothing, since it may be a stroke."""
    letters = len(fold(line.readings[0].text))
    return line.score * letters if line.score >= LEGIBLE and letters > 1 else 0
