"""Straightened crops of quads and curved polygons.

A *track* is a clockwise polygon that starts with the edge along which the text runs. For a
horizontal line that is the region's own polygon. A vertical line of upright characters starts at
its top left like any region, so its track starts one point later and its crop lies on its side.
"""

import math
import unicodedata

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore.photos import Pixels
from mlcore.regions import Points, Region, as_points

Path = NDArray[np.float64]
"""Points along a line, n x 2."""

MAX_WIDTH = 3200
MAX_OVERSAMPLING = 4
EDGE_SAMPLES = 16


def edges(track: Points) -> tuple[Path, Path]:
    """The top and bottom edges in reading direction, as equally many points that face each other."""
    ring = np.array(track, dtype=np.float64)
    if len(ring) == 3:
        ring = ring[[0, 1, 2, 2]]
    if len(ring) == 4:
        return ring[:2], ring[:1:-1]
    return _curved_edges(ring)


def _curved_edges(ring: Path) -> tuple[Path, Path]:
    half = len(ring) // 2
    paired = ring[:half], ring[: half - 1 : -1]
    if len(ring) % 2 == 0 and np.ptp(np.hypot(*(paired[0] - paired[1]).T)) < 0.1 * _thickness(*paired):
        return paired
    # Some data sets give the two edges different numbers of points. Choose the split with the closest edges.
    shares = np.linspace(0, 1, EDGE_SAMPLES)
    cuts = [
        (_resample(ring[:cut], shares), _resample(ring[: cut - 1 : -1], shares))
        for cut in range(2, len(ring) - 1)
    ]
    best = min(cuts, key=lambda pair: _thickness(*pair))
    return paired if len(ring) % 2 == 0 and _thickness(*cuts[half - 2]) <= 1.1 * _thickness(*best) else best


def extent(track: Points) -> tuple[float, float]:
    """The length and the thickness of the line, in pixels."""
    if len(track) == 4:
        # A fast path for quads, since this is called many times per line.
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = track
        length = math.hypot(bx + cx - ax - dx, by + cy - ay - dy) / 2
        return length, (math.hypot(dx - ax, dy - ay) + math.hypot(cx - bx, cy - by)) / 2
    top, bottom = edges(track)
    return float(_arc_lengths((top + bottom) / 2)[-1]), _thickness(top, bottom)


