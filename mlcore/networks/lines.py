"""From proposals to regions: which way each line runs, and in what order the lines are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from rapidfuzz.distance import Levenshtein

from mlcore import crops
from mlcore.geometry import repair_polygon
from mlcore.messages import InputError
from mlcore.networks import ink
from mlcore.networks.scene import Proposal, Reading, Scene
from mlcore.networks.words import parts_of
from mlcore.regions import Points, Region
from mlcore.text import fold

TALL = 1.3
"""A box this many times as high as wide is first read downwards."""
SURE, SURE_IF_STEEP = 0.88, 0.97
"""A first reading this confident is not tried in other directions. A steep line may well run upwards."""
HANDICAP = 0.5
"""Most text is the right way up, so another direction wins only with this share of the doubt, or less."""
SMALL_PRINT = 20
"""Beside upright lines, an unclear one that is fewer pixels high owes that to its size, not its direction."""
CURVE_HANDICAP = 0.95
"""A curve is the tighter outline, so it wins with this share of the box's confident characters."""
LABEL_LEAD = 0.3
"""A label's own direction stands unless another reads this much more like its text."""


@dataclass(frozen=True, slots=True)
class Line:
    """A proposal, read in each direction that was worth trying. The best reading comes first."""

    proposal: Proposal
    readings: tuple[Reading, ...]

    @property
    def score(self) -> float:
        return self.readings[0].confidence


def read_scene(scene: Scene) -> list[Region]:
    """All the text lines of a photo, in reading order."""
    return regions_of(scene, read_lines(scene, scene.propose(scene.settings.box_threshold)))


def read_lines(scene: Scene, proposals: Sequence[Proposal], keywords: Sequence[str] = ()) -> list[Line]:
    """Each proposal's line. Where a box holds a curve that reads at least as well, that takes its place."""
    lines = read_boxes(scene, proposals, keywords)
    curves = {
        index: Proposal(curve, line.proposal.score)
        for index, line in enumerate(lines)
        if _is_loose(line.readings[0]) and (curve := ink.curve_in(scene.pixels, line.proposal.points))
    }
    for index, curved in zip(curves, read_boxes(scene, list(curves.values()), keywords), strict=True):
        if curved.score >= SURE and _yield(curved) >= CURVE_HANDICAP * _yield(lines[index]):
            lines[index] = curved
    return lines


def read_boxes(scene: Scene, proposals: Sequence[Proposal], keywords: Sequence[str] = ()) -> list[Line]:
    """Each proposal's line, with its polygon as it is."""
    choices = [directions(proposal.points) for proposal in proposals]
    firsts = scene.recognise([tracks[0] for tracks in choices], keywords)
    upright = any(first.confidence >= SURE and abs(crops.heading(first.track)) < 45 for first in firsts)
    retries = [
        tracks[1:] if _in_doubt(first, upright) else [] for tracks, first in zip(choices, firsts, strict=True)
    ]
    others = iter(scene.recognise([track for tracks in retries for track in tracks], keywords))
    lines = []
    for proposal, first, tracks in zip(proposals, firsts, retries, strict=True):
        ranked = [(HANDICAP * _doubt(first), first)]
        ranked += [(_doubt(reading), reading) for reading in islice(others, len(tracks))]
        ranked.sort(key=lambda pair: pair[0])
        lines.append(Line(proposal, tuple(reading for _, reading in ranked)))
    return lines


def regions_of(scene: Scene, lines: Sequence[Line]) -> list[Region]:
    """The lines that are worth showing, in reading order."""
    settings = scene.settings
    readings = [line.readings[0] for line in lines if line.proposal.score >= settings.box_threshold]
    readings = [part for reading in readings for part in parts_of(reading, settings.unit)]
    readings = [each for each in readings if each.text and each.confidence >= settings.min_score]
    sideways = 2 * sum(-135 < crops.heading(each.track) < -45 for each in readings) >= len(readings)
    regions = [region_of(scene, each, each.confidence, sideways=sideways) for each in readings]
    return in_reading_order([region for region in regions if region])


def region_of(scene: Scene, reading: Reading, score: float, *, sideways: bool = False) -> Region | None:
    """The reading as a region, unless nothing of it lies inside the photo.

    Asking whether a line is a column costs a second reading, so one that runs to the right is
    taken for a row unless the photo lies `sideways`.
    """
    points = reading.track
    if (sideways or abs(crops.heading(points)) > 45) and scene.stands_upright(reading):
        points = crops.shift_start(points, -1)
    height, width = scene.pixels.shape[:2]
    try:
        return Region(
            repair_polygon(points, width, height), reading.text, score=round(score, 4), doubts=reading.doubts
        )
    except InputError:
        return None


def labelled_track(scene: Scene, line: Region) -> Points:
    """The track of a label. Imported ones often start at the wrong corner, so the model checks."""
    track = crops.track_of(line)
    if abs(crops.heading(track)) <= 45:
        return track
    tracks = (
        [crops.shift_start(track, steps) for steps in range(4)]
        if len(track) == 4
        else [track, crops.reverse_track(track)]
    )
    likeness = [
        Levenshtein.normalized_similarity(fold(each.text), fold(line.text))
        for each in scene.recognise(tracks)
    ]
    likeness[0] += LABEL_LEAD
    return tracks[int(np.argmax(likeness))]


def in_reading_order(regions: Sequence[Region]) -> list[Region]:
    """Row by row from the top, and from left to right within a row."""
    placed = []
    row, row_middle, row_height = 0, -np.inf, 0.0
    for region in sorted(regions, key=lambda region: sum(y for _, y in region.points) / len(region.points)):
        xs, ys = zip(*region.points, strict=True)
        middle, height = sum(ys) / len(ys), max(ys) - min(ys)
        if middle - row_middle > min(height, row_height) / 2:
            row, row_middle, row_height = row + 1, middle, height
        placed.append(((row, min(xs)), region))
    return [region for _, region in sorted(placed, key=lambda pair: pair[0])]


def directions(points: Points) -> list[Points]:
    """The tracks that a box may hold, the likeliest first."""
    width, height = crops.extent(points)
    if height < TALL * width or len(points) > 4:
        return [points, crops.reverse_track(points)]
    downwards = crops.shift_start(points, 1)
    return [downwards, crops.reverse_track(downwards), *([points] if height < 4 * width else [])]


def _is_loose(reading: Reading) -> bool:
    """Whether the text is unclear, or its characters are too narrow to be as high as their box."""
    length, thickness = crops.extent(reading.track)
    return reading.confidence < SURE or crops.natural_aspect(reading.text) * thickness > length


def _yield(line: Line) -> float:
    return line.score * len(fold(line.readings[0].text))


def _in_doubt(reading: Reading, among_upright: bool) -> bool:
    if not crops.is_steep(reading.track):
        is_small_print = among_upright and crops.extent(reading.track)[1] < SMALL_PRINT
        return _doubt(reading) > 1 - SURE and not is_small_print
    # A tall box that reads downwards as one character is more likely an upright "1" than a dash.
    return _doubt(reading) > 1 - SURE_IF_STEEP or len(reading.text) < 2


def _doubt(reading: Reading) -> float:
    """Lack of confidence, and more if the text is too short for its track: unread text leaves no trace."""
    length, thickness = crops.extent(reading.track)
    return 1.005 - reading.confidence * min(1.0, 2 * len(reading.text) * thickness / max(length, 1e-3))
