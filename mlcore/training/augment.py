"""Data augmentation for patches and line crops."""

import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import shapely

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.networks.trainable import LineCrop, Patch
from mlcore.photos import Pixels
from mlcore.regions import Points, Region, as_points

ZOOM = 1.5
TILT_DEGREES, CURVED_TILT_DEGREES = 6, 15
BENT = 0.5
"""The share of patches that are bent, among those from photos with curved labels."""
ON_TEXT = 0.8
"""The share of patches that are placed on a line, and not anywhere."""
MAX_THICKNESS = 64
"""No network reads a line at more pixels than this, so a thicker one is kept smaller."""
INVERTED, RECOLOURED, BLURRED = 0.15, 0.5, 0.15
"""The shares of samples that are inverted, have their channels shuffled, or are blurred."""


def downscale(photo: Patch, max_side: int) -> Patch:
    height, width = photo.pixels.shape[:2]
    if (scale := max_side / max(height, width)) >= 1:
        return photo
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    pixels = np.asarray(cv2.resize(photo.pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Patch(pixels, _moved(photo.lines, np.array([[size[0] / width, 0, 0], [0, size[1] / height, 0]])))


def random_patch(photo: Patch, side: int, scale: float, rng: Random, *, bends: bool = True) -> Patch:
    """Sample a square of the photo at about this scale, with rotation, stretch and colour jitter."""
    scale *= ZOOM ** rng.uniform(-1, 1)
    size = np.array(photo.pixels.shape[1::-1])
    centre = size * (rng.random(), rng.random())
    if (legible := [line for line in photo.lines if not line.illegible]) and rng.random() < ON_TEXT:
        shift = np.array([rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)]) * side / scale
        centre = np.mean(rng.choice(legible).points, axis=0) + shift
    reach = np.minimum(side / scale, size) / 2
    centre = np.clip(centre, reach, size - reach)

    curved = any(len(line.points) > 4 for line in photo.lines)
    angle, stretch = (
        math.radians(rng.gauss(0, CURVED_TILT_DEGREES if curved else TILT_DEGREES)),
        1.25 ** rng.uniform(-1, 1),
    )
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    linear = scale * turn * (stretch, 1 / stretch)
    seen = _warped(photo, linear, side / 2 - linear @ centre, side, 128)
    made = replace(seen, pixels=_colour_jitter(seen.pixels, rng))
    return _wave_warp(made, rng) if bends and curved and rng.random() < BENT else made


def random_crop(photo: Patch, side: int, scale: float, rng: Random) -> Patch:
    """Section 5.1: a crop of the photo at this scale, resized so that it fits the square, on zeros."""
    size = np.array(photo.pixels.shape[1::-1])
    window = np.minimum(side / scale * rng.uniform(0.8, 1.25), size)
    corner, scale = (size - window) * (rng.random(), rng.random()), side / window.max()
    return _warped(photo, scale * np.eye(2), -scale * corner, side, 0)


def _warped(photo: Patch, linear: crops.Path, offset: crops.Path, side: int, padding: int) -> Patch:
    # Labels count from a pixel's corner, and OpenCV from its centre.
    for_pixels = np.column_stack([linear, offset + linear.sum(axis=1) / 2 - 0.5])
    pixels = cv2.warpAffine(photo.pixels, for_pixels, (side, side), borderValue=(padding,) * 3)
    lines = _moved(photo.lines, np.column_stack([linear, offset]))
    in_view = [
        line for line in lines if np.max(line.points, 0).min() > 0 and np.min(line.points, 0).max() < side
    ]
    return Patch(np.asarray(pixels, np.uint8), tuple(in_view))


def _wave_warp(square: Patch, rng: Random) -> Patch:
    """Warp along a sine wave.

    The pretrained detector knows only straight lines, and curved labels are few.
    """
    side = len(square.pixels)
    pace, phase = math.tau / (side * rng.uniform(0.8, 2)), rng.uniform(0, math.tau)
    height = rng.uniform(0.3, 0.8) / pace
    xs, ys = np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2)
    ys -= height * np.sin(pace * (xs + 0.5) + phase)
    pixels = cv2.remap(square.pixels, xs, ys, cv2.INTER_LINEAR, borderValue=(128, 128, 128))
    view, lines = shapely.box(0, 0, side, side), []
    for line, shape in zip(square.lines, to_shapely([line.points for line in square.lines]), strict=True):
        for part in shapely.get_parts(shape.intersection(view)):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                ring = shapely.get_coordinates(part.exterior.segmentize(side / 20))[:-1]
                ring[:, 1] += height * np.sin(pace * ring[:, 0] + phase)
                lines.append(replace(line, points=as_points(ring)))
    return Patch(np.asarray(pixels, np.uint8), tuple(lines))


def crop_line(pixels: Pixels, track: Points, text: str) -> LineCrop | None:
    """Crop a line with a margin for `jitter_line`, or return None if it lies outside the photo."""
    thickness = crops.extent(track)[1]
    margin = thickness / 2 + 2
    left, top = np.maximum(np.min(track, axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(np.max(track, axis=0) + margin, 0).astype(int)
    part = pixels[top:bottom, left:right].copy()
    if not part.size:
        return None
    whole = Patch(part, (Region(as_points(np.subtract(track, (left, top)))),))
    small = downscale(whole, math.ceil(max(part.shape[:2]) * MAX_THICKNESS / max(thickness, 1)))
    return LineCrop(small.pixels, small.lines[0].points, text)


def jitter_line(crop: LineCrop, rng: Random) -> LineCrop:
    """Jitter a line's colours, and its box by about a detector's error."""
    top, bottom = crops.edges(crop.track)
    down, (length, thickness) = bottom - top, crops.extent(crop.track)
    added = np.zeros(2)
    for edge, outwards in ((top, -down), (bottom, down)):
        for tip, inner in ((0, 1), (-1, -2)):
            along, more = edge[tip] - edge[inner], thickness * rng.uniform(-0.05, 0.25)
            edge[tip] += along / max(np.hypot(*along), 1e-3) * more
            added[tip] += more / 2
        edge += outwards * np.linspace(rng.uniform(-0.08, 0.16), rng.uniform(-0.08, 0.16), len(edge))[:, None]
    start, end = (
        share if share in (0, 1) else float((share * length + added[0]) / (length + added.sum()))
        for share in crop.span
    )
    track = as_points([*top, *bottom[::-1]])
    return LineCrop(_colour_jitter(crop.pixels, rng), track, crop.text, (start, end))


def _colour_jitter(pixels: Pixels, rng: Random) -> Pixels:
    contrast, brightness = rng.uniform(0.7, 1.2), rng.uniform(-25, 25)
    tint = np.array([rng.uniform(0.9, 1.1) for _ in range(3)])
    table = ((np.arange(256)[:, None, None] - 128) * contrast + 128 + brightness) * tint
    if rng.random() < INVERTED:
        table = 255 - table
    if rng.random() < RECOLOURED:
        pixels = pixels[..., rng.sample(range(3), 3)]
    if rng.random() < BLURRED:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.4, 1.0)), np.uint8)
    return np.asarray(cv2.LUT(pixels, table.clip(0, 255).astype(np.uint8)), np.uint8)


def _moved(lines: tuple[Region, ...], affine: crops.Path) -> tuple[Region, ...]:
    return tuple(
        replace(line, points=as_points(np.array(line.points) @ affine[:, :2].T + affine[:, 2]))
        for line in lines
    )
