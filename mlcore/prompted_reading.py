"""Finding and reading the text line that a user indicates with a box, a click or a stroke."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import shapely

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.matching.fallback_proposals import CLOSE_UP_SIDE, close_up
from mlcore.networks.encoded_image import EncodedImage, Proposal, Reading
from mlcore.networks.line_splitting import split_reading
from mlcore.networks.lines import RecognisedLine, read_boxes, read_lines, region_of, tight
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.regions import Point, Points, Region, as_points

THRESHOLD_FACTOR = 0.4
"""Scales the detector's threshold down, since the user has said that there is text."""
MIN_SCORE = 0.5
"""Readings that score less are dropped: deleting them costs more than they save."""
CLOSE_UP_SHARE = 1 / 5
SMALL_SIDE = 256
BAND = 0.3
"""Text is sought up to this share of a stroke's length to each side of it."""
OVERRUN = 0.15
"""Text is sought up to this share of a stroke's length beyond each of its ends."""
STRAIGHT = 0.05
"""A stroke counts as straight if it deviates from a line by less than this share of its length."""
CURVE_POINTS = 6
FALLBACK_HEIGHTS = (0.06, 0.1, 0.16, 0.25, 0.4, 0.65, 1.0)
"""Heights of text, as shares of the stroke's length, to try where the detector's box doesn't read well."""
MIN_SPAN = 0.7
"""A detected box that spans less of the stroke is only a piece of its line."""
SURE = 0.8
"""A detected box that reads this confidently is taken as it is."""
MIN_STROKE_SCORE = 0.3
"""A stroke says more than a click does, so its box is worth having even with a text to correct."""
USUAL_FILL, FILL_WEIGHT = 0.85, 0.3
"""How much of a right box its text's natural width fills, and what a miss by a factor of e costs."""


class PromptedReader:
    """Reads prompted lines in one photo with one model. Thread-safe."""

    def __init__(self, reader: Reader, pixels: Pixels) -> None:
        self._reader, self.pixels = reader, pixels
        self._min_score = THRESHOLD_FACTOR * reader.settings.box_threshold

    def read_box(self, points: Points) -> Region | None:
        """Read the text in a box. The polygon's start changes if the text runs another way."""
        return self._best_region(self.read([points], read_boxes))

    def read_at(self, point: Point, unit: str = "") -> Region | None:
        """Read the line under a click, or its part in this unit of text.

        If the usual scale shows none there, it may be too large or small.
        """
        settings = self._reader.with_unit(unit).settings

        def read_among(boxes: list[Points]) -> Region | None:
            readings = self.read(_smallest_containing(boxes, point))
            parts = [_nearest(split_reading(each, settings.unit), point) for each in readings]
            return self._best_region([tight(self._reader.encode(self.pixels), part) for part in parts])

        return read_among(self.boxes) or read_among(self.boxes_near(point)) or read_among(self.large_boxes)

    def read_along(self, stroke: Points, unit: str = "") -> Region | None:
        """Read the line that a stroke follows, from the stroke's start to its end."""
        if (path := path_of(stroke)) is None:
            return self.read_at(stroke[0], unit)
        encoded, span = self._reader.encode(self.pixels), MIN_SPAN * shapely.LineString(path).length
        detected = [
            Proposal(_upright(box), 1) for box in self.boxes_along(path) if max(crops.extent(box)) > span
        ]
        readings = [line.readings[0] for line in read_lines(encoded, detected)]
        if not any(each.confidence >= SURE for each in readings):
            readings += encoded.recognise(guessed_boxes(path, FALLBACK_HEIGHTS))
        best = max(
            (each for each in readings if each.confidence >= MIN_STROKE_SCORE),
            key=_plausibility,
            default=None,
        )
        return region_of(encoded, tight(encoded, best), best.confidence) if best else None

    def read(
        self,
        boxes: Sequence[Points],
        read: Callable[[EncodedImage, list[Proposal]], list[RecognisedLine]] = read_lines,
    ) -> list[Reading]:
        """Read each box in its best direction, and leave out those that are illegible."""
        lines = read(self._reader.encode(self.pixels), [Proposal(_upright(one), 1) for one in boxes])
        return [line.readings[0] for line in lines if line.score >= MIN_SCORE]

    def detect(self) -> None:
        """Run the detector on the whole photo now, so that the first prompt need not wait for it."""
        _ = self.boxes, self.large_boxes

    @cached_property
    def boxes(self) -> list[Points]:
        """The detector's boxes in the whole photo."""
        return [one.points for one in self._reader.encode(self.pixels).propose(self._min_score)]

    @cached_property
    def large_boxes(self) -> list[Points]:
        """The boxes in a small copy of the photo, in which the largest text has an ordinary size."""
        distant = self._reader.tuned(replace(self._reader.settings, min_side=SMALL_SIDE, max_side=SMALL_SIDE))
        return [one.points for one in distant.encode(self.pixels).propose(self._min_score)]

    def boxes_near(self, point: Point, side: float | None = None) -> list[Points]:
        """Return the boxes in a close-up of a square around the point."""
        height, width = self.pixels.shape[:2]
        side = max(round(side or CLOSE_UP_SHARE * max(width, height)), 32)
        corner = np.clip(np.subtract(point, side / 2), 0, np.maximum((width - side, height - side), 0))
        return self._propose_in(self.pixels, np.array([corner, corner + side]))

    def boxes_along(self, path: crops.Path) -> list[Points]:
        """Return the box of the line that the path follows, if a close-up of its band shows one."""
        length = shapely.LineString(path).length
        band = crops.track_around(_extended(path, OVERRUN * length), BAND * length)
        strip = crops.straighten(self.pixels, band, round(CLOSE_UP_SIDE * 2 * BAND / (1 + 2 * OVERRUN)))
        found = self._box_on_stroke(strip)
        return [] if found is None else [_from_strip(found, strip, band)]

    def _propose_in(self, pixels: Pixels, corners: crops.Path) -> list[Points]:
        return [one.points for one in close_up(self._reader, pixels, corners, self._min_score)]

    def _box_on_stroke(self, strip: Pixels) -> Points | None:
        """One box around the text on the strip's middle line, cut where it runs well past the stroke."""
        height, width = strip.shape[:2]
        start, end = (share * width / (1 + 2 * OVERRUN) for share in (OVERRUN, 1 + OVERRUN))
        stroke = shapely.LineString([(start, height / 2), (end, height / 2)])
        proposed = self._propose_in(strip, np.array([(0, 0), (width, height)]))
        crossed = [
            points
            for points, shape in zip(proposed, to_shapely(proposed), strict=True)
            if stroke.intersection(shape).length > 0.4 * min(stroke.length, shape.bounds[2] - shape.bounds[0])
        ]
        if not crossed:
            return None
        corners = np.concatenate(crossed, dtype=np.float32)
        box = crops.box_around(as_points(corners))
        (left, right), thickness = (corners[:, 0].min(), corners[:, 0].max()), crops.extent(box)[1]
        first = (start - left) / (right - left) if start - left > thickness or left < 1 else 0
        last = (end - left) / (right - left) if right - end > thickness or right > width - 1 else 1
        return crops.section(box, first, last)

    def _best_region(self, readings: list[Reading]) -> Region | None:
        best = max(readings, key=lambda reading: reading.confidence * len(reading.text), default=None)
        return region_of(self._reader.encode(self.pixels), best, best.confidence) if best else None


