"""From proposals to regions: which way each line runs, and in what order the lines are read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from mlcore import crops
from mlcore.geometry import repair_polygon
from mlcore.messages import InputError
from mlcore.networks import curve_finding, settling
from mlcore.networks.encoded_image import EncodedImage, Proposal, Reading
from mlcore.networks.line_splitting import split_reading
from mlcore.regions import Points, Region
from mlcore.text import fold
from mlcore.tightening import tightened

TALL = 1.3
"""A box this many times as high as wide is first read downwards."""
CONFIDENT, CONFIDENT_IF_STEEP = 0.88, 0.97
"""A first reading this confident is not tried in other directions. A steep line may well run upwards."""
UPRIGHT_BIAS = 0.5
"""Scales down the first direction's uncertainty, since most text is the right way up."""
SMALL_PRINT = 20
"""Beside upright lines, a line under this many pixels high is not tried in other directions."""
CURVE_BIAS = 0.95
"""A curve is the tighter outline, so it wins with this share of the box's confident characters."""
LABEL_MARGIN = 0.3
"""A label's own direction stands unless another reads this much more like its text."""


@dataclass(frozen=True, slots=True)
class RecognisedLine:
    """A proposal, read in each direction that was worth trying. The best reading comes first."""

    proposal: Proposal
    readings: tuple[Reading, ...]

    @property
    def score(self) -> float:
        return self.readings[0].confidence


class Parts(NamedTuple):
    parts: list[tuple[int, Reading]]
    """Each with the position of the line that it is part of."""
    names_in_pieces: list[tuple[int, ...]]
    """The positions of lines that together show one known name."""


def read_image(encoded: EncodedImage) -> list[Region]:
    """All the text lines of a photo, in reading order."""
    return regions_of(encoded, read_lines(encoded, encoded.propose_all(encoded.settings.box_threshold)))


def read_lines(
    encoded: EncodedImage, proposals: Sequence[Proposal], keywords: Sequence[str] = ()
) -> list[RecognisedLine]:
    """Read each proposal, replacing its box with a curve if that reads at least as well."""
    lines = read_boxes(encoded, proposals, keywords)
    curves = {
        index: Proposal(curve, line.proposal.score)
        for index, line in enumerate(lines)
        if _is_loose(line.readings[0])
        and (curve := curve_finding.find_curve(encoded.pixels, line.proposal.points))
    }
    for index, curved in zip(curves, read_boxes(encoded, list(curves.values()), keywords), strict=True):
        if curved.score >= CONFIDENT and _confident_characters(curved) >= CURVE_BIAS * _confident_characters(
            lines[index]
        ):
            lines[index] = curved
    return lines


def read_boxes(
    encoded: EncodedImage, proposals: Sequence[Proposal], keywords: Sequence[str] = ()
) -> list[RecognisedLine]:
    """Read each proposal as it is, trying other directions where the first is uncertain."""
    choices = [candidate_tracks(proposal.points) for proposal in proposals]
    firsts = encoded.recognise([tracks[0] for tracks in choices], keywords)
    upright = any(first.confidence >= CONFIDENT and abs(crops.heading(first.track)) < 45 for first in firsts)
    retries = [
        tracks[1:] if _needs_other_directions(first, upright) else []
        for tracks, first in zip(choices, firsts, strict=True)
    ]
    others = iter(encoded.recognise([track for tracks in retries for track in tracks], keywords))
    lines = []
    for proposal, first, tracks in zip(proposals, firsts, retries, strict=True):
        ranked = [(UPRIGHT_BIAS * _uncertainty(first), first)]
        ranked += [(_uncertainty(reading), reading) for reading in islice(others, len(tracks))]
        ranked.sort(key=lambda pair: pair[0])
        lines.append(RecognisedLine(proposal, tuple(reading for _, reading in ranked)))
    return lines


def parts_of(encoded: EncodedImage, lines: Sequence[RecognisedLine]) -> Parts:
    """Settle the lines' readings by the known names, and split them into the settings' unit."""
    settings, readings = encoded.settings, [line.readings[0] for line in lines]
    in_pieces: list[tuple[int, ...]] = []
    if encoded.names:
        settled = settling.settle(readings, encoded.names, settings.min_score)
        readings, in_pieces = settled.readings, settled.names_in_pieces
    parts = [
        (at, part) for at, reading in enumerate(readings) for part in split_reading(reading, settings.unit)
    ]
    return Parts(parts, in_pieces)


def is_sideways(readings: Sequence[Reading]) -> bool:
    """Whether the photo lies on its side, so that most of its lines run upwards."""
    return 2 * sum(-135 < crops.heading(each.track) < -45 for each in readings) >= len(readings)


