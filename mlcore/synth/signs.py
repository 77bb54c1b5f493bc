"""Shop fronts, drawn flat and then seen from the street."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.photos import Pixels
from mlcore.regions import Keyword, Region, as_points
from mlcore.synth import wording

Box = tuple[float, float, float, float]

WIDTH, HEIGHT = 960, 720
BOARDS = (
    ("#b3261e", "#ffe9a8"),
    ("#14507a", "#ffffff"),
    ("#1d6b45", "#fdf6d8"),
    ("#f2c230", "#7a1410"),
    ("#2b2523", "#eec56a"),
    ("#f4efe4", "#a31d18"),
    ("#e2681c", "#ffffff"),
)
WALLS = ("#c9bba5", "#a9a9a4", "#b5836b", "#d8d2c4", "#8f9aa0")


@dataclass(frozen=True, slots=True)
class Sign:
    """A picture and all its lines, the shop's name first."""

    pixels: Pixels
    lines: tuple[Region, ...]

    @property
    def keyword(self) -> Keyword:
        return Keyword(self.lines[0].text)


def generate(seed: int) -> Sign:
    """The same sign for the same seed."""
    rng = random.Random(seed)
    canvas = Image.new("RGB", (WIDTH, HEIGHT), rng.choice(WALLS))
    draw = ImageDraw.Draw(canvas)
    _draw_building(draw, rng)

    left, right = rng.randint(70, 150), rng.randint(700, 770)
    top, depth = rng.randint(70, 130), rng.randint(170, 210)
    board, ink = rng.choice(BOARDS)
    draw.rectangle((left, top, right, top + depth), fill=board, outline=ink, width=3)
    split = top + depth * 0.68
    lines = [
        _write(draw, rng, wording.shop_name(rng), (left + 30, top + 16, right - 30, split), ink),
        _write(
            draw, rng, wording.small_print(rng), (left + 60, split + 8, right - 60, top + depth - 18), ink
        ),
    ]
    if rng.random() < 0.7:
        board, ink = rng.choice(BOARDS)
        x, y = right + rng.randint(30, 50), rng.randint(170, 260)
        draw.rectangle((x, y, x + 76, y + 330), fill=board)
        lines.append(_write(draw, rng, wording.notice(rng), (x + 8, y + 12, x + 68, y + 318), ink))
    for column in rng.sample(range(3), rng.randint(1, 3)):
        board, ink = rng.choice(BOARDS)
        x, y = 120 + column * 205 + rng.randint(0, 15), rng.randint(410, 540)
        draw.rounded_rectangle((x, y, x + 175, y + 58), 6, fill=board)
        lines.append(_write(draw, rng, wording.small_print(rng), (x + 10, y + 10, x + 165, y + 48), ink))
    return _photograph(np.asarray(canvas), lines, rng)


def _draw_building(draw: ImageDraw.ImageDraw, rng: random.Random) -> None:
    for y in range(0, HEIGHT, 30):
        draw.line((0, y, WIDTH, y), fill="#7d766c")
        for x in range(y // 30 % 2 * 45, WIDTH, 90):
            draw.line((x, y, x, y + 30), fill="#7d766c")
    for column in range(3):
        x, shade = 105 + column * 205, rng.randint(35, 80)
        glass = (shade, shade + 14, shade + 22)
        draw.rectangle((x, 370, x + 205, 665), fill=glass, outline="#d9d9d6", width=7)
    draw.rectangle((0, 665, WIDTH, HEIGHT), fill="#6f6f6d")


def _write(draw: ImageDraw.ImageDraw, rng: random.Random, text: str, space: Box, ink: str) -> Region:
    """Centre the text in the space, as large as fits: downwards if the space is tall."""
    left, top, right, bottom = space
    width, height = right - left, bottom - top
    path = rng.choice((fonts.SANS, fonts.SERIF))
    vertical = height > width
    fitting = min(width, height / len(text) / 1.2) if vertical else min(height, width / _em_width(path, text))
    size = int(fitting * rng.uniform(0.78, 0.95))
    font, stroke = _font(path, size), size // 40
    centre_x, centre_y = (left + right) / 2, (top + bottom) / 2
    pieces = list(text) if vertical else [text]
    boxes = []
    for index, piece in enumerate(pieces):
        place = (centre_x, centre_y + (index - (len(pieces) - 1) / 2) * size * 1.15)
        draw.text(place, piece, ink, font, "mm", stroke_width=stroke)
        boxes.append(draw.textbbox(place, piece, font, "mm", stroke_width=stroke))
    x0, y0 = np.min(boxes, axis=0)[:2] - size * 0.06
    x1, y1 = np.max(boxes, axis=0)[2:] + size * 0.06
    return Region(as_points([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]), text)


def _photograph(flat: Pixels, lines: list[Region], rng: random.Random) -> Sign:
    """Add perspective, uneven light and a little blur."""
    corners = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], dtype=np.float32)
    moved = corners + np.array([[rng.uniform(-45, 45) for _ in range(2)] for _ in range(4)], dtype=np.float32)
    view = cv2.getPerspectiveTransform(corners, moved)
    seen = cv2.warpPerspective(flat, view, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    patches = np.random.default_rng(rng.getrandbits(32)).integers(185, 256, (3, 4), dtype=np.uint8)
    light = cv2.cvtColor(cv2.resize(patches, (WIDTH, HEIGHT)), cv2.COLOR_GRAY2RGB)
    pixels = cv2.GaussianBlur(cv2.multiply(seen, light, scale=1 / 240), (3, 3), rng.uniform(0.4, 0.9))
    return Sign(
        np.asarray(pixels, dtype=np.uint8),
        tuple(
            Region(as_points(cv2.perspectiveTransform(np.array([line.points]), view)[0]), line.text)
            for line in lines
        ),
    )


def _em_width(path: Path, text: str) -> float:
    return _font(path, 100).getlength(text) / 100


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)
