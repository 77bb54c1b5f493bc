"""How likely a label's text is to be mistyped, going by what a model reads in its box.

A model disagrees with a fifth of all right labels, mostly on small or blurred text. A slip of the finger
looks different: the model is sure of its own reading, finds the label very unlikely, and is one edit from it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from mlcore.networks import Reader
from mlcore.networks.lines import labelled_track
from mlcore.networks.scene import Reading
from mlcore.photos import Pixels
from mlcore.regions import Region
from mlcore.text import plain

RULED_OUT = 12.0
"""A label that costs this many nats more than the model's own reading could not be more unlikely."""
CUT_SHORT = 6.0
"""A label that lacks its first or last character fits inside the line at no cost, and is charged this."""
MIN_SCORE = 0.1
UNFOUND = 0.3
"""The score of a keyword that the model finds nowhere, and sees nothing like."""


@dataclass(frozen=True, slots=True)
class Suspect:
    line: int
    score: float
    """From 0 to 1. It ranks, and is no probability."""
    reading: str
    """What the model takes the line to say; empty if it can't tell."""


def in_lines(reader: Reader, pixels: Pixels, lines: Sequence[Region]) -> list[Suspect]:
    scene, suspects = reader.look(pixels), []
    for index, line in enumerate(lines):
        if not line.illegible and (letters := len(plain(line.text))):
            scene.settings = replace(reader.settings, max_distance=RULED_OUT / math.sqrt(letters))
            [reading] = scene.recognise([labelled_track(scene, line)], [line.text])
            if (score := _score(line.text, reading)) >= MIN_SCORE:
                suspects.append(Suspect(index, score, reading.text))
    return suspects


def of_keyword(line: int, keyword: str, readings: Sequence[Region]) -> Suspect:
    """For a keyword without a box. It is likelier a slip if words that the model read are nearly the same."""

    def likeness(reading: Region) -> float:
        return Levenshtein.normalized_similarity(plain(keyword), plain(reading.text), score_cutoff=0.5)

    words = [replace(reading, text=run) for reading in readings for run in _runs(reading.text)]
    if (nearest := max(words, key=likeness, default=None)) and 0 < likeness(nearest) < 1:
        return Suspect(line, max(likeness(nearest) * (nearest.score or 0) ** 2, UNFOUND), nearest.text)
    return Suspect(line, UNFOUND, "")


def _runs(text: str) -> list[str]:
    """The text, and each run of its words."""
    words = text.split()
    return [" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]


def _score(text: str, reading: Reading) -> float:
    label = plain(text)
    if not (edits := Levenshtein.editops(label, plain(reading.text))):
        return 0
    cost = min((fit.distance * math.sqrt(len(label)) for fit in reading.alignments), default=RULED_OUT)
    if any(edit.tag == "insert" and edit.src_pos in (0, len(label)) for edit in edits):
        cost = max(cost, CUT_SHORT)
    return cost / RULED_OUT * reading.confidence**2 / math.sqrt(len(edits))
