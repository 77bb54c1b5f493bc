"""Contour points and their shape contexts: log-polar histograms of where the other points lie."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore.glyphs.ink import Ink, Plane

POINTS = 100
RINGS, SECTORS = 5, 12
BINS = RINGS * SECTORS
OUTER = 2.0
"""The radius of the outermost ring, in mean distances between points. Each ring within halves it."""
TERMS = 4


@dataclass(frozen=True, slots=True)
class Contour:
    points: Plane
    """POINTS x 2, evenly spaced along all the edges."""
    normals: Plane
    """At each point, the angle of the normal that points into the ink."""


def gradients(ink: Ink) -> tuple[Plane, Plane]:
    """The strength and the angle of the edge at each pixel."""
    smooth = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), 0.8)
    strength, angle = cv2.cartToPolar(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
    return np.asarray(strength, np.float32), np.asarray(angle, np.float32)


def contour_of(ink: Ink) -> Contour:
    # The threshold is under a half, so that hairlines stay.
    rings, _nesting = cv2.findContours(
        (ink > 0.35 * ink.max()).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    every = np.concatenate(rings)[:, 0]
    chosen = every[((np.arange(POINTS) + 0.5) * len(every) / POINTS).astype(int)]
    return Contour(chosen.astype(np.float32), gradients(ink)[1][chosen[:, 1], chosen[:, 0]])


def shape_contexts(contour: Contour, *, any_rotation: bool = False) -> NDArray[np.intp]:
    """Return the POINTS x BINS histograms.

    With `any_rotation`, angles are relative to each point's normal.
    """
    x, y = contour.points.T
    radii, angles = cv2.cartToPolar(x - x[:, None], y - y[:, None])
    if any_rotation:
        angles = angles - contour.normals[:, None]
    # The exponent of a float is its logarithm to base 2, rounded up.
    rings = np.frexp(radii * np.float32(1 / (OUTER * max(radii.mean(), 1e-3))))[1] + (RINGS - 1)
    # Strokes mostly run level or upright, and must not lie on the border of two sectors.
    sectors = (angles * np.float32(SECTORS / (2 * np.pi)) + np.float32(SECTORS + 0.5)).astype(
        np.int32
    ) % SECTORS
    bins = np.arange(len(x), dtype=np.int32)[:, None] * BINS + np.maximum(rings, 0) * SECTORS + sectors
    return np.bincount(bins[(rings < RINGS) & (radii > 0)], minlength=len(x) * BINS).reshape(-1, BINS)


def _factors() -> Plane:
    counts = np.arange(POINTS, dtype=float)
    # Scaled so that the small counts, which are the common ones, are kept as well as the large.
    scale = np.sqrt(np.maximum(counts, 1))
    table = 2 * np.outer(counts, counts) / np.maximum(counts + counts[:, None], 1) / np.outer(scale, scale)
    values, vectors = np.linalg.eigh(table)
    return np.asarray(vectors[:, -TERMS:] * np.sqrt(values[-TERMS:]) * scale[:, None], np.float32)


_FACTORS = _factors()


def chi_square(first: NDArray[np.intp], second: NDArray[np.intp]) -> Plane:
    """Half the sum of (a - b)² / (a + b), for each pair of contexts, from 0 to 1.

    That is (a + b) / 2 - 2ab / (a + b). Counts are small integers, so the last term is a table, and a few of
    its eigenvectors turn the sum over all pairs into one product of matrices, to within 0.005.
    """
    left, right = (_FACTORS[each].reshape(len(each), -1) for each in (first, second))
    halves = (first.sum(axis=1)[:, None] + second.sum(axis=1)).astype(np.float32) / 2
    return np.asarray((halves - left @ right.T) / POINTS)
