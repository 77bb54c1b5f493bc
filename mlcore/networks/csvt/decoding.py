"""Driving the decoder step by step, whichever runtime runs it: to read freely, and to measure equation 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlcore.networks.csvt.vocabulary import END, MAX_LENGTH


@dataclass(frozen=True, slots=True)
class Engine:
    """The methods of `Network` that have these names, on arrays."""

    look: Callable[..., tuple[Any, ...]]
    encode: Callable[..., tuple[Any, ...]]
    step: Callable[..., tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class Encoded:
    """Lines as the decoder takes them."""

    frames: NDArray[np.float32]
    keys: NDArray[np.float32]
    memory: NDArray[np.float32]

    def __getitem__(self, rows: Sequence[int]) -> "Encoded":
        return Encoded(self.frames[rows], self.keys[rows], self.memory[rows])


@dataclass(frozen=True, slots=True)
class Decoded:
    """One row for each step, of which the last is the end unless the text is as long as can be."""

    classes: NDArray[np.int64]
    chances: NDArray[np.float32]
    """The likeliest few, the best first."""
    frames: NDArray[np.float32]


def read(engine: Engine, lines: Encoded) -> list[Decoded]:
    """Greedily."""
    previous, memory = np.full(len(lines.frames), END), lines.memory
    steps: list[tuple[NDArray[Any], ...]] = []
    lengths = np.zeros(len(previous), int)
    going = np.ones(len(previous), bool)
    while going.any() and len(steps) < MAX_LENGTH:
        classes, chances, frame, _distance, memory = engine.step(
            previous, previous, memory, lines.frames, lines.keys
        )
        steps.append((classes, chances, frame))
        previous = np.ascontiguousarray(classes[:, 0])
        lengths += going
        going &= previous != END
    columns = [np.stack(column, axis=1) for column in zip(*steps, strict=True)]
    return [Decoded(*(column[row, :length] for column in columns)) for row, length in enumerate(lengths)]


def padded(texts: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """Texts x (the longest + 2): each between ends, so that a step's input is beside its target."""
    table = np.full((len(texts), max(map(len, texts)) + 2), END)
    for row, text in zip(table, texts, strict=True):
        row[1 : 1 + len(text)] = text
    return table


def distances(engine: Engine, lines: Encoded, keywords: Sequence[Sequence[int]]) -> NDArray[np.float64]:
    """Equation 1 for each line and the keyword beside it, which the decoder is given as its input."""
    given, lengths = padded(keywords).T.copy(), np.array(list(map(len, keywords)))
    memory, sums = lines.memory, np.zeros(len(keywords))
    for step in range(lengths.max()):
        *_, distance, memory = engine.step(given[step], given[step + 1], memory, lines.frames, lines.keys)
        sums += distance * (step < lengths)
    return np.asarray(sums / lengths)
