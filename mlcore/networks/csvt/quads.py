"""Building the detection branch's target maps from lines, and decoding its maps into proposals.

A map has a value for each cell of 4 x 4 pixels: whether it is text, and the offsets from its
middle to the four corners of its line, in pixels and clockwise from the top left.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from mlcore import crops
from mlcore.geometry import intersection_areas, signed_area, to_shapely
from mlcore.networks.encoded_image import Proposal
from mlcore.regions import Points, Region, as_points

Floats = NDArray[np.float32]

STRIDE = 4
SHRINK_RATIO = 0.28
"""The cells within this share of a line's thickness from its edge are no text, which keeps lines apart."""
MIN_CELLS = 3
MAX_OVERLAP = 0.5
"""Of two proposals that share more than this much of the smaller, NMS keeps one."""


@dataclass(frozen=True)
class Targets:
    text: Floats
    known: Floats
    """Rows x columns; 0 on illegible lines, which are neither text nor background."""
    offsets: Floats
    """Rows x columns x 4 x 2."""
    thickness: Floats
    weights: Floats
    """Rows x columns x 4. Each line weighs 1 in all, and each corner most in the cells that are near it."""


def quad_of(line: Region) -> Points:
    points = line.points
    return crops.from_top_left(points) if crops.is_convex_quad(points) else crops.box_around(points)


def targets(lines: Sequence[Region], rows: int, columns: int) -> Targets:
    shape = (rows, columns)
    text, offsets, weights = (np.zeros((*shape, *more), np.float32) for more in ((), (4, 2), (4,)))
    known, thickness = np.ones(shape, np.float32), np.ones(shape, np.float32)
    for line in lines:
        quad = np.array(quad_of(line))
        first, end = (
            np.clip(at // STRIDE, 0, shape[::-1]).astype(int) for at in (quad.min(0), quad.max(0) + 4)
        )
        cells = np.mgrid[first[1] : end[1], first[0] : end[0]].reshape(2, -1).T
        reach = quad - _cell_centres(cells)[:, None]
        sides = np.roll(quad, -1, axis=0) - quad
        lengths = np.maximum(np.hypot(*sides.T), 1e-3)
        depth = ((reach[..., 0] * sides[:, 1] - reach[..., 1] * sides[:, 0]) / lengths).min(axis=1)
        if line.illegible:
            known[*cells[depth > 0].T] = 0
            continue
        thick = max(lengths.min(), STRIDE)
        core = depth > min(SHRINK_RATIO * thick, (thick - STRIDE) / 2)
        place, nearness = tuple(cells[core].T), 1 / (1 + np.square(reach[core] / thick).sum(axis=2))
        # A corner far outside the picture can't be predicted, so it gets no weight.
        nearness *= ((quad > -thick / 2) & (quad < np.multiply(shape[::-1], STRIDE) + thick / 2)).all(axis=1)
        text[place], offsets[place], thickness[place] = 1, reach[core], thick
        weights[place] = nearness / max(nearness.sum(), 1)
    return Targets(text, np.maximum(known, text), offsets, thickness, weights)


def proposals(maps: Floats, threshold: float, scale: tuple[float, float]) -> list[Proposal]:
    """Decode 9 x rows x columns maps.

    Connected cells vote on one quad, weighted by nearness to each corner.
    """
    count, groups = cv2.connectedComponents((maps[0] > threshold).astype(np.uint8))
    cells = np.argwhere(groups)
    members, values = groups[*cells.T] - 1, maps[:, *cells.T].T
    offsets = values[:, 1:].reshape(-1, 4, 2)
    nearness = values[:, :1, None] / np.square(np.square(offsets).sum(axis=2, keepdims=True, dtype=float) + 1)
    votes = np.concatenate([nearness * (offsets + _cell_centres(cells)[:, None]), nearness], axis=2)
    sums = np.zeros((count - 1, 4, 3))
    np.add.at(sums, members, votes)
    sizes = np.bincount(members, minlength=count - 1)
    scores = np.bincount(members, values[:, 0], count - 1) / sizes
    quads = sums[..., :2] / sums[..., 2:] * scale
    found = [Proposal(as_points(quads[n]), float(scores[n])) for n in np.flatnonzero(sizes >= MIN_CELLS)]
    return [one for one in found if signed_area(one.points) >= 4 * STRIDE**2 * scale[0] * scale[1]]


def non_max_suppression(found: Sequence[Proposal]) -> list[Proposal]:
    """Quadrangle NMS. A piece of a line scores as high as the whole, so the area counts too."""
    polygons = to_shapely([one.points for one in found])
    areas = np.maximum(shapely.area(polygons), 1e-6)
    clash = intersection_areas(polygons, polygons) > MAX_OVERLAP * np.minimum.outer(areas, areas)
    kept: list[int] = []
    for index in sorted(range(len(found)), key=lambda n: -(found[n].score ** 8) * areas[n]):
        if not clash[index, kept].any():
            kept.append(index)
    return [found[index] for index in kept]


def _cell_centres(cells: NDArray[np.intp]) -> crops.Path:
    """Convert cells' rows and columns to the x and y of their centres."""
    return (cells[:, ::-1] + 0.5) * STRIDE
