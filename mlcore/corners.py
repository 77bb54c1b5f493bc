"""Finding the corner at which an imported polygon should start: its text's top left."""

import math
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from mlcore import crops
from mlcore.networks.scene import Reading, Scene
from mlcore.regions import Point, Points, Region
from mlcore.text import fold

READS_WELL = 1.5
"""A direction that fits the label this well, out of 2, needs no rival."""
LEAST_FIT, LEAD = 1.1, 0.25
"""Another direction is taken only if it fits this well, and by this much better."""
FIRST_HALF = 0.55
GIVEN_START = 0.7
"""Weighs the unevenness of a curve as it was given, whose start is then kept unless another is far better."""


def is_level(line: Region) -> bool:
    """Whether it starts at the photo's top left, as a level row or an upright column of its text would."""
    points = line.points
    if len(points) > 4:
        return abs(crops.heading(points)) <= 45
    (x0, y0), (x1, y1) = points[:2]
    if x1 - x0 < abs(y1 - y0):
        return False
    is_tall = points[-1][1] - y0 > x1 - x0
    return not is_tall or len(line.text) < 2 or crops.mostly_wide(line.text)


def by_shape(line: Region) -> Region:
    """The line starting where it would if its text stood upright. Its polygon must be clockwise."""
    if len(line.points) == 3:
        return line
    if len(line.points) == 4:
        upright = replace(line, points=crops.from_top_left(line.points))
    else:
        track = max(_tracks(line.points), key=_likelihood)
        is_column = crops.is_steep(track) and crops.mostly_wide(line.text)
        upright = replace(line, points=crops.turned(track, -1) if is_column else track)
    # Letters in a tall box may run up or down. The shape can't tell which, but the first edge may.
    lies_sideways = crops.is_steep(crops.track_of(upright)) and not crops.mostly_wide(line.text)
    return line if lies_sideways and len(line.points) == 4 and crops.is_steep(line.points) else upright


def by_reading(scene: Scene, line: Region) -> Region:
    """The line starting at the corner from which the recogniser reads its text, or as it is if none does."""
    # One letter or digit is often another when it is turned.
    if crops.natural_aspect(fold(line.text)) < 0.5 or len(line.points) == 3:
        return line
    given = crops.track_of(line)
    [(best, own)] = _fits(scene, [given], line.text)
    if own < READS_WELL:
        rivals = _fits(scene, [track for track in _tracks(line.points) if track != given], line.text)
        rival, fit = max(rivals, key=lambda pair: pair[1])
        if fit > max(own + LEAD, LEAST_FIT):
            best = rival
    is_column = given != line.points and crops.mostly_wide(line.text)
    if best.track == given and (is_column or own < READS_WELL or not crops.is_steep(given)):
        return line
    # A column of upright characters and a line on its side read alike, but start at different corners.
    return replace(line, points=crops.turned(best.track, -1) if scene.stands_upright(best) else best.track)


def _fits(scene: Scene, tracks: list[Points], text: str) -> list[tuple[Reading, float]]:
    """Each track's reading, and how well it fits the text, from 0 to 2.

    The recogniser often reads a line that is upside down, too. Then the track's first half holds the
    text's end, so that half is also read alone.
    """
    wanted = fold(text)
    wholes = scene.recognise(tracks)
    halves = scene.recognise([crops.section(track, 0, FIRST_HALF) for track in tracks])
    return [
        (
            whole,
            _likeness(whole, wanted)
            + _likeness(half if len(wanted) > 1 else whole, wanted[: (len(wanted) + 1) // 2]),
        )
        for whole, half in zip(wholes, halves, strict=True)
    ]


def _likeness(reading: Reading, text: str) -> float:
    return Levenshtein.normalized_similarity(fold(reading.text), text)


def _likelihood(track: Points) -> float:
    """Text mostly runs to the right, and else downwards."""
    return math.cos(math.radians(crops.heading(track) - 30))


def _tracks(points: Points) -> list[Points]:
    """The polygon from each corner at which a line's top edge may begin."""
    if len(points) == 4:
        return [crops.turned(points, steps) for steps in range(4)]
    starts = range(len(points))
    facing = min(starts, key=lambda at: sum(map(math.dist, (ring := crops.turned(points, at)), ring[::-1])))
    likely = dict.fromkeys([0, facing, *(_nearest(points, corner) for corner in crops.box_around(points))])
    start = min(likely, key=lambda at: _unevenness(crops.turned(points, at)) * (1 if at else GIVEN_START))
    track = crops.turned(points, start)
    x, y = crops.edges(track)[1][-1]
    return [track, crops.turned(track, _nearest(track, (x, y)))]


def _unevenness(track: Points) -> float:
    """Begun at one of its ends, a polygon parts into two edges that lie close together all the way."""
    gaps = list(map(math.dist, *crops.edges(track)))
    return 2 * max(gaps) - min(gaps)


def _nearest(points: Points, point: Point) -> int:
    return min(range(len(points)), key=lambda at: math.dist(points[at], point))
