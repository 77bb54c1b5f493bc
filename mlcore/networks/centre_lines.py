"""Fitting a centre line and a thickness to a curved blob of pixels, to give a curved line its polygon."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from mlcore import crops
from mlcore.crops import Path

EDGE_POINTS = 6
"""Points along each edge. LSVT's polygons have twelve points at most."""
MAX_SAMPLES = 1500
POLYNOMIAL_DEGREE = 3
ARC_DEGREE = 2
SPREAD = math.sqrt(12)
"""The width of a uniform distribution, in standard deviations."""


@dataclass(frozen=True, slots=True)
class Band:
    middle: Path
    """It runs rightwards or downwards."""
    thickness: float
    straight_thickness: float
    """The thickness of a straight band fitted to the same pixels."""

    @property
    def length(self) -> float:
        return float(np.hypot(*np.diff(self.middle, axis=0).T).sum())

    def is_bent(self, ratio: float) -> bool:
        """Whether the band is long enough for a line, and `ratio` times thinner than a straight one."""
        return self.straight_thickness >= ratio * self.thickness and self.length >= 3 * self.thickness

    def distances(self, pixels: Path) -> NDArray[np.float64]:
        return np.asarray(shapely.distance(shapely.LineString(self.middle), shapely.points(pixels)))

    def outline(self, margin: float) -> Path | None:
        """Return the band's track, grown by `margin`, or None if that crosses itself."""
        middle = self.middle.copy()
        middle[[0, -1]] += crops.tangents(middle)[[0, -1]] * [[-margin], [margin]]
        track = crops.track_around(middle, self.thickness / 2 + margin)
        return np.array(track) if shapely.Polygon(track).is_valid else None


def fit(pixels: Path) -> Band:
    """Fit both a polynomial along the pixels' main axis and a circular arc, and return the thinner band."""
    pixels = pixels[:: 1 + len(pixels) // MAX_SAMPLES]
    centre = pixels.mean(axis=0)
    middle, thickness = min(
        _fit_polynomial(pixels - centre), _fit_arc(pixels - centre), key=lambda fitted: fitted[1]
    )
    across, down = middle[-1] - middle[0]
    forwards = (across if abs(down) < 2 * abs(across) else down) > 0
    straight = SPREAD * math.sqrt(max(np.linalg.eigvalsh(np.cov(pixels.T))[0], 0))
    return Band(middle[:: 1 if forwards else -1] + centre, thickness, straight)


def _fit_polynomial(pixels: Path) -> tuple[Path, float]:
    axes = np.linalg.eigh(pixels.T @ pixels)[1][:, ::-1]
    along, across = (pixels @ axes).T
    stops, offsets, thickness = _profile(along, across, POLYNOMIAL_DEGREE)
    return np.column_stack([stops, offsets]) @ axes.T, thickness


def _fit_arc(pixels: Path) -> tuple[Path, float]:
    # On a circle, x² + y² is linear in x and y, with twice the centre for its slopes.
    terms = np.column_stack([2 * pixels, np.ones(len(pixels))])
    centre = np.linalg.lstsq(terms, (pixels**2).sum(axis=1))[0][:2]
    spokes = (pixels - centre) @ (1, 1j)
    angles = np.sort(np.angle(spokes))
    first = angles[np.diff(angles, prepend=angles[-1] - math.tau).argmax()] - 1e-6
    stops, radii, thickness = _profile((np.angle(spokes) - first) % math.tau, np.abs(spokes), ARC_DEGREE)
    middle = radii * np.exp(1j * (stops + first))
    return np.column_stack([middle.real, middle.imag]) + centre, thickness


def _profile(
    along: NDArray[np.float64], across: NDArray[np.float64], degree: int
) -> tuple[NDArray[np.float64], NDArray[np.float64], float]:
    """Fit a polynomial, and return evenly spaced positions, its values there, and the band's thickness."""
    first, last = along.min(), along.max()
    terms = polynomial.polyvander((along - first) / max(last - first, 1e-6), degree)
    weights = np.linalg.lstsq(terms, across)[0]
    middle = polynomial.polyvander(np.linspace(0, 1, EDGE_POINTS), degree) @ weights
    return np.linspace(first, last, EDGE_POINTS), middle, float((across - terms @ weights).std() * SPREAD)
