"""Whether a line is horizontal, vertical or curved, as Table 2 of the C-SVT paper counts them."""

from collections import Counter
from collections.abc import Iterable

import shapely

from mlcore import crops
from mlcore.regions import Region

DIRECTIONS = ("horizontal", "vertical", "curved")
MIN_STRAIGHT_FILL = 0.8
"""A polygon of more than four points counts as straight if it fills this share of its rectangle."""


def direction_of(line: Region) -> str:
    if len(line.points) > 4:
        polygon = shapely.Polygon(line.points)
        if polygon.area < MIN_STRAIGHT_FILL * polygon.minimum_rotated_rectangle.area:
            return "curved"
    return "vertical" if crops.is_steep(crops.track_of(line)) else "horizontal"


def count_directions(lines: Iterable[Region]) -> Counter[str]:
    """Count the legible lines by direction, and the others as "illegible"."""
    return Counter("illegible" if line.illegible else direction_of(line) for line in lines)
