"""Varied views of labelled photos."""

import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from mlcore import crops
from mlcore.networks.learner import Cutout, Patch
from mlcore.photos import Pixels
from mlcore.regions import Points, Region, as_points

ZOOM = 1.5
TILT_DEGREES = 4
ON_TEXT = 0.8
"""The share of patches that are placed on a line, and not anywhere."""


def is_legible(line: Region) -> bool:
    return not line.illegible and bool(line.text.strip())


def shrunk(photo: Patch, max_side: int) -> Patch:
    height, width = photo.pixels.shape[:2]
    if (scale := max_side / max(height, width)) >= 1:
        return photo
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    pixels = np.asarray(cv2.resize(photo.pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Patch(pixels, _moved(photo.lines, np.array([[size[0] / width, 0, 0], [0, size[1] / height, 0]])))


def patch(photo: Patch, side: int, scale: float, rng: Random) -> Patch:
    """A square of the photo at about this scale, a little tilted and stretched, in other light."""
    scale *= ZOOM ** rng.uniform(-1, 1)
    size = np.array(photo.pixels.shape[1::-1])
    centre = size * (rng.random(), rng.random())
    if (legible := [line for line in photo.lines if not line.illegible]) and rng.random() < ON_TEXT:
        shift = np.array([rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)]) * side / scale
        centre = np.mean(rng.choice(legible).points, axis=0) + shift
    reach = np.minimum(side / scale, size) / 2
    centre = np.clip(centre, reach, size - reach)

    angle, stretch = math.radians(rng.gauss(0, TILT_DEGREES)), 1.15 ** rng.uniform(-1, 1)
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    linear = scale * turn * (stretch, 1 / stretch)
    offset = side / 2 - linear @ centre
    # Labels count from a pixel's corner, and OpenCV from its centre.
    for_pixels = np.column_stack([linear, offset + linear.sum(axis=1) / 2 - 0.5])
    pixels = cv2.warpAffine(photo.pixels, for_pixels, (side, side), borderValue=(128, 128, 128))
    lines = _moved(photo.lines, np.column_stack([linear, offset]))
    in_view = [
        line for line in lines if np.max(line.points, 0).min() > 0 and np.min(line.points, 0).max() < side
    ]
    return Patch(_relit(np.asarray(pixels, np.uint8), rng), tuple(in_view))


def cut_out(pixels: Pixels, track: Points, text: str) -> Cutout | None:
    """The line with room around it for `varied`, or None if it lies outside the photo."""
    margin = crops.extent(track)[1] / 2 + 2
    left, top = np.maximum(np.min(track, axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(np.max(track, axis=0) + margin, 0).astype(int)
    part = pixels[top:bottom, left:right].copy()
    return Cutout(part, as_points(np.subtract(track, (left, top))), text) if part.size else None


def varied(cutout: Cutout, rng: Random) -> Cutout:
    """The line in other light, and in a box as inexact as a detector's."""
    top, bottom = crops.edges(cutout.track)
    down, thickness = bottom - top, crops.extent(cutout.track)[1]
    for edge, outwards in ((top, -down), (bottom, down)):
        for end, inner in ((0, 1), (-1, -2)):
            along = edge[end] - edge[inner]
            edge[end] += along / max(np.hypot(*along), 1e-3) * thickness * rng.uniform(-0.05, 0.25)
        edge += outwards * np.linspace(rng.uniform(-0.08, 0.16), rng.uniform(-0.08, 0.16), len(edge))[:, None]
    return Cutout(_relit(cutout.pixels, rng), as_points([*top, *bottom[::-1]]), cutout.text)


def _relit(pixels: Pixels, rng: Random) -> Pixels:
    contrast, brightness = rng.uniform(0.7, 1.2), rng.uniform(-25, 25)
    tint = np.array([rng.uniform(0.9, 1.1) for _ in range(3)])
    table = ((np.arange(256)[:, None, None] - 128) * contrast + 128 + brightness) * tint
    return np.asarray(cv2.LUT(pixels, table.clip(0, 255).astype(np.uint8)), np.uint8)


def _moved(lines: tuple[Region, ...], affine: crops.Path) -> tuple[Region, ...]:
    return tuple(
        replace(line, points=as_points(np.array(line.points) @ affine[:, :2].T + affine[:, 2]))
        for line in lines
    )
