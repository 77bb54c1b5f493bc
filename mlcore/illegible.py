"""Judging illegible text by rough cover, since no two people cut small print into the same boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from mlcore.geometry import to_shapely
from mlcore.regions import Points

COVERED_SHARE = 0.5
"""A true illegible line is covered if more than this much of it is."""
JUSTIFIED_SHARE = 0.25
"""A region is justified if at least this much of it lies on true illegible lines. A patch has gaps."""


@dataclass(frozen=True, slots=True)
class RoughCover:
    covered: tuple[bool, ...]
    """For each true illegible line, whether the justified regions together cover it."""
    justified: tuple[bool, ...]
    """For each offered region, whether enough of it lies on true illegible lines."""


def rough_cover(true: Sequence[Points], offered: Sequence[Points]) -> RoughCover:
    """Say which true illegible lines are covered, and which offered illegible regions are justified.

    Only justified regions cover, or else one box around the whole photo would find every line.
    """
    justified = tuple(share >= JUSTIFIED_SHARE for share in shares_under(offered, true))
    covering = [region for region, counts in zip(offered, justified, strict=True) if counts]
    return RoughCover(tuple(share > COVERED_SHARE for share in shares_under(true, covering)), justified)


def shares_under(polygons: Sequence[Points], others: Sequence[Points]) -> list[float]:
    """Return the share of each polygon's area that lies under any of the others; 0 if it has no area."""
    if not polygons or not others:
        return [0.0] * len(polygons)
    # Repairing a self-crossing polygon can leave stray edges beside its area, which a buffer of 0 drops.
    shapes, above = (shapely.buffer(to_shapely(each), 0) for each in (polygons, others))
    tree = shapely.STRtree(above)
    return [
        shape.intersection(shapely.union_all(above[tree.query(shape)])).area / shape.area
        if shape.area
        else 0.0
        for shape in shapes
    ]
