"""Finding a curved line inside a loose box by its ink.

A detector that was trained on quads fills in the hollow of an arc, so its map doesn't show the bend.
"""

import cv2
import numpy as np

from mlcore import crops
from mlcore.networks import centre_lines
from mlcore.photos import Pixels
from mlcore.regions import Points, as_points

HEIGHT = 64
MIN_THICKNESS = 32
MIN_PIXELS = 60
OUTLIER = 0.7
"""Edges further than this many thicknesses from the band's middle belong to something else."""
BENT = 1.3
MAX_SHARE = 0.6
"""The thickest band, as a share of the box's thickness, that is worth replacing the box with."""
MARGIN = 0.15


def find_curve(pixels: Pixels, box: Points) -> Points | None:
    """Return a curved track along the box's strong edges, or None. The caller checks that it holds text."""
    length, thickness = crops.extent(box)
    if thickness < MIN_THICKNESS or not 1.2 < length / thickness < 10:
        return None
    strip = crops.straighten(pixels, box, HEIGHT)
    contrast = cv2.morphologyEx(strip, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    grey = cv2.cvtColor(contrast, cv2.COLOR_RGB2GRAY)
    ink = np.argwhere(cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1])[:, ::-1].astype(np.float64)
    if len(ink) < MIN_PIXELS:
        return None
    ink = ink[:: 1 + len(ink) // 600]
    band = centre_lines.fit(ink)
    if len(ink := ink[band.distances(ink) <= OUTLIER * band.thickness]) < MIN_PIXELS:
        return None
    band = centre_lines.fit(ink)
    if band.thickness > MAX_SHARE * HEIGHT or (len(box) == 4 and not band.is_bent(BENT)):
        return None
    if (outline := band.outline(MARGIN * band.thickness)) is None:
        return None
    return as_points(crops.from_strip(box, outline / strip.shape[1::-1]))
