"""The perspective RoI transform: where in the shared map each cell of a line's small map is sampled."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore import crops
from mlcore.regions import Points

HEIGHT, WIDTH = 8, 64
OUTSIDE = -3.0
"""Beyond the map, where sampling gives the zeros that pad a short line."""

_ROWS = (np.arange(HEIGHT)[:, None] + 0.5) / HEIGHT
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def grids(tracks: Sequence[Points], size: Sequence[float]) -> NDArray[np.float32]:
    """Return sampling grids, lines x 8 x 64 x 2, from -1 to 1 across a picture of this width and height.

    A line keeps its aspect, or is squeezed to 64. A vertical line's track runs downwards, which turns it.
    """
    made = np.full((len(tracks), HEIGHT, WIDTH, 2), OUTSIDE, np.float32)
    for grid, track in zip(made, tracks, strict=True):
        width = width_of(track)
        shares = np.empty((HEIGHT, width, 2))
        shares[..., 0], shares[..., 1] = (np.arange(width) + 0.5) / width, _ROWS
        grid[:, :width] = 2 * _places(track, shares) / size - 1
    return made


def width_of(track: Points) -> int:
    length, thickness = crops.extent(track)
    return min(max(round(HEIGHT * length / max(thickness, 1e-3)), 2), WIDTH)


def frame_at(track: Points, shares: NDArray[np.float64]) -> NDArray[np.float64]:
    """Convert shares of a line's length to frame positions.

    The encoder has a frame on every second column.
    """
    return (shares * width_of(track) - 0.5) / 2


def share_at(track: Points, frames: NDArray[np.float32]) -> list[float]:
    return list(map(float, np.minimum((2 * frames + 0.5) / width_of(track), 1)))


def _places(track: Points, shares: NDArray[np.float64]) -> NDArray[np.float64]:
    if crops.is_convex_quad(track):
        corners = np.array(track, np.float32)
        return np.asarray(cv2.perspectiveTransform(shares, cv2.getPerspectiveTransform(_SQUARE, corners)))
    return crops.from_strip(track, shares.reshape(-1, 2)).reshape(shares.shape)
