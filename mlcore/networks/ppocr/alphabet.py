"""The recogniser's classes: from frames to text, and from text to classes."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mlcore.names.lattice import FLOOR, Lattice
from mlcore.networks.encoded_image import CONFIDENT, MIN_ALTERNATIVE_PROBABILITY, Letter, Reading
from mlcore.regions import Doubt, Points
from mlcore.text import canonical_form, fold, simplify

Frames = NDArray[np.float32]
"""A probability for each class in each frame of a line, frames x classes."""

BLANK = 0
MAX_ALTERNATIVES = 4


class Alphabet:
    def __init__(self, characters: Sequence[str]) -> None:
        self.characters = ("", *characters)
        self._classes = {character: index for index, character in enumerate(self.characters)}
        self._codes = np.array([ord(each[0]) if each else 0 for each in self.characters], np.uint32)

    def decode(self, track: Points, frames: Frames, best: NDArray[np.intp]) -> Reading:
        """Decode greedily. The confidence is the mean probability of the characters."""
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(frames[np.arange(len(best)), best], starts)
        written = best[starts] != BLANK
        spelt = "".join(self.characters[index] for index in best[starts][written])
        if not (text := spelt.strip()):
            return Reading(track, "", 0.0)
        indent = len(spelt) - len(spelt.lstrip())
        runs = np.column_stack([starts, [*starts[1:], len(best)]])[written]
        doubts = tuple(
            Doubt(int(place) - indent, self._alternatives(frames[slice(*runs[place])], spelt[place]))
            for place in np.flatnonzero(peaks[written] < CONFIDENT)
            if not spelt[place].isspace()
        )
        letters = tuple(map(Letter, (runs.mean(axis=1) / len(best)).tolist(), peaks[written].tolist()))
        confidence = min(float(peaks[written].mean()), 1.0)
        letters = letters[indent : indent + len(text)]
        return Reading(track, text, confidence, (), doubts, letters, self._lattice(frames, best))

    def _lattice(self, frames: Frames, best: NDArray[np.intp]) -> Lattice:
        rows, classes = np.divmod(np.flatnonzero(frames > FLOOR), frames.shape[1])
        steps = np.arange(len(best))
        places = ((steps + 0.5) / len(best)).astype(np.float32)
        return Lattice(
            self._codes[best],
            frames[steps, best],
            places,
            rows.astype(np.int32),
            self._codes[classes],
            frames[rows, classes],
        )

    def _alternatives(self, frames: Frames, character: str) -> str:
        """The other characters that these frames may show, the likeliest first."""
        chances = frames.max(axis=0)
        likely = sorted(
            np.flatnonzero(chances > MIN_ALTERNATIVE_PROBABILITY), key=lambda index: -chances[index]
        )
        return "".join(self.characters[index].strip() for index in likely).replace(character, "")[
            :MAX_ALTERNATIVES
        ]

    def encode(self, text: str) -> list[int] | None:
        """The classes of the text, or None if it has a character that the recogniser lacks."""
        classes = [
            self._classes.get(character) or self._classes.get(unicodedata.normalize("NFKC", character))
            for character in " ".join(text.split())
        ]
        return [index for index in classes if index] if all(classes) else None

    def missing(self, texts: Iterable[str]) -> str:
        """The characters of the texts that can't be encoded, in code point order."""
        used = {character for text in texts for character in text}
        return "".join(sorted(each for each in used if each.isprintable() and self.encode(each) is None))

    def forms(self, character: str) -> list[int]:
        """The classes that are this character but for case, width, or traditional form."""
        return self._forms.get(canonical_form(character), [])

    @property
    def silent(self) -> list[int]:
        """The classes that folding drops: the blank, spaces and punctuation."""
        return self._forms[""]

    @cached_property
    def _forms(self) -> dict[str, list[int]]:
        forms = defaultdict(list)
        for index, form in enumerate(simplify("\n".join(map(fold, self.characters))).split("\n")):
            forms[form].append(index)
        return dict(forms)
