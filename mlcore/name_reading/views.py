"""Reading the place that a person points at several times, with boxes that are found in different ways."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.name_reading import phrases
from mlcore.name_reading.phrases import Phrase
from mlcore.networks.lines import read_boxes
from mlcore.prompted_reading import PromptedReader, guessed_boxes, path_of
from mlcore.regions import Point, Points

MAX_LINES = 6
"""The most lines that are read for one view."""
TAP_REACH, NEIGHBOUR_REACH = 0.6, 2.0
"""How far from a tap its phrase may lie, and the lines that may continue it, in their own thicknesses."""
HEIGHTS = (0.1, 0.16, 0.25, 0.4, 0.6)
"""Heights of a name to try, as shares of the stroke's length."""
OVERRUN = 0.08
"""A stroke tends to stop short of the name's ends, by this share of its length."""

View = list[Phrase]
"""What one set of boxes shows: the phrase that the person most likely means, then others that they might."""


def views_of(photo: PromptedReader, stroke: Points) -> list[View]:
    """Return the views that show text at a tap or along a stroke."""
    path = path_of(stroke)
    return [
        view for view in (_views_at(photo, stroke[0]) if path is None else _views_along(photo, path)) if view
    ]


def largest_phrases(photo: PromptedReader) -> list[Phrase]:
    """Return the photo's most prominent phrases, the likeliest to be a shop's name first."""
    for boxes in (photo.boxes, photo.large_boxes):
        lines = photo.read(sorted(boxes, key=_thickness)[-MAX_LINES:], read_boxes)
        if found := [one for line in lines for one in phrases.split_by_script(line) if len(one.text) > 1]:
            return sorted(
                found, key=lambda one: -one.thickness * one.confidence * (3 if one.is_chinese else 1)
            )
    return []


def _views_at(photo: PromptedReader, point: Point) -> list[View]:
    views = [_view_at(photo, boxes, point) for boxes in (photo.boxes, photo.large_boxes)]
    if not any(views):
        return [_view_at(photo, photo.boxes_near(point), point)]
    found = next(filter(None, views))[0]
    side = max(1.15 * np.ptp(shapely.get_coordinates(found.shape), axis=0).max(), 2.5 * found.thickness)
    again = photo.read([piece.track for piece in found.pieces], read_boxes)
    return [
        *views,
        _view_at(photo, photo.boxes_near(found.middle, side), point),
        phrases.joined([one for line in again for one in phrases.whole_line(line)]),
    ]


def _view_at(photo: PromptedReader, boxes: Sequence[Points], point: Point) -> View:
    tap = shapely.Point(point)
    by_distance = sorted(zip(shapely.distance(to_shapely(boxes), tap), boxes, strict=True))[:MAX_LINES]
    near = [box for distance, box in by_distance if distance <= NEIGHBOUR_REACH * _thickness(box)]
    found = [(one, line) for line in photo.read(near, read_boxes) for one in phrases.split_by_script(line)]
    reached = [(one, line) for one, line in found if one.shape.distance(tap) < TAP_REACH * one.thickness]
    if not reached:
        return []
    tapped, own_line = min(reached, key=lambda pair: (pair[0].shape.distance(tap), pair[0].shape.area))
    others = [one for one, line in found if line is not own_line]
    row = phrases.with_rest_of_row(tapped, others)
    blocks, looser = phrases.with_second_row(row, others)
    return [*blocks, row, *phrases.whole_line(own_line), *looser, *phrases.split_by_script(own_line)]


def _views_along(photo: PromptedReader, path: crops.Path) -> list[View]:
    views = [
        _view_along(photo, boxes, path) for boxes in (photo.boxes, photo.large_boxes, photo.boxes_along(path))
    ]
    guessed = photo.read(guessed_boxes(path, HEIGHTS, OVERRUN), read_boxes)
    best = max(guessed, key=lambda line: line.confidence**2 * len(line.text), default=None)
    return [*views, phrases.whole_line(best) if best else []]


def _view_along(photo: PromptedReader, boxes: Sequence[Points], path: crops.Path) -> View:
    stroke = shapely.LineString(path)
    # Boxes have margins, and a stroke in one row often touches the margin of the next.
    cores = shapely.buffer(to_shapely(boxes), [-0.2 * _thickness(box) for box in boxes])
    by_length = sorted(zip(shapely.length(shapely.intersection(cores, stroke)), boxes, strict=True))[
        -MAX_LINES:
    ]
    crossed = [box for length, box in by_length if length > 0.25 * min(stroke.length, _thickness(box))]
    parts = [one for line in photo.read(crossed, read_boxes) for one in phrases.along_stroke(line, path)]
    parts.sort(key=lambda one: stroke.project(one.shape.centroid))
    return phrases.joined(parts) + [one for part in parts for one in phrases.split_by_script(part.pieces[0])]


def _thickness(box: Points) -> float:
    return min(crops.extent(box))
