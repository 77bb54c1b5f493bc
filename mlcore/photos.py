"""Photo files: finding them, and decoding them upright. Every layer decodes through here."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

import cv2
import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from mlcore.messages import InputError
from mlcore.messages import gettext as _

Pixels = NDArray[np.uint8]
"""An upright RGB image, height x width x 3."""

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")
SUFFIXES = frozenset(".jpg .jpeg .jfif .png .webp .heic .heif .hif .bmp .tif .tiff".split())
MAX_BYTES = 100 * 2**20
MAX_PIXELS = 120_000_000

# Pillow warns at this size, and refuses at twice it; `opened` refuses before either matters.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def is_litter(name: PurePath) -> bool:
    """Files that operating systems leave beside photos."""
    return any((part.startswith(".") and part != "..") or part == "__MACOSX" for part in name.parts) or (
        name.name.lower() in ("thumbs.db", "desktop.ini")
    )


def is_photo(name: PurePath) -> bool:
    return name.suffix.lower() in SUFFIXES


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """The image as stored, with whatever goes wrong in decoding it raised as an InputError."""
    too_large = InputError(_("larger than %(most)d megapixels") % {"most": MAX_PIXELS // 10**6})
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(_("not a JPEG, PNG, WebP, HEIC, BMP or TIFF image")) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError(_("the image is damaged (%(cause)s)") % {"cause": error}) from None


def upright_rgb(image: Image.Image, ground: str = "white") -> Image.Image:
    """Turned by its EXIF orientation, in 8-bit RGB, with transparency laid on the ground."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, ground), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def decode(data: bytes, ground: str = "white") -> Pixels:
    with opened(data) as image:
        return np.asarray(upright_rgb(image, ground))


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    """Halving by area keeps fine strokes from aliasing, and is many times faster than any other ratio."""
    while pixels.shape[1] >= 2 * width and pixels.shape[0] >= 2 * height:
        even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_LINEAR), np.uint8)
