"""Cutting a large photo into overlapping tiles, so that a network's time and memory stay bounded."""

import math
from collections.abc import Iterator

from mlcore.photos import Pixels

MAX_SIDE = 3072
"""No network sees a photo larger than this, however many tiles it is in."""


def tiles(pixels: Pixels, side: float, overlap: float) -> Iterator[tuple[int, int, Pixels]]:
    """Yield each tile's left, top and pixels. Anything no larger than `overlap` is whole in some tile."""
    for top, bottom in _spans(pixels.shape[0], side, overlap):
        for left, right in _spans(pixels.shape[1], side, overlap):
            yield left, top, pixels[top:bottom, left:right]


def _spans(length: int, side: float, overlap: float) -> list[tuple[int, int]]:
    count = max(math.ceil((length - overlap) / (side - overlap)), 1)
    step = (length - overlap) / count
    return [(round(index * step), round((index + 1) * step + overlap)) for index in range(count)]
