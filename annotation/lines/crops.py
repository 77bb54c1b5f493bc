"""The picture of one line."""

import io

import numpy as np
from PIL import Image

from annotation.labeling.visible import Stored
from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.photos import Pixels
from mlcore.regions import Region, as_points

HEIGHT = 72
MAX_WIDTH = 1000
MAX_HEIGHT = 200


def picture(pixels: Pixels, line: Stored) -> bytes:
    """Return a JPEG of a line, straightened. A keyword shows its box, its mask or the photo."""
    if polygon := line.get("points") or next(iter(line.get("boxes") or ()), None):
        image = Image.fromarray(_straightened(pixels, Region(as_points(polygon), line["text"])))
    else:
        image = Image.fromarray(pixels)
        if line.get("mask"):
            left, top, right, bottom = to_shapely([line["mask"]])[0].bounds
            image = image.crop((int(left), int(top), int(right) + 1, int(bottom) + 1))
    image.thumbnail((MAX_WIDTH, MAX_HEIGHT))
    image.save(encoded := io.BytesIO(), "JPEG", quality=88)
    return encoded.getvalue()


def _straightened(pixels: Pixels, line: Region) -> Pixels:
    """A vertical line of upright characters stays a column."""
    strip = crops.straighten(pixels, track := crops.track_of(line), HEIGHT)
    return np.rot90(strip, -1) if track != line.points and crops.mostly_wide(line.text) else strip
