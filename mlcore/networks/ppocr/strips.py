"""The recogniser's input: straightened lines, in batches of like width."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mlcore import crops
from mlcore.photos import Pixels
from mlcore.regions import Points

HEIGHT = 48
FRAME_WIDTH = 8
SQUEEZE = 0.75
"""Lines are read at this share of their width: as accurately, and in that share of the time."""
PADDING = 128
WIDTHS = np.array([32, 48, 64, 96, 128, 160, 208, 272, 352, 464, 608, 800, 1040, 1360, 1760, 2400])
"""The only widths in use, since runtimes prepare their kernels anew for each shape."""


def strip_of(pixels: Pixels, track: Points) -> Pixels:
    """Rectify a line, stretched to the nearest of `WIDTHS`. A lone narrow character keeps its shape."""
    length, thickness = crops.extent(track)
    width = max(round(SQUEEZE * HEIGHT * length / max(thickness, 1e-3)), 1)
    if width > WIDTHS[0]:
        width = int(WIDTHS[np.abs(np.log(WIDTHS / width)).argmin()])
    return crops.straighten(pixels, track, HEIGHT, width)


def padded_width(strip: Pixels) -> int:
    return next((int(width) for width in WIDTHS if width >= strip.shape[1]), strip.shape[1])


def frame_count(strip: Pixels) -> int:
    """How many frames show the line, and not padding."""
    return int(-(-strip.shape[1] // FRAME_WIDTH))


def batches(
    strips: Sequence[Pixels], max_columns: int, slack: float
) -> Iterator[tuple[list[int], NDArray[np.uint8]]]:
    """The strips' indices, and their images as batch x 48 x width x 3.

    A batch's widths add up to `max_columns` at most, and none is padded to over `slack` times its own.
    """
    waiting = sorted(range(len(strips)), key=lambda index: strips[index].shape[1])
    while waiting:
        members = [waiting.pop()]
        width = padded_width(strips[members[0]])
        while (
            waiting
            and (len(members) + 1) * width <= max_columns
            and width <= slack * padded_width(strips[waiting[-1]])
        ):
            members.append(waiting.pop())
        images = np.full((len(members), HEIGHT, width, 3), PADDING, np.uint8)
        for image, index in zip(images, members, strict=True):
            image[:, : strips[index].shape[1]] = strips[index]
        yield members, images
