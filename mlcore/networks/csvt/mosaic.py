"""Packing a step's patches and line crops into one picture, for a single pass through the backbone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from mlcore import crops, photos
from mlcore.networks.trainable import LineCrop, Patch
from mlcore.photos import Pixels
from mlcore.regions import Points, as_points

Rectangle = tuple[int, int, int, int]
"""Left, top, width and height."""

MARGIN = 0.15
"""A line crop keeps a margin of this share of its thickness."""
ROWS_STEP = 64
"""Heights are rounded up to a multiple of this, since torch compiles its kernels for each shape."""


@dataclass(frozen=True, slots=True)
class Mosaic:
    pixels: Pixels
    corners: list[tuple[int, int]]
    """The top left of each patch."""
    tracks: list[Points]
    """The track of each line crop, in the mosaic's pixels."""


def paste(
    patches: Sequence[Patch], line_crops: Sequence[LineCrop], thickness: tuple[int, int], rng: Random
) -> Mosaic:
    """Build the mosaic. Each line crop is scaled to a random thickness in the range, if its length allows."""
    side = len(patches[0].pixels)
    across = max(math.isqrt(len(patches)), 2)
    width = across * side
    corners = [(index % across * side, index // across * side) for index in range(len(patches))]
    patches_height = corners[-1][1] + side
    pieces = [_trimmed(one, math.exp(rng.uniform(*np.log(thickness))), width) for one in line_crops]
    beside = (corners[-1][0] + side, corners[-1][1], width - corners[-1][0] - side, side)
    places, height = _pack_shelves(
        [piece.pixels.shape[1::-1] for piece in pieces], width, patches_height, beside
    )
    pixels = np.full((math.ceil(height / ROWS_STEP) * ROWS_STEP, width, 3), 128, np.uint8)
    pictures = [patch.pixels for patch in patches] + [piece.pixels for piece in pieces]
    # Mirror the layout at random: a detector never trained on right and bottom edges would see text there.
    from_right, from_bottom = rng.random() < 0.5, rng.random() < 0.5
    placed = []
    for (x, y), picture in zip(corners + places, pictures, strict=True):
        high, wide = picture.shape[:2]
        x, y = width - wide - x if from_right else x, len(pixels) - high - y if from_bottom else y
        pixels[y : y + high, x : x + wide] = picture
        placed.append((x, y))
    tracks = [
        as_points(np.add(one.track, at)) for one, at in zip(pieces, placed[len(patches) :], strict=True)
    ]
    return Mosaic(pixels, placed[: len(patches)], tracks)


def _trimmed(crop: LineCrop, thickness: float, longest: int) -> LineCrop:
    given = max(crops.extent(crop.track)[1], 1)
    track, last = np.array(crop.track), np.array(crop.pixels.shape[1::-1]) - 1
    first = np.clip(track.min(axis=0) - MARGIN * given, 0, last).astype(int)
    span = np.clip(track.max(axis=0) + MARGIN * given, first, last).astype(int) + 1 - first
    size = np.maximum(span * min(thickness / given, longest / span.max()), 1).astype(int)
    part = crop.pixels[first[1] : first[1] + span[1], first[0] : first[0] + span[0]]
    return LineCrop(photos.resized(part, *size.tolist()), as_points((track - first) * size / span), crop.text)


def _pack_shelves(
    sizes: Sequence[tuple[int, ...]], width: int, top: int, spare: Rectangle
) -> tuple[list[tuple[int, int]], int]:
    """Pack rectangles, the tallest first. Return the position of each, and the total height.

    Each goes into the first free rectangle that holds it, and leaves what is to its right and below it.
    """
    free = [spare]
    places = [(0, 0)] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda n: -sizes[n][1]):
        wide, high = sizes[index]
        if room := next((one for one in free if one[2] >= wide and one[3] >= high), None):
            free.remove(room)
        else:
            room, top = (0, top, width, high), top + high
        x, y, room_wide, room_high = room
        places[index] = x, y
        free += [(x + wide, y, room_wide - wide, high), (x, y + high, room_wide, room_high - high)]
    return places, top
