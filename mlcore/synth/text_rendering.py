"""Rendering a line of text as a mask and its polygon: horizontal, vertical or along an arc."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from threading import Lock

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.crops import Path as Outline
from mlcore.crops import is_wide

Mask = NDArray[np.uint8]

MARGIN = 0.07
"""A polygon lies this share of the characters' size outside their ink."""
WEIGHTS = (0.0, 0.012, 0.025)
"""Strokes are thickened by one of these shares of the size, which makes three faces of each font."""
ARC_POINTS = 6

_FREETYPE = Lock()


@dataclass(frozen=True, slots=True)
class RenderedText:
    ink: Mask
    outline: Outline
    """In the mask's pixels, clockwise from the text's top left."""


def choose_font(text: str, faces: Sequence[Path], rng: Random) -> tuple[str, Path]:
    """Choose a font that has most of the text's words, and return those words and the font."""

    def drawable(face: Path) -> str:
        return " ".join(filter(fonts.characters(face).issuperset, text.split()))

    face = max(faces, key=lambda face: (len(drawable(face)), rng.random()))
    return drawable(face), face


def render_line(text: str, size: float, font: Path, rng: Random, *, downwards: bool) -> RenderedText:
    """Render a line whose characters are `size` pixels high."""
    drawn, weight = 48 if size <= 48 else 128, rng.choice(WEIGHTS)
    # Characters are rendered one by one and cached, except in scripts where they shape their neighbours.
    pieces = text if all(each.isascii() or is_wide(each) for each in text) else [text]
    cells = [_render_cell(piece, font, drawn, weight) for piece in pieces]
    spacing = round(drawn * rng.uniform(0, 0.2))
    if downwards:
        ink = np.vstack([_squared(cell, drawn, spacing) for cell in cells])
    else:
        gap = np.zeros((len(cells[0]), spacing if any(map(is_wide, text)) else spacing // 3), np.uint8)
        ink = np.hstack([part for cell in cells for part in (cell, gap)])
    left, top, width, height = cv2.boundingRect(ink) if ink.any() else (0, 0, 1, 1)
    margin = round(MARGIN * drawn)
    ink = np.pad(ink[top : top + height, left : left + width], margin)
    shape = np.array(ink.shape[::-1]) * size / drawn * (rng.uniform(0.85, 1.15), 1)
    width, height = np.maximum(shape.round().astype(int), 2).tolist()
    ink = np.asarray(cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    return RenderedText(ink, np.array([(0, 0), (width, 0), (width, height), (0, height)], float))


def bend_along_arc(level: RenderedText, angle: float) -> RenderedText:
    """Bend a line along an arc of `angle` radians, whose middle is highest if that is positive."""
    height, width = level.ink.shape
    radius = width / angle
    turns = np.linspace(-angle / 2, angle / 2, ARC_POINTS)
    top, bottom = (
        np.column_stack([reach * np.sin(turns), -reach * np.cos(turns)])
        for reach in (radius + height / 2, radius - height / 2)
    )
    outline = np.concatenate([top, bottom[::-1]])
    corner = outline.min(axis=0) - 2
    columns, rows = (np.ptp(outline, axis=0) + 4).astype(int)
    xs, ys = np.meshgrid(np.arange(columns) + corner[0] + 0.5, np.arange(rows) + corner[1] + 0.5)
    along = np.arctan2(xs / radius, -ys / radius) * radius + width / 2 - 0.5
    down = radius - np.sign(radius) * np.hypot(xs, ys) + height / 2 - 0.5
    ink = cv2.remap(level.ink, along.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)
    return RenderedText(np.asarray(ink, np.uint8), outline - corner)


def _squared(cell: Mask, size: int, spacing: int) -> Mask:
    """Crop an ideograph's cell to a square, without the room for ascenders and descenders."""
    square = cv2.resize(cell[size // 4 : size // 4 + round(1.08 * size)], (size, size))
    return np.asarray(cv2.copyMakeBorder(square, 0, spacing, 0, 0, cv2.BORDER_CONSTANT), np.uint8)


@lru_cache(16384)
def _render_cell(piece: str, path: Path, size: int, weight: float) -> Mask:
    with _FREETYPE:
        font = _font(path, size)
        cell = Image.new("L", (round(font.getlength(piece) + 2 * weight * size) + 1, round(1.6 * size)))
        place = (weight * size, 1.17 * size)
        ImageDraw.Draw(cell).text(place, piece, 255, font, "ls", stroke_width=weight * size)
    return np.asarray(cell)


@lru_cache(256)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)
