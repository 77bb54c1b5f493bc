"""The copy of a photo that people and exports get: upright, and with no metadata."""

import io
import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from mlcore import photos
from mlcore.jpeg_segments import without_metadata
from mlcore.photos import opened


@dataclass(frozen=True, slots=True)
class CleanCopy:
    data: bytes
    suffix: str
    width: int
    height: int
    orientation: int
    """The EXIF orientation of the original."""
    fingerprint: int
    """A 64-bit perceptual hash."""


def clean_copy(original: bytes) -> CleanCopy:
    """Return an upright copy without metadata. PNG stays PNG, and all else becomes JPEG. It is idempotent."""
    with photos.open_original(original) as photo:
        image, orientation = photo.image, photo.orientation
        if image.format in ("JPEG", "MPO") and image.mode in ("RGB", "L") and orientation == 1:
            return _jpeg_copy(without_metadata(photo.data))
        lossless = image.format == "PNG"
        upright = photo.upright_rgb()
        upright.info = {}
        encoded = io.BytesIO()
        if lossless:
            upright.save(encoded, "PNG", compress_level=2)
        else:
            upright.save(encoded, "JPEG", quality=95, subsampling=0)
        suffix = ".png" if lossless else ".jpg"
        return CleanCopy(encoded.getvalue(), suffix, *upright.size, orientation, _perceptual_hash(upright))


def _jpeg_copy(data: bytes) -> CleanCopy:
    with opened(data) as image:
        size = image.size
        # Decoding at a fraction of the size still reads every byte, so it finds a truncated file.
        image.draft("L", (64, 64))
        return CleanCopy(data, ".jpg", *size, 1, _perceptual_hash(image))


def thumbnail(copy: bytes, side: int, part: tuple[int, int, int, int] | None = None) -> bytes:
    """Return a JPEG of the photo, or of its part (left, top, right, bottom), no larger than `side`."""
    with opened(copy) as image:
        width = image.width
        left, top, right, bottom = part or (0, 0, *image.size)
        scale = min(1, side / max(right - left, bottom - top))
        drafted = image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        size = (max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale)))
        shrunk = drafted[1][2] / width if drafted else 1
        encoded = io.BytesIO()
        box = (left * shrunk, top * shrunk, right * shrunk, bottom * shrunk)
        image.resize(size, box=box, reducing_gap=2).save(encoded, "JPEG", quality=85)
        return encoded.getvalue()


def _perceptual_hash(image: Image.Image) -> int:
    """The perceptual hash: which of the 64 lowest spatial frequencies are above their median."""
    small = np.asarray(image.convert("L").resize((32, 32), Image.Resampling.BOX), dtype=np.float32)
    frequencies = np.asarray(cv2.dct(small))[:8, :8]
    return int.from_bytes(np.packbits(frequencies > np.median(frequencies)).tobytes())
