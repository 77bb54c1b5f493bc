"""Grey pictures with number plates, signs, and the red squares that the toy face model takes for faces."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.regions import as_points

BLUE, GREEN, YELLOW, WHITE = "#1440c0", "#8fdc9a", "#e8b820", "#f4f4f4"


def rectangle(left, top, right, bottom):
    return as_points([(left, top), (right, top), (right, bottom), (left, bottom)])


class Street:
    def __init__(self, width=640, height=480):
        self.image = Image.new("RGB", (width, height), "#606468")

    @property
    def pixels(self):
        return np.asarray(self.image)

    def face(self, x, y, size=64):
        self.image.paste("#ff0000", (x, y, x + size, y + size))
        return rectangle(x, y, x + size, y + size)

    def plate(self, text, x, y, ground=BLUE, width=176):
        """In a plate's narrow characters and proportions. A line break makes it a two-row plate."""
        *upper, lower = text.split("\n")
        plate = Image.new("RGB", (440, 220 if upper else 140), ground)
        rows = (
            [(upper[0], (110, 15, 330, 75)), (lower, (28, 90, 412, 200))]
            if upper
            else [(lower, (16, 25, 424, 115))]
        )
        for row, (left, top, right, bottom) in rows:
            ink = Image.new("L", (1200, 160))
            ImageDraw.Draw(ink).text((10, 0), row, 255, ImageFont.truetype(fonts.SANS, 90), stroke_width=1)
            ink = ink.crop(ink.getbbox()).resize((right - left, bottom - top))
            plate.paste("white" if ground == BLUE else "black", (left, top), ink)
        plate = plate.resize((width, width * plate.height // plate.width))
        self.image.paste(plate, (x, y))
        return rectangle(x, y, x + plate.width, y + plate.height)
