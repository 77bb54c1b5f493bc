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
from mlcore.text import canonical_form

MAX_COST = 12.0
"""A label that costs this many nats more than the model's own reading could not be more unlikely."""
TRUNCATION_COST = 6.0
"""A label that lacks its first or last character fits inside the line at no cost, and is charged this."""
MIN_SCORE = 0.1
NOT_FOUND_SCORE = 0.3
"""The score of a keyword that the model finds nowhere, and sees nothing like."""


@dataclass(frozen=True, slots=True)
class SuspectedTypo:
    line: int
    score: float
    """From 0 to 1. It ranks, and is no probability."""
    reading: str
    """What the model takes the line to say; empty if it can't tell."""


def check_lines(reader: Reader, pixels: Pixels, lines: Sequence[Region]) -> list[SuspectedTypo]:
    scene, suspects = reader.look(pixels), []
    for index, line in enumerate(lines):
        if not line.illegible and (letters := len(canonical_form(line.text))):
            scene.settings = replace(reader.settings, max_distance=MAX_COST / math.sqrt(letters))
            [reading] = scene.recognise([labelled_track(scene, line)], [line.text])
            if (score := _score(line.text, reading)) >= MIN_SCORE:
                suspects.append(SuspectedTypo(index, score, reading.text))
    return suspects


def check_keyword(line: int, keyword: str, readings: Sequence[Region]) -> SuspectedTypo:
    """For a keyword without a box. It is likelier a slip if words that the model read are nearly the same."""

    def likeness(reading: Region) -> float:
        return Levenshtein.normalized_similarity(
            canonical_form(keyword), canonical_form(reading.text), score_cutoff=0.5
        )

    words = [replace(reading, text=run) for reading in readings for run in _word_ngrams(reading.text)]
    if (nearest := max(words, key=likeness, default=None)) and 0 < likeness(nearest) < 1:
        return SuspectedTypo(
            line, max(likeness(nearest) * (nearest.score or 0) ** 2, NOT_FOUND_SCORE), nearest.text
        )
    return SuspectedTypo(line, NOT_FOUND_SCORE, "")


def _word_ngrams(text: str) -> list[str]:
    """The text, and each run of its words."""
    words = text.split()
    return [" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]


def _score(text: str, reading: Reading) -> float:
    label = canonical_form(text)
    if not (edits := Levenshtein.editops(label, canonical_form(reading.text))):
        return 0
    cost = min((fit.distance * math.sqrt(len(label)) for fit in reading.alignments), default=MAX_COST)
    if any(edit.tag == "insert" and edit.src_pos in (0, len(label)) for edit in edits):
        cost = max(cost, TRUNCATION_COST)
    return cost / MAX_COST * reading.confidence**2 / math.sqrt(len(edits))
