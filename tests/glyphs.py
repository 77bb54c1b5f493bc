"""Single characters as crops, sketches and fonts."""

import io

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.glyphs import index

FEW = frozenset([*sorted(index.IDEOGRAPHS)[::70], *index.LATIN, *"永王玉主面馆"])
STROKES = [[(10, 12), (88, 10)], [(18, 50), (82, 48)], [(50, 12), (51, 90)], [(5, 92), (95, 90)]]
"""王"""


def crop(character, *, size=64, margin=0.1, ink="black", ground="white", weight=0):
    side = round(size * (1 + 2 * margin))
    image = Image.new("RGB", (side, side), ground)
    font = ImageFont.truetype(fonts.SERIF, size)
    ImageDraw.Draw(image).text((side / 2, side / 2), character, ink, font, "mm", stroke_width=weight)
    return np.asarray(image)


def font_with(characters):
    """A font file that has only these."""
    font, cutter, file = (
        TTFont(fonts.SERIF),
        subset.Subsetter(subset.Options(layout_features=[])),
        io.BytesIO(),
    )
    cutter.populate(text=characters)
    cutter.subset(font)
    font.save(file)
    return file.getvalue()
