"""Pyramid matching: histograms of a shape's contour at several resolutions, which are quick to compare.

Each level of a pyramid has the same mass, so the weighted sum of the intersections of two pyramids' levels
falls as their L1 distance rises. Bins hold the roots of their shares, so no long stroke outvotes the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore.glyphs.ink import SIDE, Ink, Plane
from mlcore.glyphs.shape_contexts import Contour, gradients, shape_contexts

Bytes = NDArray[np.uint8]

DIRECTIONS = 8
GRIDS = {8: 1200, 4: 400}
"""Cells along a side, and that level's weight."""
COMPONENTS, BRANCHES = 10, 16
NORMAL_WEIGHT, SOFTNESS = 0.35, 0.03
VOCABULARY_WEIGHTS = (150, 300)
MARGIN = 4


def orientation_histogram(ink: Ink, cells: int) -> Plane:
    """Return the square root of the contour's share in each direction and cell, with soft binning."""
    strength, angle = (each.ravel() for each in gradients(ink))
    part, lower = np.modf(angle * np.float32(DIRECTIONS / (2 * np.pi)))
    planes, below, pixels = (
        np.zeros((DIRECTIONS, SIDE * SIDE), np.float32),
        lower.astype(int),
        np.arange(SIDE * SIDE),
    )
    planes[below % DIRECTIONS, pixels] = strength * (1 - part)
    planes[(below + 1) % DIRECTIONS, pixels] = strength * part
    shares = _pooling(cells) @ planes.reshape(-1, SIDE, SIDE) @ _pooling(cells).T
    return np.asarray(np.sqrt(shares.ravel() / max(shares.sum(), 1e-6)))


@cache
def _pooling(cells: int) -> Plane:
    width = (SIDE - 2 * MARGIN) / cells
    middles = MARGIN - 0.5 + width * (np.arange(cells) + 0.5)
    weights = np.exp(-0.5 * ((np.arange(SIDE) - middles[:, None]) / (0.45 * width)) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def uniform(ink: Ink) -> Bytes:
    """Return the pyramid with equal-sized bins over the contour's position and direction."""
    return _as_bytes([weight * orientation_histogram(ink, cells) for cells, weight in GRIDS.items()])


@dataclass(frozen=True, slots=True)
class VocabularyTree:
    """A two-level k-means tree over the principal components of shape contexts."""

    axes: Plane
    leaves: Plane
    """BRANCHES for each of the BRANCHES cells of the first level."""

    @classmethod
    def fit(cls, contours: Sequence[Contour]) -> Self:
        _variances, axes = np.linalg.eigh(np.cov(np.concatenate(list(map(_sqrt_contexts, contours))).T))
        blank = cls(axes[:, -COMPONENTS:].astype(np.float32), np.zeros(0, np.float32))
        features = np.concatenate([blank._features(contour) for contour in contours])
        cells, _centres = _kmeans(features)
        leaves = [_kmeans(features[cells == cell])[1] for cell in range(BRANCHES)]
        return cls(blank.axes, np.concatenate(leaves))

    def pyramid(self, contour: Contour) -> Bytes:
        closeness = (self._features(contour) @ self.leaves.T - (self.leaves**2).sum(axis=1) / 2) / SOFTNESS
        votes = np.exp(np.maximum(closeness - closeness.max(axis=1, keepdims=True), -30))
        fine = (votes / votes.sum(axis=1, keepdims=True)).mean(axis=0)
        levels = fine.reshape(BRANCHES, -1).sum(axis=1), fine
        return _as_bytes(
            [weight * np.sqrt(level) for weight, level in zip(VOCABULARY_WEIGHTS, levels, strict=True)]
        )

    def _features(self, contour: Contour) -> Plane:
        normals = NORMAL_WEIGHT * np.column_stack([np.cos(contour.normals), np.sin(contour.normals)])
        return np.hstack([_sqrt_contexts(contour) @ self.axes, normals], dtype=np.float32)


def _sqrt_contexts(contour: Contour) -> Plane:
    return np.sqrt(shape_contexts(contour) / len(contour.points), dtype=np.float32)


def _kmeans(features: Plane) -> tuple[NDArray[np.int32], Plane]:
    cv2.setRNGSeed(0)
    enough = np.resize(features, (max(len(features), BRANCHES), features.shape[1]))
    rounds = (cv2.TERM_CRITERIA_MAX_ITER, 15, 0)
    _spread, cells, centres = cv2.kmeans(enough, BRANCHES, np.zeros(0), rounds, 1, cv2.KMEANS_PP_CENTERS)
    return np.asarray(cells.ravel()[: len(features)], np.int32), np.asarray(centres, np.float32)


def _as_bytes(levels: Sequence[Plane]) -> Bytes:
    return np.asarray(np.concatenate(levels).round().clip(0, 255), np.uint8)
