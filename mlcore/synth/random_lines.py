"""Single lines of random characters, warped and smudged until some are hard to read, as on real signs."""

import string
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from mlcore import fonts
from mlcore.photos import Pixels
from mlcore.regions import Points
from mlcore.synth import backgrounds, text_rendering
from mlcore.synth.text_rendering import Mask

SIZE, MARGIN = 40, 13
"""The characters' height, and the room around the line, in pixels."""


def _characters_of(encoding: str, rows: range) -> str:
    codes = (bytes((row, cell)) for row in rows for cell in range(0xA1, 0xFF))
    return b"".join(codes).decode(encoding, "ignore")


SIMPLIFIED, TRADITIONAL = (
    _characters_of("gb2312", range(0xB0, 0xD7)),
    _characters_of("big5", range(0xA4, 0xC6)),
)
"""Frequent characters, from the first levels of GB 2312 and Big5."""
SCRIPTS = {(SIMPLIFIED, 5): 0.65, (TRADITIONAL, 5): 0.2, (string.ascii_letters + string.digits, 8): 0.15}
"""The share of lines for each set of characters, with the length of its lines."""


def generate(rng: Random, favoured: Sequence[str] = ()) -> tuple[Pixels, Points]:
    """Return a picture of one line, and its box. A Chinese line gets two of the favoured characters."""
    [(characters, length)] = rng.choices(list(SCRIPTS), list(SCRIPTS.values()))
    chosen, font = rng.choices(characters, k=length), rng.choice(fonts.BUNDLED)
    if favoured and not characters.isascii():
        for place in rng.sample(range(length), 2):
            chosen[place] = rng.choice(favoured)
    text = "".join(chosen)
    ink = np.pad(text_rendering.render_line(text, SIZE, font, rng, downwards=False).ink, MARGIN)
    noise = np.random.default_rng(rng.getrandbits(32))
    colours = np.linspace(*backgrounds.contrasting_colours(rng), 256)
    pixels = colours[_worn(ink, noise)] + noise.normal(0, 5, (*ink.shape, 1))
    right, bottom = ink.shape[1] - MARGIN, ink.shape[0] - MARGIN
    box = (MARGIN, MARGIN), (right, MARGIN), (right, bottom), (MARGIN, bottom)
    return pixels.clip(0, 255).astype(np.uint8), box


def _worn(ink: Mask, noise: np.random.Generator) -> Mask:
    """Bend, slant, blur and thicken the strokes."""
    height, width = ink.shape
    bends = noise.normal(0, noise.uniform(0, 2), (height // 10, width // 10, 2)).astype(np.float32)
    ys, xs = np.indices(ink.shape, np.float32) + np.moveaxis(cv2.resize(bends, (width, height)), 2, 0)
    xs += noise.normal(0, 0.15) * (ys - height / 2)
    blurred = cv2.GaussianBlur(cv2.remap(ink, xs, ys, cv2.INTER_LINEAR), (0, 0), noise.uniform(0.4, 1.8))
    return np.asarray((blurred * noise.uniform(1, 2.5)).clip(0, 255), np.uint8)
