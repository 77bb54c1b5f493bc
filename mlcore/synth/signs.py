"""Generating labelled pictures of shop fronts."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import cv2
import numpy as np

from mlcore import crops, fonts
from mlcore.geometry import clamped
from mlcore.photos import Pixels
from mlcore.regions import Keyword, Region, as_points
from mlcore.synth import backgrounds, text_rendering
from mlcore.synth.text_rendering import RenderedText
from mlcore.synth.text_sources import ShopTexts, TextSource

NAME_SIZE, PRINT_SIZE = (0.11, 0.17), (0.06, 0.095)
"""The size of characters, in shares of the picture's height."""
BORDER = 0.08
TRIES = 12


@dataclass(frozen=True, slots=True)
class Style:
    width: int = 960
    height: int = 720
    wording: TextSource = field(default_factory=ShopTexts)
    faces: tuple[Path, ...] = fonts.BUNDLED
    vertical: float = 0.2
    curved: float = 0.1
    """The shares of vertical and of curved lines, among those other than the shop's name."""


DEMO = Style()


@dataclass(frozen=True, slots=True)
class Sign:
    """A picture and all its lines, the shop's name first."""

    pixels: Pixels
    lines: tuple[Region, ...]

    @property
    def keyword(self) -> Keyword:
        return Keyword(self.lines[0].text)


def generate(seed: int, style: Style = DEMO) -> Sign:
    """Generate a shop front. The same seed gives the same one."""
    rng = Random(seed)
    front = _ShopFront(style, rng)
    front.place_line(style.wording.name(rng), NAME_SIZE, reach=0.4)
    for _ in range(rng.randint(3, 5)):
        kind = rng.random()
        if kind < style.vertical:
            text = style.wording.notice(rng)
            front.place_line(text, PRINT_SIZE, downwards=all(map(crops.is_wide, text)))
        elif kind < style.vertical + style.curved:
            front.place_line(
                style.wording.notice(rng), PRINT_SIZE, arc=rng.choice((-1, 1)) * rng.uniform(0.5, 1.2)
            )
        else:
            front.place_line(style.wording.small_print(rng), PRINT_SIZE)
    pixels, view = backgrounds.simulate_camera(front.canvas, rng)
    lines = [
        Region(
            clamped(as_points(cv2.perspectiveTransform(outline[None], view)[0]), *pixels.shape[1::-1]), text
        )
        for text, outline in front.lines
    ]
    return Sign(pixels, tuple(lines))


class _ShopFront:
    """A wall, on which boards are hung where there is room."""

    def __init__(self, style: Style, rng: Random) -> None:
        self.canvas = backgrounds.render_wall(style.width, style.height, rng)
        self.lines: list[tuple[str, crops.Path]] = []
        self._style, self._rng = style, rng
        self._boards: list[tuple[int, int, int, int]] = []

    def place_line(
        self,
        text: str,
        sizes: tuple[float, float],
        *,
        reach: float = 1,
        downwards: bool = False,
        arc: float = 0,
    ) -> None:
        """Render a line on a board at a free place, if there is one, within the top `reach` of the height."""
        style, rng = self._style, self._rng
        text, face = text_rendering.choose_font(text, style.faces, rng)
        if not text:
            return
        border = round(BORDER * style.height)
        room = (style.height if downwards else style.width) - 2 * border
        size = min(style.height * rng.uniform(*sizes), room / (1.35 * crops.natural_aspect(text)))
        line = text_rendering.render_line(text, size, face, rng, downwards=downwards)
        if line.ink.shape[1] > style.width - 2 * border:
            size *= 0.7 * (style.width - 2 * border) / line.ink.shape[1]
            line = text_rendering.render_line(text, size, face, rng, downwards=downwards)
        if arc and line.ink.shape[1] > 2.5 * line.ink.shape[0]:
            line = text_rendering.bend_along_arc(line, arc)
        height, width = line.ink.shape
        spare_x, spare_y = style.width - 2 * border - width, style.height - 2 * border - height
        for _ in range(TRIES if min(spare_x, spare_y) >= 0 else 0):
            x, y = border + rng.randint(0, spare_x), border + rng.randint(0, round(reach * spare_y))
            rim_x, rim_y = (round(size * rng.uniform(0.1, most)) for most in (0.7, 0.35))
            board = (x - rim_x, y - rim_y, x + width + rim_x, y + height + rim_y)
            if not any(_overlap(board, other) for other in self._boards):
                self._paint(line, x, y, board)
                self.lines.append((text, line.outline + np.array([x, y])))
                return

    def _paint(self, line: RenderedText, x: int, y: int, board: tuple[int, int, int, int]) -> None:
        background, ink = backgrounds.contrasting_colours(self._rng)
        self._boards.append(board)
        cv2.rectangle(self.canvas, board[:2], board[2:], background, cv2.FILLED)
        if self._rng.random() < 0.3:
            cv2.rectangle(self.canvas, board[:2], board[2:], ink, max(self._style.height // 300, 1))
        blends = np.linspace(background, ink, 256).astype(np.uint8)
        self.canvas[y : y + line.ink.shape[0], x : x + line.ink.shape[1]] = blends.take(line.ink, axis=0)


def _overlap(first: tuple[int, int, int, int], second: tuple[int, int, int, int]) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]
