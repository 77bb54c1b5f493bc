"""Grouping lines into signs by their layout, and the order in which a sign is read."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.regions import Region

MAX_GAP = 0.9
"""Between two lines of one sign, in heights of the smaller one."""
MAX_ANGLE = 25
"""Between their directions, in degrees."""


def by_layout(lines: Sequence[Region]) -> list[int | None]:
    """Number the signs from 1: lines that lie close together and run the same way. A lone line gets None."""
    if not lines:
        return []
    tracks = list(map(crops.track_of, lines))
    heights = np.array([crops.extent(track)[1] for track in tracks])
    headings = np.array(list(map(crops.heading, tracks)))
    polygons = to_shapely([line.points for line in lines])
    first, second = shapely.STRtree(polygons).query(polygons, "dwithin", MAX_GAP * heights)
    near = shapely.dwithin(polygons[first], polygons[second], MAX_GAP * heights[second])
    parallel = np.abs((headings[first] - headings[second] + 180) % 360 - 180) <= MAX_ANGLE
    return linked(len(lines), zip(first[near & parallel], second[near & parallel], strict=True))


def linked(count: int, links: Iterable[tuple[int, int]]) -> list[int | None]:
    """Number the signs that links between so many lines make. A line without a link to another gets None."""
    ends = np.array(list(links), int).reshape(-1, 2).T
    groups = connected_components(coo_array((np.ones(ends.shape[1]), ends), (count, count)))[1]
    sizes = np.bincount(groups)
    return numbered(int(group) if sizes[group] > 1 else None for group in groups)


def numbered(groups: Iterable[Hashable]) -> list[int | None]:
    """Number any names of groups from 1, in the order in which they first occur."""
    numbers: dict[Hashable, int] = {}
    return [None if one is None else numbers.setdefault(one, len(numbers) + 1) for one in groups]


def signs_of(lines: Sequence[Region]) -> list[list[int]]:
    """Return the positions of each sign's lines, in reading order. A line in no sign stands for itself."""
    members: dict[Hashable, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        members[line.sign or ("alone", at)].append(at)
    return [[own[at] for at in reading_order([lines[at] for at in own])] for own in members.values()]


def reading_order(lines: Sequence[Region]) -> list[int]:
    """Order lines by rows, along the direction of the longest. So columns are read from the right."""
    if len(lines) < 2:
        return list(range(len(lines)))
    tracks = list(map(crops.track_of, lines))
    lengths, heights = np.array(list(map(crops.extent, tracks))).T
    angle = np.radians(crops.heading(tracks[int(lengths.argmax())]))
    centres = np.array([np.mean(track, axis=0) for track in tracks])
    along, across = centres @ [np.cos(angle), np.sin(angle)], centres @ [-np.sin(angle), np.cos(angle)]
    rows: list[list[int]] = []
    for at in np.argsort(across).tolist():
        if rows and across[at] - across[rows[-1][0]] < min(heights[at], heights[rows[-1][0]]) / 2:
            rows[-1].append(at)
        else:
            rows.append([at])
    return [at for row in rows for at in sorted(row, key=along.__getitem__)]
