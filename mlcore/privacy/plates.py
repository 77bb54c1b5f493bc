"""Which of a photo's text lines are number plates."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import shapely

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.networks.encoded_image import Reading
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.privacy import plate_numbers
from mlcore.regions import Points, as_points

MIN_ASPECT, MAX_ASPECT, MAX_BARE_ASPECT = 1.3, 6.0, 4.2
"""A plate is about three times as long as high, and less from the side. No other line is read."""
MIN_THICKNESS = 8
CONFIDENT = 0.9
"""A reading this confident is trusted, whatever the colour behind it."""
PLATE_COLOURS = (37, 40, 0), (132, 255, 255)
"""OpenCV's hue, saturation and value from green to blue, which is wide enough for street lighting."""
PLATE_COLOUR_SHARE = 0.5
SMALL_PRINT = 0.65
SLANTS = (0.0, 0.3, -0.3)
"""Seen from one side, a plate's characters lean within their box: by so much of their height."""
STRIP = 280, 48
"""A plate's characters are narrow, and read better when they are stretched to this width and height."""

LEFT_OF, ABOVE = (-0.5, 0.0, 1.0, 1.0), (0.1, -0.65, 0.9, 0.1)
NEAR = 0.2, -0.4, 0.8, 1.4
MARGINS = -0.1, -0.15, 1.08, 1.15
"""Parts of a line as left, top, right and bottom, in shares of its length and thickness."""


def find_plates(reader: Reader, pixels: Pixels, lines: Sequence[Points]) -> list[Points]:
    """An upright box around each plate among the lines, which start with their top edge."""
    tracks = [_quad(line) for line in lines if _has_plate_shape(line)]
    found = (_plate_at(reader, pixels, reading, lines) for reading in reader.encode(pixels).recognise(tracks))
    boxes: list[Points] = []
    for plate in sorted(filter(None, found), key=lambda quad: -crops.extent(quad)[0]):
        middle = np.mean(plate, axis=0)
        # Tiles overlap, so a plate may come twice.
        if not any(((box[0] < middle) & (middle < box[2])).all() for box in boxes):
            corners = _part(plate, MARGINS)
            (left, top), (right, bottom) = np.floor(np.min(corners, axis=0)), np.ceil(np.max(corners, axis=0))
            boxes.append(as_points([(left, top), (right, top), (right, bottom), (left, bottom)]))
    return boxes


def _has_plate_shape(line: Points) -> bool:
    length, thickness = crops.extent(line)
    return thickness >= MIN_THICKNESS and MIN_ASPECT <= length / thickness <= MAX_ASPECT


def _plate_at(reader: Reader, pixels: Pixels, first: Reading, lines: Sequence[Points]) -> Points | None:
    """Return the plate that this line is, or is the end of, or else None."""
    track = first.track
    if plate_numbers.is_plate(first.text):
        return track
    length, thickness = crops.extent(track)
    if length > MAX_BARE_ASPECT * thickness:
        return None
    if plate_numbers.is_serial(first.text) and (whole := _extend_to_prefix(reader, pixels, first)):
        return whole
    painted, unclear = _has_plate_colour(pixels, track), first.confidence < CONFIDENT
    if not (plate_numbers.may_be_number(first.text) or (painted and unclear)):
        return None
    alone = _stands_alone(track, lines)
    if alone and painted and unclear and plate_numbers.is_garbled_number(first.text):
        return track
    for text in _rereadings(reader, pixels, first):
        if plate_numbers.is_plate(text) or ((alone or painted) and plate_numbers.is_bare_number(text)):
            return track
    return None


def _stands_alone(track: Points, lines: Sequence[Points]) -> bool:
    """Whether no other line lies just above or below, apart from small print.

    Product codes have such lines.
    """
    itself, near = to_shapely([track, _part(track, NEAR)])
    others = to_shapely(
        [line for line in lines if crops.extent(line)[1] > SMALL_PRINT * crops.extent(track)[1]]
    )
    return not (
        shapely.intersects(others, near) & ~shapely.intersects(shapely.centroid(others), itself)
    ).any()


def _extend_to_prefix(reader: Reader, pixels: Pixels, serial: Reading) -> Points | None:
    """The whole plate, if its province and letter stand above the serial or apart from it on the left."""
    if plate_numbers.is_plate(_read(reader, pixels, _part(serial.track, ABOVE), STRIP[0] // 2) + serial.text):
        return _part(serial.track, (0, ABOVE[1], 1, 1))
    longer = _part(serial.track, LEFT_OF)
    is_short = plate_numbers.length_of(serial.text) == 5
    return longer if is_short and plate_numbers.is_plate(_read(reader, pixels, longer)) else None


def _rereadings(reader: Reader, pixels: Pixels, first: Reading) -> Iterator[str]:
    """Yield the first reading, and then lazily more careful ones at several slants."""
    yield first.text
    length, thickness = crops.extent(first.track)
    for slant in SLANTS:
        yield _read(reader, pixels, _part(first.track, (-0.04, 0, 1.04, 1), slant * thickness / length))


def _read(reader: Reader, pixels: Pixels, track: Points, width: int = STRIP[0]) -> str:
    strip, height = crops.straighten(pixels, track, STRIP[1], width), STRIP[1]
    cv2.normalize(strip, strip, 0, 255, cv2.NORM_MINMAX)
    return reader.encode(strip).recognise([((0, 0), (width, 0), (width, height), (0, height))])[0].text


def _has_plate_colour(pixels: Pixels, track: Points) -> bool:
    colours = cv2.cvtColor(
        crops.straighten(pixels, _part(track, (0.05, 0.1, 0.95, 0.9)), 12, 36), cv2.COLOR_RGB2HSV
    )
    return bool(
        cv2.inRange(colours, np.array(PLATE_COLOURS[0]), np.array(PLATE_COLOURS[1])).mean()
        >= 255 * PLATE_COLOUR_SHARE
    )


def _quad(line: Points) -> Points:
    """Reduce an outline to its four corners, since a plate is flat."""
    top, bottom = crops.edges(line)
    return as_points([top[0], top[-1], bottom[-1], bottom[0]])


def _part(quad: Points, shares: tuple[float, float, float, float], lean: float = 0) -> Points:
    """A part of the quad, or of the plane around it, with its top moved `lean` lengths past its bottom."""
    left, top, right, bottom = shares
    origin, along, down = np.array(quad[0]), np.subtract(quad[1], quad[0]), np.subtract(quad[3], quad[0])
    corners = (
        (left + lean / 2, top),
        (right + lean / 2, top),
        (right - lean / 2, bottom),
        (left - lean / 2, bottom),
    )
    return as_points(origin + x * along + y * down for x, y in corners)
