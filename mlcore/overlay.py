"""Rendering a thumbnail of a photo with its labels."""

import io
from collections.abc import Sequence

from PIL import ImageDraw, ImageFont

from mlcore import fonts
from mlcore.copies import thumbnail
from mlcore.photos import opened
from mlcore.regions import Keyword, Region

SIDE = 800
CHARACTERS_ACROSS = 36
LEGIBLE, ILLEGIBLE, KEYWORD = "#3ee6a8", "#e3e6e8", "#ffc247"


def render_overlay(photo: bytes, lines: Sequence[Region], keywords: Sequence[Keyword]) -> bytes:
    """Return the overlay as a JPEG.

    A dot marks each polygon's first point; keywords without a mask are listed.
    """
    with opened(photo) as whole, opened(thumbnail(photo, SIDE)) as small:
        picture, scale = small.convert("RGB"), small.width / whole.width
    size = max(12, max(picture.size) // CHARACTERS_ACROSS)
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype(fonts.SANS, size)
    marks = [(line.points, line.text, ILLEGIBLE if line.illegible else LEGIBLE) for line in lines]
    marks += [(keyword.mask or (), keyword.text, KEYWORD) for keyword in keywords]
    listed = 0
    for polygon, text, colour in marks:
        points = [(x * scale, y * scale) for x, y in polygon]
        listed += not points
        x, y = points[0] if points else (6, listed * 1.4 * size + 4)
        if caption := " ".join(text.split()):
            place = x, max(y - 8, size)
            draw.rectangle(draw.textbbox(place, caption, font, "ls", stroke_width=2), "black")
            draw.text(place, caption, colour, font, "ls")
        if points:
            draw.line([*points, points[0]], colour, 2)
            draw.circle(points[0], 4, colour)
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=80)
    return encoded.getvalue()