def path_of(stroke: Points) -> crops.Path | None:
    """Return the stroke smoothed, or None if it is short enough to be a click."""
    path = _smoothed(stroke)
    return path if shapely.LineString(path).length >= 4 else None


def guessed_boxes(path: crops.Path, heights: Sequence[float], overrun: float = 0) -> list[Points]:
    """Return boxes along a path. Their heights, and their overrun at each end, are shares of its length."""
    length = shapely.LineString(path).length
    middle = _extended(path, overrun * length) if overrun else path
    return [crops.track_around(middle, share * length / 2) for share in heights]


def _upright(box: Points) -> Points:
    return crops.from_top_left(box) if len(box) == 4 else box


def _plausibility(reading: Reading) -> float:
    """Return the confidence, less a penalty if the box is too thick or too thin for its text."""
    length, thickness = crops.extent(reading.track)
    fill = crops.natural_aspect(reading.text) * thickness / length
    return reading.confidence - FILL_WEIGHT * abs(math.log(fill / USUAL_FILL))


def _smallest_containing(polygons: list[Points], point: Point) -> list[Points]:
    """The smallest of the polygons that hold the point."""
    holding = [
        (shape.area, points)
        for points, shape in zip(polygons, to_shapely(polygons), strict=True)
        if shape.intersects(shapely.Point(point))
    ]
    return [min(holding)[1]] if holding else []


def _nearest(readings: list[Reading], point: Point) -> Reading:
    distances = shapely.distance(to_shapely([each.track for each in readings]), shapely.Point(point))
    return readings[int(distances.argmin())]


def _smoothed(stroke: Points) -> crops.Path:
    """Fit a straight line or a smooth curve to a stroke, running rightwards or downwards."""
    drawn = shapely.LineString([*stroke, stroke[-1]])
    shares = np.linspace(0, 1, 32)
    even = shapely.get_coordinates(shapely.line_interpolate_point(drawn, shares, normalized=True))
    if (even[-1] - even[0]).sum() < 0:
        even = even[::-1]

    def fitted(degree: int, at: crops.Path) -> crops.Path:
        return np.asarray(
            np.polynomial.polynomial.polyval(at, np.polynomial.polynomial.polyfit(shares, even, degree)).T
        )

    if np.hypot(*(fitted(1, shares) - even).T).max() <= STRAIGHT * drawn.length:
        return fitted(1, np.array([0.0, 1.0]))
    return fitted(4, np.linspace(0, 1, 2 * CURVE_POINTS))


def _extended(path: crops.Path, by: float) -> crops.Path:
    first, *_between, last = crops.tangents(path)
    return np.array([path[0] - by * first, *(path if len(path) > 2 else ()), path[-1] + by * last])


def _from_strip(box: Points, strip: Pixels, band: Points) -> Points:
    """Map a box on the rectified band back to a polygon in the photo."""
    shares = np.linspace(0, 1, 2 if len(band) == 4 else CURVE_POINTS)[:, None]
    corners = np.divide(box, strip.shape[1::-1])
    ring = np.concatenate([corners[at] + shares * (corners[at + 1] - corners[at]) for at in (0, 2)])
    return as_points(crops.from_strip(band, ring))
