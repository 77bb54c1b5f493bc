"""What a recogniser saw along a line: the characters that each frame may show."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mlcore.names.keys import Codes, codes_of

BLANK = 0
FLOOR = 3e-5
"""A character that is less probable than this in a frame is not kept, and counts as this probable."""


@dataclass(frozen=True, eq=False, slots=True)
class Lattice:
    """CTC frames as a sparse table, with a row for each character that a frame may show."""

    path: Codes
    """The likeliest character of each frame."""
    peaks: NDArray[np.float32]
    """Its probability."""
    places: NDArray[np.float32]
    """Where each frame lies, as a share of the line's length."""
    frames: NDArray[np.int32]
    codes: Codes
    chances: NDArray[np.float32]

    @classmethod
    def of_characters(cls, choices: Sequence[dict[str, float]], places: Sequence[float]) -> Self:
        """Build the lattice of a reading that has no frames, from each character's probable values.

        The first value is the one that was read. A blank frame lies before and after each character.
        """
        rows = [(2 * at, BLANK, 1.0) for at in range(len(choices) + 1)]
        rows += [
            (2 * at + 1, ord(character), chance)
            for at, choice in enumerate(choices)
            for character, chance in choice.items()
        ]
        path, peaks = np.zeros(2 * len(choices) + 1, np.uint32), np.ones(2 * len(choices) + 1, np.float32)
        path[1::2] = codes_of("".join(next(iter(choice)) for choice in choices))
        peaks[1::2] = [next(iter(choice.values())) for choice in choices]
        spread = np.interp(np.arange(len(path)), [0, *range(1, len(path), 2), len(path)], [0, *places, 1])
        frames, codes, chances = zip(*rows, strict=True)
        return cls(
            path,
            peaks,
            spread.astype(np.float32),
            np.array(frames, np.int32),
            np.array(codes, np.uint32),
            np.array(chances, np.float32),
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Put lattices end to end, with a blank frame after each."""
        blank = cls.of_characters([], [])
        pieces = [piece for part in parts for piece in (part, blank)]
        starts = accumulate(map(len, pieces), initial=0)
        moved = [replace(one, frames=one.frames + start) for one, start in zip(pieces, starts, strict=False)]
        return cls(*(np.concatenate([getattr(one, field.name) for one in moved]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.path)

    def between(self, start: float, stop: float) -> Self:
        """Return the lattice of the part of the line between two shares of its length."""
        part = self.section(*np.searchsorted(self.places, (start, stop)).tolist())
        return replace(part, places=(part.places - start) / (stop - start))

    def section(self, first: int, end: int) -> Self:
        """Return the frames from `first` up to `end`."""
        rows = (self.frames >= first) & (self.frames < end)
        path, peaks, places = self.path[first:end], self.peaks[first:end], self.places[first:end]
        return type(self)(
            path, peaks, places, self.frames[rows] - first, self.codes[rows], self.chances[rows]
        )

    def chance(self, frame: int, code: int) -> float:
        return max(float(self.chances[(self.frames == frame) & (self.codes == code)].sum()), FLOOR)


def runs_of(path: Codes) -> list[range]:
    """Return the frames of each character that a CTC path writes."""
    edges = [0, *(np.flatnonzero(path[1:] != path[:-1]) + 1).tolist(), len(path)]
    return [range(a, b) for a, b in pairwise(edges) if a < b and path[a] != BLANK]
