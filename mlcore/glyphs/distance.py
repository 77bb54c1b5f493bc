"""The shape-context distance between two glyphs, after warping one onto the other."""

from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from mlcore.glyphs.ink import SIDE, Ink, Plane
from mlcore.glyphs.pyramids import orientation_histogram
from mlcore.glyphs.shape_contexts import chi_square, contour_of, shape_contexts

NORMAL_WEIGHT = 0.3
INLIER_PIXELS = 5.0
MOST_STRETCH = 1.35
STIFFNESS = 1.0
GRID = 8
CELLS = 12
APPEARANCE, BENDING = 8.0, 6.0


class Shape:
    def __init__(self, ink: Ink, *, any_rotation: bool = False) -> None:
        self.ink, self.contour, self.any_rotation = ink, contour_of(ink), any_rotation

    @cached_property
    def contexts(self) -> NDArray[np.intp]:
        return shape_contexts(self.contour, any_rotation=self.any_rotation)

    @cached_property
    def appearance(self) -> Plane:
        return orientation_histogram(self.ink, CELLS)


def cost_matrix(query: Shape, entry: Shape) -> Plane:
    """Return the cost of matching each of the entry's points (rows) to each of the query's (columns)."""
    turns = np.cos(entry.contour.normals[:, None] - query.contour.normals)
    return np.asarray(
        chi_square(entry.contexts, query.contexts) + np.float32(NORMAL_WEIGHT / 2) * (1 - turns)
    )


def assign(query: Shape, entry: Shape) -> tuple[float, NDArray[np.intp]]:
    """The cheapest pairing, by the Hungarian method: its mean cost, and the partner of each entry's point."""
    matrix = cost_matrix(query, entry)
    rows, partners = linear_sum_assignment(matrix)
    return float(matrix[rows, partners].mean()), partners


def shape_distance(query: Shape, entry: Shape) -> float:
    """D = D_sc + a D_ac + b D_be, the first two measured after the query has been bent onto the entry."""
    here, there = entry.contour.points, query.contour.points[assign(query, entry)[1]]
    affine = _fit_affine(here, there)
    misses = there - (here @ affine[:, :2].T + affine[:, 2])
    near = np.hypot(*misses.T) < 1.5 * INLIER_PIXELS
    bends, energy = _thin_plate_spline(here[near], misses[near])
    places = _EVERY_PIXEL @ affine[:, :2].T + affine[:, 2] + bends
    bent = np.asarray(cv2.remap(query.ink, places[..., 0], places[..., 1], cv2.INTER_LINEAR), np.uint8)
    laid_on = Shape(bent if bent.any() else query.ink)
    matrix = cost_matrix(laid_on, entry)
    shape = (matrix.min(axis=0).mean() + matrix.min(axis=1).mean()) / 2
    appearance = ((laid_on.appearance - entry.appearance) ** 2).sum()
    return float(shape + APPEARANCE * appearance + BENDING * energy)


def _fit_affine(here: Plane, there: Plane) -> Plane:
    """Fit an affine map with RANSAC.

    Both shapes are normalised, so one far from the identity is discarded.
    """
    found, _inliers = cv2.estimateAffine2D(
        here, there, ransacReprojThreshold=INLIER_PIXELS, maxIters=100, refineIters=3
    )
    if (
        found is None
        or not np.isfinite(found).all()
        or np.linalg.norm(found[:, :2] - np.eye(2), 2) > MOST_STRETCH - 1
    ):
        return np.eye(2, 3, dtype=np.float32)
    return np.asarray(found, np.float32)


def _thin_plate_spline(points: Plane, moves: Plane) -> tuple[Plane, float]:
    """The smoothed thin-plate spline through the moves, at every pixel, and its bending energy."""
    if (count := len(points)) < 4:
        return np.zeros((SIDE, SIDE, 2), np.float32), 0.0
    kernel, flat = _radial(points, points), np.column_stack([np.ones(count), points / SIDE])
    # The small ridge keeps points on one line from making it singular.
    system = np.block([[kernel + STIFFNESS * np.eye(count), flat], [flat.T, -1e-3 * np.eye(3)]])
    weights = np.linalg.solve(system, np.vstack([moves, np.zeros((3, 2))]))
    coarse = np.column_stack([_radial(_KNOTS, points), np.ones(len(_KNOTS)), _KNOTS / SIDE]) @ weights
    field = cv2.resize(
        coarse.reshape(GRID, GRID, 2).astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC
    )
    return np.asarray(field, np.float32), float(
        (weights[:count] * (kernel @ weights[:count])).sum()
    ) / SIDE**2


def _radial(first: Plane, second: Plane) -> Plane:
    squares = sum((first[:, None, axis] - second[:, axis]) ** 2 for axis in (0, 1)) / np.float32(SIDE**2)
    return np.asarray(squares * np.log(squares + np.float32(1e-9)))


def _grid(steps: int) -> Plane:
    along = (np.arange(steps, dtype=np.float32) + 0.5) * SIDE / steps - 0.5
    return np.dstack(np.meshgrid(along, along))


_EVERY_PIXEL, _KNOTS = _grid(SIDE), _grid(GRID).reshape(-1, 2)
