"""Lines without a label, on which the model is held to what it read before training."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from mlcore import crops, fonts
from mlcore.networks.trainable import LineCrop
from mlcore.regions import as_points
from mlcore.synth import backgrounds, text_rendering

NO_SPAN = (0.0, 0.0)
SIZE = 40
LATIN_SHARE = 0.15


def _decoded(encoding: str, leads: range, trails: range) -> str:
    return b"".join(bytes((lead, trail)) for lead in leads for trail in trails).decode(encoding, "ignore")


SIMPLIFIED = _decoded("gb2312", range(0xB0, 0xD7), range(0xA1, 0xFF))
TRADITIONAL = _decoded("big5", range(0xA4, 0xC6), range(0xA1, 0xFF))
"""Frequent characters, from the first levels of GB 2312 and Big5."""
LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"


def mirrored(line: LineCrop) -> LineCrop:
    """Mirror a real line. That gives characters in real lettering that are none of the keywords'."""
    return replace(
        line, track=as_points(np.concatenate(crops.edges(line.track)[::-1])), text="", span=NO_SPAN
    )


def generated_line(rng: Random) -> LineCrop:
    """Render random characters, warped and smudged until some are hard to read, as on real signs."""
    if rng.random() < LATIN_SHARE:
        text = "".join(rng.choices(LATIN, k=8))
    else:
        text = "".join(rng.choices(rng.choice((SIMPLIFIED, SIMPLIFIED, SIMPLIFIED, TRADITIONAL)), k=5))
    ink = text_rendering.render_line(text, SIZE, rng.choice(fonts.BUNDLED), rng, downwards=False).ink
    ink = np.pad(ink, margin := SIZE // 3)
    height, width = ink.shape
    noise = np.random.default_rng(rng.getrandbits(32))
    bends = noise.normal(0, rng.uniform(0, 2), (height // 10, width // 10, 2)).astype(np.float32)
    places = cv2.resize(bends, (width, height)) + np.dstack(np.meshgrid(np.arange(width), np.arange(height)))
    places[..., 0] += rng.gauss(0, 0.15) * (places[..., 1] - height / 2)
    smudged = cv2.GaussianBlur(
        cv2.remap(ink, places.astype(np.float32), None, cv2.INTER_LINEAR), (0, 0), rng.uniform(0.4, 1.8)
    )
    bolder = (smudged * rng.uniform(1, 2.5)).clip(0, 255).astype(np.uint8)
    colours = np.linspace(*backgrounds.contrasting_colours(rng), 256)
    pixels = (colours[bolder] + noise.normal(0, 5, (height, width, 1))).clip(0, 255).astype(np.uint8)
    right, bottom = width - margin, height - margin
    return LineCrop(
        pixels, ((margin, margin), (right, margin), (right, bottom), (margin, bottom)), "", NO_SPAN
    )