def tight(encoded: EncodedImage, reading: Reading) -> Reading:
    """Return the reading with its track drawn in to the ink, if the settings ask for that."""
    return (
        replace(reading, track=tightened(encoded.pixels, reading.track))
        if encoded.settings.tighten
        else reading
    )


def regions_of(encoded: EncodedImage, lines: Sequence[RecognisedLine]) -> list[Region]:
    """The lines that are worth showing, in reading order."""
    parts, in_pieces = parts_of(encoded, lines)
    parts = [(at, part) for at, part in parts if part.text and part.confidence >= encoded.settings.min_score]
    sideways = is_sideways([part for _at, part in parts])
    regions = [(at, region_of(encoded, part, part.confidence, sideways=sideways)) for at, part in parts]
    ordered = in_reading_order([region for _at, region in regions if region])
    for pieces in in_pieces:
        ordered = _gathered(ordered, [one for piece in pieces for at, one in regions if at == piece and one])
    return ordered


def _gathered(regions: list[Region], pieces: list[Region]) -> list[Region]:
    """Move the pieces of a name together, in their order, to where the first of them stands."""
    others = [region for region in regions if region not in pieces]
    first = min(map(regions.index, pieces), default=0)
    return [*others[:first], *pieces, *others[first:]]


def region_of(
    encoded: EncodedImage, reading: Reading, score: float, *, sideways: bool = False
) -> Region | None:
    """Convert a reading to a region, or return None if it lies outside the photo.

    Asking whether a line is a column costs a second reading, so one that runs to the right is
    taken for a row unless the photo lies `sideways`.
    """
    points, heading = reading.track, crops.heading(reading.track)
    # A tall box is read downwards first, and a lone Chinese character reads alike either way.
    is_lone = len(reading.text) == 1 and crops.is_wide(reading.text) and 45 < heading < 135
    if is_lone or ((sideways or abs(heading) > 45) and encoded.stands_upright(reading)):
        points = crops.shift_start(points, -1)
    height, width = encoded.pixels.shape[:2]
    try:
        return Region(
            repair_polygon(points, width, height), reading.text, score=round(score, 4), doubts=reading.doubts
        )
    except InputError:
        return None


def labelled_track(encoded: EncodedImage, line: Region) -> Points:
    """Return a label's track, checked by the model, since imported ones often start at the wrong corner."""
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
        for each in encoded.recognise(tracks)
    ]
    likeness[0] += LABEL_MARGIN
    return tracks[int(np.argmax(likeness))]


def in_reading_order(regions: Sequence[Region]) -> list[Region]:
    """Sort regions row by row from the top, and from left to right within a row."""
    placed = []
    row, row_middle, row_height = 0, -np.inf, 0.0
    for region in sorted(regions, key=lambda region: sum(y for _, y in region.points) / len(region.points)):
        xs, ys = zip(*region.points, strict=True)
        middle, height = sum(ys) / len(ys), max(ys) - min(ys)
        if middle - row_middle > min(height, row_height) / 2:
            row, row_middle, row_height = row + 1, middle, height
        placed.append(((row, min(xs)), region))
    return [region for _, region in sorted(placed, key=lambda pair: pair[0])]


def candidate_tracks(points: Points) -> list[Points]:
    """The tracks that a box may hold, the likeliest first."""
    width, height = crops.extent(points)
    if height < TALL * width or len(points) > 4:
        return [points, crops.reverse_track(points)]
    downwards = crops.shift_start(points, 1)
    return [downwards, crops.reverse_track(downwards), *([points] if height < 4 * width else [])]


def _is_loose(reading: Reading) -> bool:
    """Whether the text is unclear, or its characters are too narrow to be as high as their box."""
    length, thickness = crops.extent(reading.track)
    return reading.confidence < CONFIDENT or crops.natural_aspect(reading.text) * thickness > length


def _confident_characters(line: RecognisedLine) -> float:
    return line.score * len(fold(line.readings[0].text))


def _needs_other_directions(reading: Reading, among_upright: bool) -> bool:
    if not crops.is_steep(reading.track):
        is_small_print = among_upright and crops.extent(reading.track)[1] < SMALL_PRINT
        return _uncertainty(reading) > 1 - CONFIDENT and not is_small_print
    # A tall box that reads downwards as one character is more likely an upright "1" than a dash.
    return _uncertainty(reading) > 1 - CONFIDENT_IF_STEEP or len(reading.text) < 2


def _uncertainty(reading: Reading) -> float:
    """Return one minus the confidence, or more if the text is too short to fill its track."""
    length, thickness = crops.extent(reading.track)
    return 1.005 - reading.confidence * min(1.0, 2 * len(reading.text) * thickness / max(length, 1e-3))
