"""Validating, repairing and comparing polygons."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Points, as_points

MAX_POINTS = 200
MIN_AREA = 1.0
MIN_CROSS_PRODUCT = 100.0
"""A corner with a larger cross product stays convex when its points are rounded."""


def signed_area(points: Points) -> float:
    """Positive when the points run clockwise on the screen, where y grows downwards."""
    return (
        sum(ax * by - bx * ay for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True)) / 2
    )


def clamped(points: Points, width: int, height: int) -> Points:
    return as_points((min(max(x, 0), width), min(max(y, 0), height)) for x, y in points)


def repair_polygon(points: Points, width: int, height: int) -> Points:
    """Return the polygon clipped to the image, clockwise and not self-crossing, or raise an InputError.

    A valid polygon comes back unchanged, so this is idempotent.
    """
    if len(points) == 4 and _is_valid_quad(points, width, height):
        return as_points(points)
    if not 3 <= len(points) <= MAX_POINTS:
        raise InputError(_("a polygon needs 3 to %(most)d points") % {"most": MAX_POINTS})
    if not all(math.isfinite(value) for point in points for value in point):
        raise InputError(_("a coordinate is not a number"))
    inside = clamped(points, width, height)
    polygon = shapely.Polygon(inside)
    if polygon.convex_hull.area < MIN_AREA:
        raise InputError(
            _("the polygon has no area") if inside == points else _("the polygon lies outside the image")
        )
    if not polygon.is_valid:
        inside = _untangle(inside)
    area = signed_area(inside)
    if abs(area) < MIN_AREA:
        raise InputError(_("the polygon has no area"))
    return inside if area > 0 else _clockwise(inside)


def _is_valid_quad(points: Points, width: int, height: int) -> bool:
    """Whether it is inside the image and turns clockwise at each corner, as nearly every label does."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = points
    return (
        0 <= ax <= width and 0 <= bx <= width and 0 <= cx <= width and 0 <= dx <= width
        and 0 <= ay <= height and 0 <= by <= height and 0 <= cy <= height and 0 <= dy <= height
        and (bx - ax) * (cy - by) - (by - ay) * (cx - bx) > MIN_CROSS_PRODUCT
        and (cx - bx) * (dy - cy) - (cy - by) * (dx - cx) > MIN_CROSS_PRODUCT
        and (dx - cx) * (ay - dy) - (dy - cy) * (ax - dx) > MIN_CROSS_PRODUCT
        and (ax - dx) * (by - ay) - (ay - dy) * (bx - ax) > MIN_CROSS_PRODUCT
    )  # fmt: skip


def _untangle(points: Points) -> Points:
    """Remove a self-crossing: reverse one long edge (the usual cause), or else cut off small loops."""
    half = len(points) // 2
    for candidate in (points[:half] + points[half:][::-1], (points[0], points[2], points[1], *points[3:])):
        if shapely.Polygon(candidate).is_valid:
            return candidate
    whole = shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)
    largest = max(shapely.get_parts(whole), key=lambda part: part.area, default=shapely.Polygon())
    if not largest.is_empty and largest.area >= 0.9 * whole.area:
        ring = as_points(largest.exterior.coords[:-1])
        first = min(range(len(ring)), key=lambda i: math.dist(ring[i], points[0]))
        if len(ring) <= MAX_POINTS and shapely.Polygon(ring).is_valid:
            return ring[first:] + ring[:first]
    raise InputError(_("the polygon crosses itself"))


def _clockwise(points: Points) -> Points:
    """Reverse an anticlockwise polygon, whose top left corner is either its first point or its last."""
    candidates = ((points[0], *points[:0:-1]), points[::-1])
    if len(points) > 4:
        # With the right start, each point of the top edge faces one of the bottom edge.
        return min(candidates, key=lambda ring: sum(map(math.dist, ring, ring[::-1])))
    return min(candidates, key=lambda ring: abs(math.atan2(ring[1][1] - ring[0][1], ring[1][0] - ring[0][0])))


def to_shapely(polygons: Sequence[Points]) -> NDArray[np.object_]:
    """Convert polygons to valid shapely geometries, even degenerate or self-crossing ones."""
    if (
        len(counts := set(map(len, polygons))) == 1 and counts.pop() > 3
    ):  # One call is much quicker than many.
        return np.asarray(shapely.make_valid(shapely.polygons(polygons)))
    made = np.empty(len(polygons), dtype=object)
    made[:] = [shapely.Polygon(points if len(points) > 2 else None) for points in polygons]
    return np.asarray(shapely.make_valid(made))


def intersection_areas(first: NDArray[np.object_], second: NDArray[np.object_]) -> NDArray[np.float64]:
    """The area that each shape of `first` (rows) has in common with each of `second` (columns)."""
    areas = np.zeros((len(first), len(second)))
    if areas.size:
        rows, columns = shapely.STRtree(second).query(first)
        areas[rows, columns] = shapely.area(shapely.intersection(first[rows], second[columns]))
    return areas


def ious(first: NDArray[np.object_], second: NDArray[np.object_]) -> NDArray[np.float64]:
    """Intersection over union of every pair of shapes."""
    shared = intersection_areas(first, second)
    union = shapely.area(first)[:, None] + shapely.area(second)[None, :] - shared
    return np.asarray(np.divide(shared, union, out=np.zeros_like(shared), where=union > 0))


def to_upright(points: Points, orientation: int, width: int, height: int) -> Points:
    """Map points from stored pixels to the upright image, whose size is given, by EXIF orientation."""
    if orientation >= 5:
        points = tuple((y, x) for x, y in points)
    flip_x, flip_y = orientation in (2, 3, 6, 7), orientation in (3, 4, 7, 8)
    return as_points((width - x if flip_x else x, height - y if flip_y else y) for x, y in points)
