"""Finding the corner at which an imported polygon should start: its text's top left."""

import math
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from mlcore import crops
from mlcore.networks.encoded_image import EncodedImage, Reading
from mlcore.regions import Point, Points, Region
from mlcore.text import fold

GOOD_FIT = 1.5
"""A direction with this fit to the label, out of 2, is accepted without trying others."""
MIN_FIT, MIN_MARGIN = 1.1, 0.25
"""Another direction is taken only if it fits this well, and by this much better."""
FIRST_HALF = 0.55
GIVEN_START_WEIGHT = 0.7
"""Scales down the unevenness of a curve's given start, so that it is kept unless another is far better."""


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


def orient_by_shape(line: Region) -> Region:
    """Restart a clockwise polygon at the corner that would be the top left of upright text."""
    if len(line.points) == 3:
        return line
    if len(line.points) == 4:
        upright = replace(line, points=crops.from_top_left(line.points))
    else:
        track = max(_candidate_tracks(line.points), key=_direction_prior)
        is_column = crops.is_steep(track) and crops.mostly_wide(line.text)
        upright = replace(line, points=crops.shift_start(track, -1) if is_column else track)
    # Letters in a tall box may run up or down. The shape can't tell which, but the first edge may.
    lies_sideways = crops.is_steep(crops.track_of(upright)) and not crops.mostly_wide(line.text)
    return line if lies_sideways and len(line.points) == 4 and crops.is_steep(line.points) else upright


def orient_by_recognition(encoded: EncodedImage, line: Region) -> Region:
    """Restart the polygon at the corner from which the recogniser reads its text, if there is one."""
    # One letter or digit is often another when it is turned.
    if crops.natural_aspect(fold(line.text)) < 0.5 or len(line.points) == 3:
        return line
    given = crops.track_of(line)
    [(best, own)] = _score_tracks(encoded, [given], line.text)
    if own < GOOD_FIT:
        rivals = _score_tracks(
            encoded, [track for track in _candidate_tracks(line.points) if track != given], line.text
        )
        rival, fit = max(rivals, key=lambda pair: pair[1])
        if fit > max(own + MIN_MARGIN, MIN_FIT):
            best = rival
    is_column = given != line.points and crops.mostly_wide(line.text)
    if best.track == given and (is_column or own < GOOD_FIT or not crops.is_steep(given)):
        return line
    # A column of upright characters and a line on its side read alike, but start at different corners.
    return replace(
        line, points=crops.shift_start(best.track, -1) if encoded.stands_upright(best) else best.track
    )


def _score_tracks(encoded: EncodedImage, tracks: list[Points], text: str) -> list[tuple[Reading, float]]:
    """Return each track's reading, and how well it fits the text, from 0 to 2.

    The recogniser often reads a line that is upside down, too. Then the track's first half holds the
    text's end, so that half is also read alone.
    """
    wanted = fold(text)
    wholes = encoded.recognise(tracks)
    halves = encoded.recognise([crops.section(track, 0, FIRST_HALF) for track in tracks])
    return [
        (
            whole,
            _similarity(whole, wanted)
            + _similarity(half if len(wanted) > 1 else whole, wanted[: (len(wanted) + 1) // 2]),
        )
        for whole, half in zip(wholes, halves, strict=True)
    ]


def _similarity(reading: Reading, text: str) -> float:
    return Levenshtein.normalized_similarity(fold(reading.text), text)


def _direction_prior(track: Points) -> float:
    """Score a track's direction: text mostly runs to the right, and else downwards."""
    return math.cos(math.radians(crops.heading(track) - 30))


def _candidate_tracks(points: Points) -> list[Points]:
    """Return the polygon started at each corner at which the line's top edge may begin."""
    if len(points) == 4:
        return [crops.shift_start(points, steps) for steps in range(4)]
    starts = range(len(points))
    facing = min(
        starts, key=lambda at: sum(map(math.dist, (ring := crops.shift_start(points, at)), ring[::-1]))
    )
    likely = dict.fromkeys([0, facing, *(_nearest(points, corner) for corner in crops.box_around(points))])
    start = min(
        likely, key=lambda at: _unevenness(crops.shift_start(points, at)) * (1 if at else GIVEN_START_WEIGHT)
    )
    track = crops.shift_start(points, start)
    x, y = crops.edges(track)[1][-1]
    return [track, crops.shift_start(track, _nearest(track, (x, y)))]


def _unevenness(track: Points) -> float:
    """Measure how much the gap between a track's two edges varies. It is least for the right start."""
    gaps = list(map(math.dist, *crops.edges(track)))
    return 2 * max(gaps) - min(gaps)


def _nearest(points: Points, point: Point) -> int:
    return min(range(len(points)), key=lambda at: math.dist(points[at], point))
