"""Plain pictures with text exactly where a test wants it."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.regions import Region, as_points


class Board:
    def __init__(self):
        self._image = Image.new("RGB", (640, 480), "#f4efe4")
        self._draw = ImageDraw.Draw(self._image)

    @property
    def pixels(self):
        return np.asarray(self._image)

    def write(self, text, x, y, size=48):
        font = ImageFont.truetype(fonts.SANS, size)
        self._draw.text((x, y), text, "#7a1410", font, stroke_width=1)
        left, top, right, bottom = np.add(self._draw.textbbox((x, y), text, font), (-3, -3, 3, 3))
        return Region(as_points([(left, top), (right, top), (right, bottom), (left, bottom)]), text)

    def write_column(self, text, x, y, size=48):
        cells = [self.write(character, x, y + 1.1 * size * row, size) for row, character in enumerate(text)]
        return Region(cells[0].points[:2] + cells[-1].points[2:], text)
