"""Ink: one character, light on dark, at a standard place and size."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from mlcore.photos import Pixels
from mlcore.regions import Points

Ink = NDArray[np.uint8]
"""SIDE x SIDE, with 255 for ink."""
Plane = NDArray[np.float32]

SIDE = 64
SPREAD = 13.5
"""The standard deviation of a square character's contour, in pixels of ink."""
KEPT_ASPECT = 0.4
"""Normalising keeps this power of a character's aspect ratio: signs stretch glyphs, but 一 must stay flat."""
WORK_SIDE = 80
FONT_SIZE = 64
SLANTS = ((0.2, 0), (-0.15, 0), (0, 0.15), (0, -0.15))
TURN_DEGREES = 15
SQUARE = np.ones((3, 3), np.uint8)


def normalised(plane: Ink) -> Ink | None:
    """Centre and scale a glyph by the moments of its edges, which ignore stroke weight.

    None if it is blank.
    """
    padded = cv2.copyMakeBorder(plane, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=0)
    moments = cv2.moments(cv2.morphologyEx(padded, cv2.MORPH_GRADIENT, SQUARE))
    if not (mass := moments["m00"]):
        return None
    centre = np.array([moments["m10"], moments["m01"]]) / mass
    spreads = np.sqrt(np.array([moments["mu20"], moments["mu02"]]) / mass)
    scales = SPREAD / spreads * (spreads / spreads.max()) ** KEPT_ASPECT
    move = np.column_stack([np.diag(scales), (SIDE - 1) / 2 - scales * centre])
    moved = np.asarray(cv2.warpAffine(padded, move, (SIDE, SIDE)), np.uint8)
    return moved if moved.max() > 128 else None


def packed(ink: Ink) -> NDArray[np.uint8]:
    """Pack a glyph into one bit per pixel. The threshold is low, so that hairlines stay."""
    return np.packbits(ink > 0.35 * 255)


def unpacked(bits: NDArray[np.uint8]) -> Ink:
    return np.unpackbits(bits).reshape(SIDE, SIDE) * np.uint8(255)


def load_font(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


def render_glyph(font: ImageFont.FreeTypeFont, character: str) -> Ink | None:
    try:
        left, top, right, bottom = font.getbbox(character)
        if not 0 < (right - left) * (bottom - top) <= (4 * FONT_SIZE) ** 2:
            return None
        mask = font.getmask(character, "L")
    except OSError:
        return None
    return normalised(np.array(mask, np.uint8).reshape(mask.size[::-1]))


def render_strokes(strokes: Sequence[Points]) -> Pixels:
    """Render hand-drawn strokes of any scale as a crop, with the stroke width of a regular font."""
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


def variants(ink: Ink) -> list[Ink]:
    """Return sheared and thinned variants of a glyph, which undo italics, perspective and bold weight."""
    slants = [np.array([[1, across], [down, 1]]) for across, down in SLANTS]
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    thinner = (normalised(np.asarray(cv2.erode(ink, cross, iterations=times), np.uint8)) for times in (1, 2))
    return [each for each in (*(_transform(ink, slant) for slant in slants), *thinner) if each is not None]


def embolden(ink: Ink, pixels: int) -> Ink | None:
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * pixels + 1, 2 * pixels + 1))
    return normalised(np.asarray(cv2.dilate(ink, pen), np.uint8))


def rotated_variants(ink: Ink) -> list[Ink]:
    rotations = (
        cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] for degrees in range(0, 360, TURN_DEGREES)
    )
    return [each for each in (_transform(ink, rotation) for rotation in rotations) if each is not None]


def _transform(ink: Ink, matrix: NDArray[Any]) -> Ink | None:
    move = np.column_stack([matrix, SIDE - matrix @ [SIDE / 2, SIDE / 2]])
    return normalised(np.asarray(cv2.warpAffine(ink, move, (2 * SIDE, 2 * SIDE)), np.uint8))
