"""Changing part of a JPEG while the rest stays as it was.

Decoding and encoding it again in the usual way smears the colour of every edge, which is most of a
line of text. But given the very samples that it stored, and its own tables, the encoder arrives at
nearly every block's old coefficients.
"""

from typing import Any

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile, get_sampling

from mlcore.photos import Pixels

CHROMA_STEPS = {1: (2, 1), 2: (2, 2)}
"""How many columns and rows share a colour sample, by Pillow's numbers for 4:2:2 and 4:2:0."""
UNBLEND = np.array([-1, 3, 3, -1], np.float32) / 4
"""The decoder blends neighbouring colour samples 3 to 1. This gives one back from four pixels."""


def stored_samples(image: JpegImageFile) -> Pixels:
    """Decode a JPEG, which must not be loaded yet, to its stored samples in its own colour space."""
    if not _is_rgb(image):
        image.draft("YCbCr", None)
    samples = np.array(image)
    if image.mode == "YCbCr" and (steps := CHROMA_STEPS.get(get_sampling(image))):
        across, down = steps
        kernels = UNBLEND, UNBLEND if down == 2 else np.ones(1, np.float32)
        for channel in (1, 2):
            plane = cv2.extractChannel(samples, channel)
            plane = cv2.sepFilter2D(
                plane, -1, *kernels, anchor=(1, down - 1), borderType=cv2.BORDER_REPLICATE
            )
            plane = cv2.resize(
                plane[::down, ::across], None, fx=across, fy=down, interpolation=cv2.INTER_NEAREST
            )
            samples[..., channel] = plane[: image.height, : image.width]
    return samples


def encoder_options(image: JpegImageFile) -> dict[str, Any]:
    """The options with which Pillow encodes as this file was encoded."""
    return {"qtables": image.quantization, "subsampling": get_sampling(image), "keep_rgb": _is_rgb(image)}


def _is_rgb(image: JpegImageFile) -> bool:
    """Whether the JPEG stores RGB, by its component names or its Adobe marker. JFIF overrules both."""
    named_rgb = bytes(component[0] for component in image.layer) == b"RGB"
    return "jfif" not in image.info and image.info.get("adobe_transform", int(not named_rgb)) == 0
