"""The recogniser's classes: from frames to text, and from text to classes."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mlcore.text import fold, simplify

Frames = NDArray[np.float32]
"""A probability for each class in each frame of a line, frames x classes."""

BLANK = 0


class Alphabet:
    def __init__(self, characters: Sequence[str]) -> None:
        self.characters = ("", *characters)
        self._classes = {character: index for index, character in enumerate(self.characters)}

    def decode(self, frames: Frames, best: NDArray[np.intp]) -> tuple[str, float]:
        """The text of each frame's best class, and the mean probability of its characters."""
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(frames[np.arange(len(best)), best], starts)
        written = best[starts] != BLANK
        text = "".join(self.characters[index] for index in best[starts][written]).strip()
        return text, min(float(peaks[written].mean()), 1.0) if text else 0.0

    def encode(self, text: str) -> list[int] | None:
        """The classes of the text, or None if it has a character that the recogniser lacks."""
        classes = [
            self._classes.get(character) or self._classes.get(unicodedata.normalize("NFKC", character))
            for character in " ".join(text.split())
        ]
        return [index for index in classes if index] if all(classes) else None

    def forms(self, character: str) -> list[int]:
        """The classes that are this character but for case, width, or traditional form."""
        return self._forms.get(simplify(fold(character)), [])

    @property
    def silent(self) -> list[int]:
        """The classes that folding drops: the blank, spaces and punctuation."""
        return self._forms[""]

    @cached_property
    def _forms(self) -> dict[str, list[int]]:
        forms = defaultdict(list)
        for index, plain in enumerate(simplify("\n".join(map(fold, self.characters))).split("\n")):
            forms[plain].append(index)
        return dict(forms)
