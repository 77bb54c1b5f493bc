"""Photo files: finding them, and decoding them upright. Every layer decodes through here."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import PurePath

import cv2
import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from mlcore import colour_conversion, exif, jpeg_segments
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
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")  # about bad tags

_DECODING_ERRORS = (
    *(OSError, ValueError, SyntaxError, EOFError, RuntimeError),
    *(TypeError, AttributeError, LookupError, ArithmeticError, struct.error, cv2.error),
)
_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def is_system_file(name: PurePath) -> bool:
    """Whether it is a hidden or system file, such as .DS_Store or Thumbs.db."""
    return any((part.startswith(".") and part != "..") or part == "__MACOSX" for part in name.parts) or (
        name.name.lower() in ("thumbs.db", "desktop.ini")
    )


def is_photo(name: PurePath) -> bool:
    return name.suffix.lower() in SUFFIXES


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """Open an image as it is stored, raising any decoding error as an InputError."""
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
    except _DECODING_ERRORS as error:
        raise InputError(_("the image is damaged (%(cause)s)") % {"cause": error}) from None


@dataclass(frozen=True, slots=True)
class OriginalPhoto:
    """An uploaded photo, opened despite faults that leave its pixels intact."""

    data: bytes
    """The bytes that `image` reads: the file, without any metadata that kept Pillow from opening it."""
    image: Image.Image
    orientation: int

    def upright_rgb(self, background: str | None = None) -> Image.Image:
        """Return the upright image in 8-bit RGB, with transparency flattened onto the colour `background`."""
        image = self._eight_bit()
        if self.orientation in _TRANSPOSES:
            image = image.transpose(_TRANSPOSES[self.orientation])
        if image.has_transparency_data:
            image = colour_conversion.flatten_alpha(image, background)
        return image if image.mode == "RGB" else image.convert("RGB")

    def _eight_bit(self) -> Image.Image:
        image = self.image
        if image.mode.startswith("I"):
            grey = np.asarray(image).clip(0, 65535).astype(np.uint16)
            return Image.fromarray(colour_conversion.to_eight_bit(grey, colour_conversion.used_bits(grey)))
        if not self._has_deep_colour() or np.asarray(image)[..., :3].max() >= 2**6:
            return image
        # Pillow keeps only the high byte of a colour, which holds little of 14 bits or fewer.
        deep = cv2.imdecode(np.frombuffer(self.data, np.uint8), cv2.IMREAD_UNCHANGED)
        if deep is None or deep.ndim != 3 or deep.dtype != np.uint16:
            return image
        colours, alpha = deep[..., 2::-1].astype(np.uint16), deep[..., 3:].astype(np.uint16)
        bits = colour_conversion.used_bits(colours)
        if bits == 16 or not colours.any():
            return image
        bands = [colour_conversion.to_eight_bit(colours, bits)]
        if image.mode == "RGBA" and alpha.size:
            bands.append(colour_conversion.to_eight_bit(alpha, max(bits, colour_conversion.used_bits(alpha))))
        return Image.fromarray(np.dstack(bands))

    def _has_deep_colour(self) -> bool:
        if self.image.mode not in ("RGB", "RGBA"):
            return False
        if self.image.format == "PNG":
            return self.data[24] == 16
        return 16 in getattr(self.image, "tag_v2", {}).get(ExifTags.Base.BitsPerSample, ())


@contextmanager
def open_original(data: bytes) -> Iterator[OriginalPhoto]:
    """Open an untrusted photo, working around damaged metadata. Our own copies need only `opened`."""
    data, block = _strip_bad_metadata(data)
    if data.startswith(jpeg_segments.HEAD) and jpeg_segments.lacks_end(data):
        with opened(data):
            data = _with_end(data)
    with opened(data) as image:
        if image.format not in ("JPEG", "MPO"):
            image.load()  # A PNG's EXIF may follow its pixels.
        yield OriginalPhoto(data, image, (exif.orientation(block) if block else _orientation(image)) or 1)


def _strip_bad_metadata(data: bytes) -> tuple[bytes, bytes]:
    """Return the file in a form that Pillow opens, and the EXIF block if that had to be removed."""
    if data.startswith(exif.TIFF_HEADS):
        return exif.strip_tiff_metadata(data), data
    if data.startswith((jpeg_segments.HEAD, exif.PNG_HEAD)):
        with suppress(InputError), opened(data):
            return data, b""
    if data.startswith(jpeg_segments.HEAD):
        return jpeg_segments.without_metadata(data), jpeg_segments.exif_block(data)
    return exif.split_png(data) if data.startswith(exif.PNG_HEAD) else (data, b"")


def _with_end(jpeg: bytes) -> bytes:
    """Add a missing end marker, unless the file decodes without it: a change would alter its hash."""
    with suppress(InputError), opened(jpeg) as image:
        image.draft("L", (64, 64))
        image.load()
        return jpeg
    return jpeg_segments.restore_end_marker(jpeg) or jpeg


def _orientation(image: Image.Image) -> int | None:
    if image.format == "HEIF":
        return None  # Its container says how to turn it, and libheif has done so.
    with suppress(*_DECODING_ERRORS):
        if (stated := image.getexif().get(ExifTags.Base.Orientation, 0)) in range(1, 9):
            return int(stated)
    block = image.info.get("exif")
    return exif.orientation(block) if isinstance(block, bytes) else None


def decode(data: bytes, background: str | None = None) -> Pixels:
    with open_original(data) as photo:
        return np.asarray(photo.upright_rgb(background))


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    """Resize by repeated halving and one bilinear step, which is fast and avoids aliasing."""
    while pixels.shape[1] >= 2 * width and pixels.shape[0] >= 2 * height:
        even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_LINEAR), np.uint8)
