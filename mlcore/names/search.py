"""Finding the names that a lattice may show, by a beam search through the trie.

A name's cost is that of its best CTC alignment beside the free reading, in nats. Frames before and after it
are free, so it is also found inside a longer line. All the names with one prefix share that prefix's work.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mlcore.names.index import NameIndex
from mlcore.names.keys import Codes, fold_codes
from mlcore.names.lattice import BLANK, FLOOR, Lattice

BEAM = 200
"""The most prefixes of one length that are extended."""
FORBIDDEN = 1e3
"""The cost of what may not be. It is finite, so that running sums can be subtracted."""

Floats = NDArray[np.float64]


class FrameCosts:
    """What it costs to read each folded character, or a blank, in each frame of a lattice."""

    def __init__(self, lattice: Lattice, sure: float = 2.0) -> None:
        """A frame whose likeliest character is at least as probable as `sure` can show no other."""
        self.letters, rows = np.unique(
            np.append(fold_codes(lattice.codes), np.uint32(BLANK)), return_inverse=True
        )
        # The last row stands for every character that the lattice lacks.
        shape = len(self.letters) + 1, len(lattice)
        cells = rows[:-1] * len(lattice) + lattice.frames
        chances = np.bincount(cells, lattice.chances, shape[0] * shape[1]).reshape(shape)
        read = self.rows_of(fold_codes(lattice.path)), np.arange(len(lattice))
        self.table: Floats = np.maximum(np.log(chances[read] / np.maximum(chances, FLOOR)), 0)
        self.table[:, lattice.peaks >= sure] = FORBIDDEN
        self.table[read] = 0
        self.blank: Floats = self.table[0]

    def rows_of(self, letters: Codes) -> NDArray[np.intp]:
        rows = np.searchsorted(self.letters, letters)
        return np.where(self.letters.take(rows, mode="clip") == letters, rows, len(self.letters))


def search(index: NameIndex, costs: FrameCosts, budget: float) -> Iterator[tuple[int, float]]:
    """Yield the first entry and the cost of each key that fits somewhere within the budget."""
    rows = costs.rows_of(index.alphabet)
    cheapest = costs.table.min(axis=1)[rows]
    nodes, least = np.zeros(1, np.intp), np.zeros(1)
    # By node and frame: the cost of having read the prefix before the frame, and of that with a blank last.
    before = after_blank = np.zeros((1, len(costs.blank)))
    while len(nodes):
        parents, children = _children(index, nodes)
        letters = index.node_letters[children]
        kept = _cheapest(least[parents] + cheapest[letters], budget, 4 * BEAM)
        parents, children, letters = parents[kept], children[kept], letters[kept]
        repeats = letters == index.node_letters[nodes[parents]]
        entering = np.where(repeats[:, None], after_blank[parents], before[parents])
        on_letter = _staying(entering, costs.table[rows[letters]])
        least = on_letter.min(axis=1)
        kept = _cheapest(least, budget, BEAM)
        nodes, least, after_letter = children[kept], least[kept], _delayed(on_letter[kept])
        ending = index.node_entries[nodes] >= 0
        yield from zip(index.node_entries[nodes[ending]].tolist(), least[ending].tolist(), strict=True)
        after_blank = _delayed(_staying(after_letter, costs.blank[None]))
        before = np.minimum(after_letter, after_blank)


def align(key: Codes, costs: FrameCosts) -> list[range]:
    """Return the frames of each character of the key, on its cheapest path."""
    table = costs.table[costs.rows_of(key)]
    blank, steps = costs.blank[None], []
    after_letter = after_blank = np.zeros_like(blank)
    for at, row in enumerate(table):
        is_repeat = at > 0 and key[at] == key[at - 1]
        entering = after_blank if is_repeat else np.minimum(after_letter, after_blank)
        on_letter = _staying(entering, row[None])
        steps.append((entering[0], row, after_letter[0], after_blank[0]))
        after_letter = _delayed(on_letter)
        after_blank = _delayed(_staying(after_letter, blank))
    last, runs = int(on_letter[0].argmin()), []
    for entering_row, row, left_letter, left_blank in reversed(steps):
        first = _entered_at(entering_row, row, last)
        runs.append(range(first, last + 1))
        by_blank = first > 0 and left_blank[first] == entering_row[first]
        last = (_entered_at(left_letter, blank[0], first - 1) if by_blank else first) - 1
    return runs[::-1]


def _children(index: NameIndex, nodes: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return, for each child of the nodes, its parent's position among them, and its own number."""
    firsts = index.first_children[nodes]
    counts = index.first_children[nodes + 1] - firsts
    parents = np.repeat(np.arange(len(nodes)), counts)
    return parents, np.arange(len(parents)) + (firsts - np.cumsum(counts) + counts)[parents]


def _cheapest(costs: Floats, budget: float, most: int) -> NDArray[np.intp]:
    within = np.flatnonzero(costs <= budget)
    return within if len(within) <= most else within[np.argpartition(costs[within], most)[:most]]


def _staying(entering: Floats, each_frame: Floats) -> Floats:
    """Return the least cost of being in a state at each frame, having entered it then or earlier."""
    spent = np.cumsum(each_frame, axis=1)
    return np.asarray(spent + np.minimum.accumulate(entering - spent + each_frame, axis=1))


def _entered_at(entering: Floats, each_frame: Floats, last: int) -> int:
    """Return the frame at which the cheapest stay in a state up to frame `last` began."""
    return int((entering + each_frame - np.cumsum(each_frame))[: last + 1].argmin())


def _delayed(costs: Floats) -> Floats:
    later = np.empty_like(costs)
    later[:, 0], later[:, 1:] = FORBIDDEN, costs[:, :-1]
    return later
