"""From a crop, a sketch or a font to ink: one character, light on dark, at a standard place and size."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from mlcore import photos
from mlcore.photos import Pixels
from mlcore.regions import Points

Ink = NDArray[np.uint8]
"""SIDE x SIDE, with 255 for ink."""
Plane = NDArray[np.float32]

SIDE = 64
SPREAD = 13.5
"""The standard deviation of a square character's contour, in pixels of ink."""
KEPT_ASPECT = 0.4
"""A character keeps this power of its proportions: signs stretch them, but 一 must stay flat."""
WORK_SIDE = 80
MIN_CONTRAST = 12
"""Of 255, between ink and ground."""
MIN_SHARPNESS = 0.15
"""Of that contrast, what an edge must gain in two pixels. Uneven light has no edges."""
MIN_COHERENCE = 0.35
FONT_SIZE = 64
SLANTS = ((0.2, 0), (-0.15, 0), (0, 0.15), (0, -0.15))
TURN_DEGREES = 15
_SQUARE = np.ones((3, 3), np.uint8)


def normalised(plane: Ink) -> Ink | None:
    """By the moments of its edges, which hardly depend on the strokes' weight. None if it is blank."""
    padded = cv2.copyMakeBorder(plane, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=0)
    moments = cv2.moments(cv2.morphologyEx(padded, cv2.MORPH_GRADIENT, _SQUARE))
    if not (mass := moments["m00"]):
        return None
    centre = np.array([moments["m10"], moments["m01"]]) / mass
    spreads = np.sqrt(np.array([moments["mu20"], moments["mu02"]]) / mass)
    scales = SPREAD / spreads * (spreads / spreads.max()) ** KEPT_ASPECT
    move = np.column_stack([np.diag(scales), (SIDE - 1) / 2 - scales * centre])
    moved = np.asarray(cv2.warpAffine(padded, move, (SIDE, SIDE)), np.uint8)
    return moved if moved.max() > 128 else None


def packed(ink: Ink) -> NDArray[np.uint8]:
    """One bit a pixel. The level is low, so that hairlines stay."""
    return np.packbits(ink > 0.35 * 255)


def unpacked(bits: NDArray[np.uint8]) -> Ink:
    return np.unpackbits(bits).reshape(SIDE, SIDE) * np.uint8(255)


def face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


def drawn(font: ImageFont.FreeTypeFont, character: str) -> Ink | None:
    try:
        left, top, right, bottom = font.getbbox(character)
        if not 0 < (right - left) * (bottom - top) <= (4 * FONT_SIZE) ** 2:
            return None
        mask = font.getmask(character, "L")
    except OSError:
        return None
    return normalised(np.array(mask, np.uint8).reshape(mask.size[::-1]))


def sketched(strokes: Sequence[Points]) -> Pixels:
    """Strokes on any scale as a crop, with a pen as wide as a plain font's."""
    page = np.full((2 * WORK_SIDE + 40, 2 * WORK_SIDE + 40, 3), 255, np.uint8)
    every = np.concatenate(strokes)
    if extent := np.ptp(every, axis=0).max():
        middle = (every.min(axis=0) + every.max(axis=0)) / 2
        # A dot is a line from a point to itself.
        paths = [
            (np.array([*each, each[-1]]) - middle) / extent * 2 * WORK_SIDE + len(page) / 2
            for each in strokes
        ]
        cv2.polylines(
            page, [path.astype(np.int32) for path in paths], False, (0, 0, 0), WORK_SIDE // 7, cv2.LINE_AA
        )
    return page


def separations(pixels: Pixels) -> list[Ink]:
    """The ways in which a crop may part into ink and ground. Which is right shows only in the matching."""
    height, width = (pixels := _trimmed(pixels)).shape[:2]
    scale = WORK_SIDE / (width * height) ** 0.5
    size = [min(max(round(side * scale), 8), 3 * WORK_SIDE) for side in (width, height)]
    if _is_noise(photos.resized(pixels, min(size[0], width), min(size[1], height))):
        return []
    found = (normalised(plane) for plane in _planes(photos.resized(pixels, *size)))
    return [ink for ink in found if ink is not None]


def variants(ink: Ink) -> list[Ink]:
    """As it would be if it were not in italics, not seen from the side, or not so bold."""
    slants = [np.array([[1, across], [down, 1]]) for across, down in SLANTS]
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    thinner = (normalised(np.asarray(cv2.erode(ink, cross, iterations=times), np.uint8)) for times in (1, 2))
    return [each for each in (*(_mapped(ink, slant) for slant in slants), *thinner) if each is not None]


