"""Cutting a line into its words, for projects that label single words."""

import re
from dataclasses import replace
from statistics import fmean

from mlcore import crops
from mlcore.networks.scene import Reading

OVERHANG = 0.8
"""A word ends this many character pitches beyond the middle of its last character."""


def words_of(reading: Reading) -> list[Reading]:
    spans = [found.span() for found in re.finditer(r"\S+", reading.text)]
    letters = reading.letters
    if len(spans) < 2 or not letters:
        return [reading]
    overhang = OVERHANG * (letters[-1].place - letters[0].place) / (len(letters) - 1)
    words = []
    for first, end in spans:
        start = max(letters[first].place - overhang, 0) if first else 0
        stop = min(letters[end - 1].place + overhang, 1) if end < len(letters) else 1
        doubts = [
            replace(each, index=each.index - first) for each in reading.doubts if first <= each.index < end
        ]
        confidence = min(fmean(letter.chance for letter in letters[first:end]), 1.0)
        track = crops.section(reading.track, start, stop)
        words.append(Reading(track, reading.text[first:end], confidence, doubts=tuple(doubts)))
    return words
