"""How likely a label's text is to be mistyped, going by what a model reads in its box.

A model disagrees with a fifth of all right labels, mostly on small or blurred text. A slip of the finger
looks different: the model is sure of its own reading, finds the label very unlikely, and is one edit from it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from mlcore.networks.encoded_image import Reading
from mlcore.networks.lines import labelled_track
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.regions import Region
from mlcore.text import canonical_form

MAX_COST = 12.0
"""The cost in nats, over the model's own reading, at which a label counts as wholly unlikely."""
TRUNCATION_COST = 6.0
"""The cost given to a label that lacks its first or last character, which would otherwise align for free."""
MIN_SCORE = 0.1
NOT_FOUND_SCORE = 0.3
"""The score of a keyword that the model finds nowhere, and sees nothing like."""


@dataclass(frozen=True, slots=True)
class SuspectedTypo:
    line: int
    score: float
    """From 0 to 1, for ranking. It is not a probability."""
    reading: str
    """What the model takes the line to say; empty if it can't tell."""


def check_lines(reader: Reader, pixels: Pixels, lines: Sequence[Region]) -> list[SuspectedTypo]:
    """Return the lines whose text may be mistyped."""
    encoded, suspects = reader.encode(pixels), []
    for index, line in enumerate(lines):
        if not line.illegible and (letters := len(canonical_form(line.text))):
            encoded.settings = replace(reader.settings, max_distance=MAX_COST / math.sqrt(letters))
            [reading] = encoded.recognise([labelled_track(encoded, line)], [line.text])
            if (score := _score(line.text, reading)) >= MIN_SCORE:
                suspects.append(SuspectedTypo(index, score, reading.text))
    return suspects


def check_keyword(line: int, keyword: str, readings: Sequence[Region]) -> SuspectedTypo:
    """Score a keyword that got no box. A typo is likelier if the model read nearly the same words."""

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
    """Return every run of consecutive words in the text."""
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
