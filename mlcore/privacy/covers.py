"""Covers: the parts of a photo that are blurred, and the blurring. This module loads no model."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from mlcore.geometry import to_shapely
from mlcore.photos import Pixels, opened
from mlcore.privacy import jpeg
from mlcore.regions import Points, as_points

CELLS = 3
"""A cover of any size is reduced to CELLS x CELLS mean colours."""
COLOUR_STEP = 16
"""The means are rounded to this step, since exact ones would let a plate be found by trying every number."""
PADDING = 0.15
"""This share of a line's thickness, on each side, can be covered without harm."""
CHARACTER_SHARE = 0.6
LINE_SHARE = 0.3
"""A line is unreadable when it has lost this much of one character's square, or this much of itself."""
QUICK_SHARE = 0.2
"""Blurring this share of a photo's pixels takes about as long as decoding the photo."""
OVERHEAD_PIXELS = 1000
"""Each cover also has a fixed cost, about that of blurring this many pixels."""
MASK_MARGIN = 1.5
"""In pixels. It exceeds the rounding error of drawing a polygon, so a mask misses no blurred pixel."""


@dataclass(frozen=True, slots=True)
class Cover:
    kind: Literal["face", "plate"]
    points: Points
    """A polygon in pixels of the upright photo."""

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "points": [list(point) for point in as_points(self.points)]}

    @classmethod
    def from_json(cls, cover: dict[str, Any]) -> Self:
        return cls(cover["kind"], as_points(cover["points"]))


@dataclass(frozen=True, slots=True)
class BlurredCopy:
    """An encoded photo from `blurred_copy`, and the covers that are blurred in it."""

    data: bytes
    covers: Sequence[Cover]


def blurred(pixels: Pixels, covers: Sequence[Cover]) -> Pixels:
    """A copy of the pixels in which each cover is a smooth patch of a few colours."""
    result = pixels.copy()
    for cover in covers:
        _blur(result, cover.points)
    return result


def blurred_copy(clean: bytes, covers: Sequence[Cover], previous: BlurredCopy | None = None) -> bytes:
    """Blur the covers in an upright JPEG or PNG. The result has the same format and no metadata.

    The blurs of a `previous` copy are copied from it first, at a cost that doesn't depend on their number.
    All other pixels still come from `clean`, so JPEG loss doesn't build up from one copy to the next.
    """
    if not covers:
        return previous.data if previous else clean
    with opened(clean) as image:
        pixels = _samples(image)
        if previous:
            with opened(previous.data) as earlier:
                cv2.copyTo(_samples(earlier), _mask(previous.covers, image.size), pixels)
        for cover in covers:
            _blur(pixels, cover.points)
        encoded = io.BytesIO()
        options = jpeg.encoder_options(image) if isinstance(image, JpegImageFile) else {"compress_level": 2}
        result = Image.frombytes(image.mode, image.size, pixels.data)
        result.save(encoded, image.format, icc_profile=image.info.get("icc_profile"), **options)
        return encoded.getvalue()


def is_quick_to_blur(covers: Sequence[Cover], width: int, height: int) -> bool:
    """Whether blurring the covers again costs less than decoding a copy that has them."""
    sizes = [np.ptp(cover.points, axis=0).prod() + OVERHEAD_PIXELS for cover in covers]
    return bool(sum(sizes) <= QUICK_SHARE * width * height)


def _samples(image: Image.Image) -> Pixels:
    return jpeg.stored_samples(image) if isinstance(image, JpegImageFile) else np.array(image)


def _mask(covers: Sequence[Cover], size: tuple[int, int]) -> NDArray[np.uint8]:
    """Return an array that is 1 at every pixel of the covers, and in a thin margin round them."""
    union = shapely.union_all(to_shapely([cover.points for cover in covers]))
    rings = shapely.get_rings(shapely.get_parts(union.buffer(MASK_MARGIN, join_style="mitre")))
    # OpenCV puts a pixel's centre at whole coordinates.
    outlines = [np.round(shapely.get_coordinates(ring) - 0.5).astype(np.int32) for ring in rings]
    mask = np.zeros(size[::-1], np.uint8)
    cv2.fillPoly(mask, outlines, (1,))
    return mask


def is_made_unreadable(polygons: Sequence[Points], covers: Sequence[Cover]) -> list[bool]:
    """For each text line, whether the covers make it unreadable, wholly or in part."""
    outlines = to_shapely(polygons)
    lines = shapely.buffer(outlines, -PADDING * _thickness(outlines))
    lost = shapely.area(
        shapely.intersection(lines, shapely.union_all(to_shapely([c.points for c in covers])))
    )
    enough = np.minimum(CHARACTER_SHARE * _thickness(lines) ** 2, LINE_SHARE * shapely.area(lines))
    return [bool(each) for each in (lost > 0) & (lost >= enough)]


def _thickness(lines: NDArray[np.object_]) -> NDArray[np.float64]:
    """The shorter side of the rectangle with the same area and perimeter, which suits curved lines too."""
    half = shapely.length(lines) / 2
    return np.asarray(half - np.sqrt(np.maximum(half**2 - 4 * shapely.area(lines), 0))) / 2


def _blur(pixels: Pixels, points: Points) -> None:
    size = pixels.shape[1::-1]
    left, top = np.clip(np.floor(np.min(points, axis=0)), 0, size).astype(int)
    right, bottom = np.clip(np.ceil(np.max(points, axis=0)), 0, size).astype(int)
    part = pixels[top:bottom, left:right]
    if not part.size:
        return
    means = cv2.resize(part, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    colours = (np.round(means / COLOUR_STEP) * COLOUR_STEP).clip(0, 255)
    patch = cv2.resize(colours.astype(np.uint8), part.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    shape = to_shapely([points])[0]
    if shape.covers(shapely.box(left, top, right, bottom)):
        part[:] = patch
        return
    shapely.prepare(shape)
    rows, columns = np.ogrid[top:bottom, left:right]
    inside = shapely.intersects_xy(shape, columns + 0.5, rows + 0.5)
    part[inside] = patch[inside]
