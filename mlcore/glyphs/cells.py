"""Cropping the single ideographs of a labelled line, by their positions in its text."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mlcore import crops, fonts
from mlcore.glyphs import binarization, ink, pyramids
from mlcore.glyphs.ink import Ink
from mlcore.photos import Pixels
from mlcore.regions import Points, Region, as_points
from mlcore.text import is_ideograph

MIN_PIXELS = 12


def cells(line: Region) -> Iterator[tuple[int, Points]]:
    """Yield each ideograph's position in the text, and its box. Ideographs are taken to be equally wide."""
    if line.illegible or not (whole := crops.natural_aspect(line.text)):
        return
    track, reached = crops.track_of(line), 0.0
    for position, character in enumerate(line.text):
        start, reached = reached, reached + crops.natural_aspect(character)
        if is_ideograph(character):
            top, bottom = crops.edges(crops.section(track, start / whole, min(reached / whole, 1)))
            box = as_points([top[0], top[-1], bottom[-1], bottom[0]])
            if min(crops.extent(box)) >= MIN_PIXELS:
                yield position, box if track == line.points else crops.shift_start(box, -1)


def crop_cell(pixels: Pixels, box: Points) -> Pixels:
    """Return a cell's rectified crop.

    It may be shrunk but is never enlarged, so that noise stays detectable.
    """
    length, thickness = crops.extent(box)
    scale = min(2 * ink.WORK_SIDE / max(length, thickness, 1), 1)
    return crops.straighten(pixels, box, max(round(thickness * scale), 1), max(round(length * scale), 1))


def best_binarization(crop: Pixels, typed: str) -> Ink | None:
    """Return the binarization of the crop that looks most like the typed character."""
    expected = _reference_pyramid(typed)
    return min(
        binarization.binarize(crop), key=lambda one: abs(pyramids.uniform(one) - expected).sum(), default=None
    )


def reference_glyph(character: str) -> Ink | None:
    return (
        ink.render_glyph(ink.load_font(fonts.SANS), character)
        if character in fonts.characters(fonts.SANS)
        else None
    )


@cache
def _reference_pyramid(character: str) -> NDArray[np.int16]:
    """Return the pyramid of a character in the bundled font, or of a stand-in if the font lacks it."""
    shape = reference_glyph(character)
    return _reference_pyramid("器") if shape is None else pyramids.uniform(shape).astype(np.int16)
