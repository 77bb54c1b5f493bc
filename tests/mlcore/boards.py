"""Plain pictures with text exactly where a test wants it."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.regions import Region, as_points


class Board:
    def __init__(self, size=(640, 480)):
        self._image = Image.new("RGB", size, "#f4efe4")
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

    def write_arc(self, text, x, y, radius, size=48):
        """Around a centre, as over an arch; with a negative radius, as along the bottom of a seal."""
        font, step = ImageFont.truetype(fonts.SANS, size), 1.05 * size / radius
        for place, character in enumerate(text):
            angle = step * (place - (len(text) - 1) / 2)
            cell = Image.new("L", (2 * size, 2 * size))
            ImageDraw.Draw(cell).text((size, size), character, 255, font, "mm", stroke_width=1)
            corner = round(x + radius * np.sin(angle)) - size, round(y - radius * np.cos(angle)) - size
            self._image.paste("#7a1410", corner, cell.rotate(-np.degrees(angle), Image.BICUBIC))
        angles = step * len(text) * np.linspace(-0.5, 0.5, 8)
        spokes = np.column_stack([np.sin(angles), -np.cos(angles)])
        top, bottom = ((x, y) + (radius + side * 0.55 * size) * spokes for side in (1, -1))
        return Region(as_points([*top, *bottom[::-1]]), text)


def smudged_signs(text):
    """Boards with this text, and with more and more of its second character painted over."""
    board = Board()
    board.write(text, 100, 100)
    for width in range(14, 44, 5):
        pixels = board.pixels.copy()
        pixels[105:170, 150 : 150 + width] = (122, 20, 16)
        yield pixels
