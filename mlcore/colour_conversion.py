"""Converting 16-bit and transparent images to 8-bit RGB in which their text stays visible."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

_DEPTHS = (8, 10, 12, 14, 16)
_SAMPLED_PIXELS = 4_000_000
_HOT_PIXELS = 1e-4
"""This share of a sensor's samples may be stuck at the highest value."""
_FAINT = 185
"""A colour with no channel below this is hard to see on white."""
_DARK = 128
_NOTABLE_SHARE = 0.02
"""A smaller share of the opaque pixels may be stray specks."""


def used_bits(samples: NDArray[np.uint16]) -> int:
    """How many of the 16 bits the data fills. Cameras often store 10, 12 or 14 without scaling them."""
    brightest = int(np.quantile(samples, 1 - _HOT_PIXELS, method="lower"))
    bits = next(depth for depth in _DEPTHS if brightest < 2**depth)
    # A dim 8-bit picture that was widened to 16 bits has only multiples of 257.
    return 16 if bits == 14 and not (samples % 257).any() else bits


def to_eight_bit(samples: NDArray[np.uint16], bits: int) -> NDArray[np.uint8]:
    return np.asarray(np.minimum(samples >> (bits - 8), 255), np.uint8)


def flatten_alpha(image: Image.Image, background: str | None) -> Image.Image:
    """Composite a transparent image onto `background`, or onto a colour against which all of it shows."""
    image = image.convert("RGBA")
    return Image.alpha_composite(
        Image.new("RGBA", image.size, background or _choose_background(image)), image
    )


def _choose_background(image: Image.Image) -> str:
    """Choose white, unless whole shapes would vanish on it. A white board with dark text doesn't count."""
    step = math.ceil(math.sqrt(image.width * image.height / _SAMPLED_PIXELS))
    size = (math.ceil(image.width / step), math.ceil(image.height / step))
    pixels = np.asarray(image.resize(size, Image.Resampling.NEAREST))
    alpha = pixels[..., 3]
    drawn = alpha > alpha.max() // 2
    if drawn.all() or not drawn.any():
        return "white"
    colours = pixels[drawn]
    darkest = colours[:, :3].min(axis=1)
    on_white = 255 - (255 - darkest.astype(np.float32)) * colours[:, 3] / 255
    faint = (on_white >= _FAINT) & (darkest >= _DARK)
    shape_of = cv2.connectedComponents(drawn.astype(np.uint8))[1][drawn].astype(np.intp)
    areas, visible = np.bincount(shape_of), np.bincount(shape_of, ~faint)
    vanishing = (visible <= 0.002 * areas) & (areas < 0.8 * drawn.size)
    if areas[vanishing].sum() < _NOTABLE_SHARE * len(colours):
        return "white"
    return "grey" if (colours[:, :3].max(axis=1) < _DARK).mean() > _NOTABLE_SHARE else "black"
