"""Drawing a line's long edges in to its ink. The pretrained detector leaves more margin than people do."""

import numpy as np

from mlcore import crops
from mlcore.photos import Pixels
from mlcore.regions import Points, as_points

HEIGHT = 32
INK = 0.3
"""A row holds ink if its contrast is this far from the plainest row's towards that of the text's rows."""
MAX_GAP = 2
"""Inked rows that are further apart belong to different lines."""
MARGIN = 0.12
"""The margin that stays, as a share of the ink's height."""
MAX_CUT = 0.3
"""The most that one edge moves, as a share of the track's thickness."""


def tightened(pixels: Pixels, track: Points) -> Points:
    """Return the track, no thicker than its text needs. Its length stays."""
    strip = crops.straighten(pixels, track, HEIGHT).astype(np.float32)
    steps = np.abs(np.diff(strip, axis=1, prepend=strip[:, :1])).max(axis=2)
    contrast = np.sqrt((steps**2).mean(axis=1))
    plain, text = np.percentile(contrast, (0, 80))
    if not len(inked := np.flatnonzero(contrast > plain + INK * (text - plain))):
        return track
    bands = np.split(inked, np.flatnonzero(np.diff(inked) > MAX_GAP) + 1)
    band = max(bands, key=lambda rows: contrast[rows].sum())
    margins = np.array([band[0], HEIGHT - 1 - band[-1]]) - MARGIN * (band[-1] + 1 - band[0])
    above, below = np.clip(margins / HEIGHT, 0, MAX_CUT)
    top, bottom = crops.edges(track)
    return as_points([*(top + above * (bottom - top)), *(bottom + below * (top - bottom))[::-1]])
