"""Cutting a line into parts, for projects whose labels are phrases or single words."""

from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median

from mlcore import crops
from mlcore.networks.encoded_image import Reading
from mlcore.networks.manifest import Unit

OVERHANG = 0.8
"""A part ends this many character pitches beyond the middle of its last character."""
GAP = 1.45
"""Chinese is seldom read with its spaces, so characters this many pitches apart have one between them."""


def split_reading(reading: Reading, unit: Unit) -> list[Reading]:
    if unit == "lines" or len(reading.letters) < 2 or len(spans := _spans(reading, unit)) < 2:
        return [reading]
    return [part_of(reading, first, end) for first, end in spans]


def part_of(reading: Reading, first: int, end: int) -> Reading:
    """Return the reading of `text[first:end]`, on its part of the track. It needs two letters or more."""
    letters = reading.letters
    overhang = OVERHANG * (letters[-1].place - letters[0].place) / (len(letters) - 1)
    start = max(letters[first].place - overhang, 0) if first else 0
    stop = min(letters[end - 1].place + overhang, 1) if end < len(letters) else 1
    doubts = [replace(each, index=each.index - first) for each in reading.doubts if first <= each.index < end]
    confidence = min(fmean(letter.chance for letter in letters[first:end]), 1.0)
    kept = [replace(each, place=(each.place - start) / (stop - start)) for each in letters[first:end]]
    track = crops.section(reading.track, start, stop)
    lattice = None if reading.lattice is None else reading.lattice.between(start, stop)
    return Reading(track, reading.text[first:end], confidence, (), tuple(doubts), tuple(kept), lattice)


def _spans(reading: Reading, unit: Unit) -> list[tuple[int, int]]:
    """Return the parts' spans in the text. Words end at every space, phrases only at one beside Chinese."""
    text, places = reading.text, [letter.place for letter in reading.letters]
    written = [index for index, character in enumerate(text) if not character.isspace()]
    wide = [crops.is_wide(character) for character in text]
    pitches = [places[b] - places[a] for a, b in pairwise(written) if wide[a] and wide[b]]
    spans, first = [], 0
    for a, b in pairwise(written):
        apart = wide[a] and wide[b] and len(pitches) > 2 and places[b] - places[a] > GAP * median(pitches)
        if apart or (b > a + 1 and (unit == "words" or wide[a] or wide[b])):
            spans.append((first, a + 1))
            first = b
    return [*spans, (first, len(text))]
