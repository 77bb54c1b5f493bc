"""Running the decoder step by step on any runtime: greedy decoding, and the distance of equation 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlcore.networks.csvt.vocabulary import END, MAX_LENGTH


@dataclass(frozen=True, slots=True)
class Engine:
    """The three graphs of `Network`, as functions of arrays."""

    encode_image: Callable[..., tuple[Any, ...]]
    encode: Callable[..., tuple[Any, ...]]
    step: Callable[..., tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class EncodedLines:
    """The encoder's output for a batch of lines."""

    frames: NDArray[np.float32]
    keys: NDArray[np.float32]
    memory: NDArray[np.float32]

    def __getitem__(self, rows: Sequence[int]) -> "EncodedLines":
        return EncodedLines(self.frames[rows], self.keys[rows], self.memory[rows])


@dataclass(frozen=True, slots=True)
class DecodedLine:
    """The decoder's output for one line, with a row for each step, including the end token's."""

    classes: NDArray[np.int64]
    chances: NDArray[np.float32]
    """Probabilities of the few likeliest classes, the best first."""
    frames: NDArray[np.float32]


def greedy_decode(engine: Engine, lines: EncodedLines) -> list[DecodedLine]:
    """Decode each line, taking the likeliest class at each step."""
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
    return [DecodedLine(*(column[row, :length] for column in columns)) for row, length in enumerate(lengths)]


def padded(texts: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """Return texts x (longest + 2) classes, padded with END on both sides for teacher forcing."""
    table = np.full((len(texts), max(map(len, texts)) + 2), END)
    for row, text in zip(table, texts, strict=True):
        row[1 : 1 + len(text)] = text
    return table


def distances(engine: Engine, lines: EncodedLines, keywords: Sequence[Sequence[int]]) -> NDArray[np.float64]:
    """Return equation 1 for each pair of a line and a keyword, with the keyword as the decoder's input."""
    given, lengths = padded(keywords).T.copy(), np.array(list(map(len, keywords)))
    memory, sums = lines.memory, np.zeros(len(keywords))
    for step in range(lengths.max()):
        *_, distance, memory = engine.step(given[step], given[step + 1], memory, lines.frames, lines.keys)
        sums += distance * (step < lengths)
    return np.asarray(sums / lengths)
