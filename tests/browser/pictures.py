"""Pictures whose every pixel the tests know."""

import base64
import io

import numpy as np
from PIL import Image

from mlcore.regions import Region, as_points

RED, GREEN, BLUE, YELLOW = (220, 30, 30), (30, 170, 60), (30, 60, 220), (240, 220, 40)


def blank(width=800, height=600):
    return np.full((height, width, 3), 200, dtype=np.uint8)


def box(x, y, width, height):
    return as_points([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def line(x, y, text, width=160, height=40):
    return Region(box(x, y, width, height), text)


def flag():
    """Stands for a line of text: red, green, blue and yellow, clockwise from its top left."""
    return np.array([[RED, GREEN], [YELLOW, BLUE]], dtype=np.uint8).repeat(20, axis=0).repeat(60, axis=1)


def crop_of(person, number):
    url = person.page.locator(".line canvas.crop").nth(number - 1).evaluate("canvas => canvas.toDataURL()")
    return decoded(url)


def decoded(url):
    """The pixels of a data URL."""
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"))


def colours_at(pixels, *places):
    """The nearest of the four colours at each (share of the width, share of the height)."""
    height, width = pixels.shape[:2]
    seen = [pixels[int(y * height), int(x * width)].astype(int) for x, y in places]
    return [min((RED, GREEN, BLUE, YELLOW), key=lambda colour: abs(pixel - colour).sum()) for pixel in seen]


def is_upright_flag(pixels):
    return colours_at(pixels, (0.3, 0.3), (0.7, 0.3), (0.7, 0.7), (0.3, 0.7)) == [RED, GREEN, BLUE, YELLOW]


def near(points, expected, pixels=1.5):
    return np.shape(points) == np.shape(expected) and np.abs(np.subtract(points, expected)).max() <= pixels