def turns(ink: Ink) -> list[Ink]:
    rotations = (
        cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] for degrees in range(0, 360, TURN_DEGREES)
    )
    return [each for each in (_mapped(ink, rotation) for rotation in rotations) if each is not None]


def _mapped(ink: Ink, matrix: NDArray[Any]) -> Ink | None:
    move = np.column_stack([matrix, SIDE - matrix @ [SIDE / 2, SIDE / 2]])
    return normalised(np.asarray(cv2.warpAffine(ink, move, (2 * SIDE, 2 * SIDE)), np.uint8))


def _trimmed(pixels: Pixels) -> Pixels:
    """Without a wide margin of plain ground, which would leave too few pixels for the character."""
    size = np.array(pixels.shape[1::-1])
    small = photos.resized(pixels, *np.minimum(size, 2 * WORK_SIDE).tolist())
    steps = cv2.morphologyEx(cv2.GaussianBlur(small, (0, 0), 1), cv2.MORPH_GRADIENT, _SQUARE).max(axis=2)
    box = cv2.boundingRect((steps >= 0.25 * steps.max()).astype(np.uint8))
    corner, extent = np.reshape(box, (2, 2)) * size / small.shape[1::-1]
    if (extent > 0.6 * size).any():
        return pixels
    margin = 0.15 * extent.max() + 1
    (left, top), (right, bottom) = np.maximum([corner - margin, corner + extent + margin], 0).astype(int)
    return pixels[top:bottom, left:right]


def _is_noise(pixels: Pixels) -> bool:
    """Whether a pixel says next to nothing about its neighbours, as it would along any stroke."""
    centred = pixels - pixels.mean(axis=(0, 1))
    alike = max((centred[1:] * centred[:-1]).sum(), (centred[:, 1:] * centred[:, :-1]).sum())
    return bool(alike <= MIN_COHERENCE * (centred**2).sum())


def _planes(pixels: Pixels) -> Iterator[Ink]:
    """Along the main axes of its colours, either end may be the ink, or only the far part of that end."""
    # Sharpening keeps the gaps between the strokes of a dense character open.
    sharper = cv2.addWeighted(pixels, 1.8, cv2.GaussianBlur(pixels, (0, 0), 2), -0.8, 0)
    lab = cv2.cvtColor(cv2.GaussianBlur(sharper, (0, 0), 0.7), cv2.COLOR_RGB2LAB).astype(np.float32)
    # Without its lightness, a letter stands out from its own shadow.
    for colours, count in ((lab, 2), (lab[..., 1:], 1)):
        _variances, axes = np.linalg.eigh(np.cov(colours.reshape(-1, colours.shape[2]).T))
        for along in (colours @ axis.astype(np.float32) for axis in axes.T[-count:]):
            for shade in (along, -along) if np.ptp(along) > MIN_CONTRAST else ():
                for level in (cut := _otsu(shade), _otsu(shade[shade >= cut])):
                    if (plane := _above(shade, level)) is not None:
                        yield plane


def _otsu(values: Plane) -> float:
    low, span = values.min(), max(float(np.ptp(values)), 1e-3)
    level, _mask = cv2.threshold(((values - low) * (255 / span)).astype(np.uint8), 0, 255, cv2.THRESH_OTSU)
    return float(low + (level + 0.5) * span / 255)


def _above(shade: Plane, level: float) -> Ink | None:
    """With soft edges, and without specks or the parts of its neighbours that reach into the crop."""
    mask = shade > level
    rim = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    if not 0.02 < mask.mean() < 0.8 or rim.mean() > 0.75:
        return None
    if (contrast := shade[mask].mean() - shade[~mask].mean()) < MIN_CONTRAST:
        return None
    steps = cv2.morphologyEx(shade, cv2.MORPH_GRADIENT, _SQUARE)
    edge = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_GRADIENT, _SQUARE) > 0
    if steps[edge].mean() < MIN_SHARPNESS * contrast:
        return None
    _count, parts, boxes, _centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    size = np.array(mask.shape[::-1])
    first, last = boxes[:, :2] / size, (boxes[:, :2] + boxes[:, 2:4]) / size
    marginal = ((first == 0) & (last < 0.15) | (last == 1) & (first > 0.85)).any(axis=1)
    kept = ~marginal & (boxes[:, 4] > 0.003 * mask.sum())
    kept[0] = False
    near = cv2.dilate(kept[parts].astype(np.uint8), _SQUARE)
    soft = np.clip(0.5 + 2 * (shade - level) / contrast, 0, 1)
    return np.asarray(255 * soft * near, np.uint8)