def straighten(pixels: Pixels, track: Points, height: int, width: int | None = None) -> Pixels:
    """Rectify the line into a strip of the given height, and of its natural width unless one is given."""
    top, bottom = edges(track)
    reached = _arc_lengths((top + bottom) / 2)
    thickness = max(_thickness(top, bottom), 1e-3)
    width = width or min(max(round(height * reached[-1] / thickness), 1), MAX_WIDTH)
    # Sampling large text straight at the final size would alias.
    factor = min(max(round(thickness / height), 1), MAX_OVERSAMPLING)
    columns = (np.arange(width * factor) + 0.5) / (width * factor) * reached[-1]
    rows = ((np.arange(height * factor, dtype=np.float32) + 0.5) / (height * factor))[:, None]
    upper, lower = (_interpolate(edge, reached, columns).astype(np.float32) - 0.5 for edge in (top, bottom))
    xs, ys = (upper[:, axis] + rows * (lower[:, axis] - upper[:, axis]) for axis in (0, 1))
    # OpenCV remaps only from images under 32,767 pixels a side, so it gets just the part in use.
    last = np.array(pixels.shape[1::-1]) - 1
    x0, y0 = np.clip(np.min(track, axis=0) - 2, 0, last).astype(int).tolist()
    x1, y1 = np.clip(np.max(track, axis=0) + 2, 0, last).astype(int).tolist()
    step = 1 + max(x1 - x0, y1 - y0) // 32000
    part = pixels[y0 : y1 + 1 : step, x0 : x1 + 1 : step]
    strip = cv2.remap(part, (xs - x0) / step, (ys - y0) / step, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    if factor > 1:
        strip = cv2.resize(strip, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(strip, dtype=np.uint8)


def section(track: Points, start: float, end: float) -> Points:
    """The part of the line between two shares of its length."""
    top, bottom = edges(track)
    reached = _arc_lengths((top + bottom) / 2)
    first, last = start * reached[-1], end * reached[-1]
    stops = np.array([first, *reached[(reached > first) & (reached < last)], last])
    return as_points([*_interpolate(top, reached, stops), *_interpolate(bottom, reached, stops)[::-1]])


def from_strip(track: Points, shares: Path) -> Path:
    """Map points of a rectified strip, given as shares of its width and height, back into the photo."""
    top, bottom = edges(track)
    reached = _arc_lengths((top + bottom) / 2)
    upper, lower = (_interpolate(edge, reached, shares[:, 0] * reached[-1]) for edge in (top, bottom))
    return np.asarray(upper + shares[:, 1:] * (lower - upper))


def join_tracks(first: Points, second: Points) -> Points:
    """Join two consecutive tracks into one. They meet halfway across their gap."""
    (top, bottom), (next_top, next_bottom) = edges(first), edges(second)
    upper, lower = (top[-1] + next_top[0]) / 2, (bottom[-1] + next_bottom[0]) / 2
    return as_points([*top[:-1], upper, *next_top[1:], *next_bottom[:0:-1], lower, *bottom[-2::-1]])


def track_around(middle: Path, half: float) -> Points:
    """Return the track that extends `half` pixels to each side of a centre line."""
    downwards = tangents(middle)[:, ::-1] * (-half, half)
    return as_points([*(middle - downwards), *(middle + downwards)[::-1]])


def tangents(path: Path) -> Path:
    """A unit vector along the path at each of its points."""
    steps = np.gradient(path, axis=0, edge_order=2 if len(path) > 2 else 1)
    return np.asarray(steps / np.maximum(np.hypot(*steps.T), 1e-6)[:, None])


def shift_start(points: Points, steps: int) -> Points:
    """Return the polygon starting `steps` points later. One step turns a quad's text a quarter clockwise."""
    steps %= len(points)
    return points[steps:] + points[:steps]


def from_top_left(quad: Points) -> Points:
    """Restart a clockwise quad at the edge that runs most nearly to the right."""
    return min(
        (shift_start(quad, steps) for steps in range(4)),
        key=lambda ring: abs(math.atan2(ring[1][1] - ring[0][1], ring[1][0] - ring[0][0])),
    )


def is_convex_quad(points: Points) -> bool:
    return len(points) == 4 and cv2.isContourConvex(np.array(points, np.float32))


def box_around(points: Points) -> Points:
    """The smallest rectangle that holds the points, from its top left."""
    return from_top_left(as_points(cv2.boxPoints(cv2.minAreaRect(np.array(points, np.float32)))))


def reverse_track(track: Points) -> Points:
    """The same line, read from its other end."""
    top, bottom = edges(track)
    return as_points([*bottom[::-1], *top])


def heading(track: Points) -> float:
    """The direction of reading in degrees, from -180 to 180: 0 is to the right, and 90 downwards."""
    if len(track) == 4:
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = track
        return math.degrees(math.atan2(by + cy - ay - dy, bx + cx - ax - dx))
    top, bottom = edges(track)
    across, down = top[-1] + bottom[-1] - top[0] - bottom[0]
    return math.degrees(math.atan2(down, across))


def is_steep(track: Points) -> bool:
    return 45 < abs(heading(track)) < 135


def is_wide(character: str) -> bool:
    """Whether the character fills a square, as those that stand upright in vertical lines do."""
    return unicodedata.east_asian_width(character) in "WF"


def mostly_wide(text: str) -> bool:
    """Whether it has several characters, of which at least half could stand upright in a vertical line."""
    characters = "".join(text.split())
    return 2 * sum(map(is_wide, characters)) >= len(characters) > 1


def natural_aspect(text: str) -> float:
    """Estimate the width-to-height ratio of the text, written in a row."""
    return sum(1.0 if is_wide(character) else 0.4 for character in text)


def track_of(region: Region) -> Points:
    """Return a labelled line's track. Its text helps to tell a vertical line from a tall "1"."""
    downwards = shift_start(region.points, 1)
    length, thickness = extent(downwards)
    if length <= 1.2 * thickness or len(characters := "".join(region.text.split())) < 2:
        return region.points
    # A curved row is long and thin from its second point too, but thinnest from its first.
    if thickness >= extent(region.points)[1]:
        return region.points
    misfit = _aspect_error(downwards, len(characters)) - _aspect_error(
        region.points, natural_aspect(characters)
    )
    return downwards if misfit < 0 else region.points


def _aspect_error(track: Points, expected_aspect: float) -> float:
    length, thickness = extent(track)
    return abs(math.log(max(length, 1e-3) / max(thickness, 1e-3) / expected_aspect))


def _thickness(top: Path, bottom: Path) -> float:
    return float(np.hypot(*(top - bottom).T).mean())


def _arc_lengths(path: Path) -> NDArray[np.float64]:
    """How far along the path each of its points is."""
    return np.concatenate(([0.0], np.hypot(*np.diff(path, axis=0).T).cumsum()))


def _interpolate(path: Path, reached: NDArray[np.float64], stops: NDArray[np.float64]) -> Path:
    return np.stack([np.interp(stops, reached, path[:, axis]) for axis in (0, 1)], axis=1)


def _resample(path: Path, shares: NDArray[np.float64]) -> Path:
    reached = _arc_lengths(path)
    return _interpolate(path, reached, shares * reached[-1])
