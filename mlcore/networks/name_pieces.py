"""Finding the neighbouring lines that may be the rows or the pieces of one name."""

from collections.abc import Iterator, Sequence

import numpy as np

from mlcore import crops
from mlcore.names.keys import key_of
from mlcore.networks.encoded_image import Reading
from mlcore.regions import Points

MAX_PIECES = 4
SHORT_PIECE = 5
"""One of a name's pieces has at most this many characters."""
INNER_PIECE = 2
"""So many at most have those between the first and the last."""
MAX_SIZE_RATIO, MIN_STEP, MAX_GAP = 2.5, 0.4, 1.2
"""How two neighbours' thicknesses may differ, and in the smaller thickness, how far apart they lie."""
MIN_IN_LINE = 0.3
"""The share of the smaller one's height, or width, that they have in common."""


def chains_of(readings: Sequence[Reading]) -> Iterator[tuple[int, ...]]:
    """Yield the positions of readings that follow one another, to the right or downwards."""
    lengths = [len(key_of(one.text)) for one in readings]
    following = _following([one.track for one in readings], lengths)
    chains: list[tuple[int, ...]] = [(at, after) for at in range(len(readings)) for after in following[at]]
    while chains:
        yield from (chain for chain in chains if min(lengths[at] for at in chain) <= SHORT_PIECE)
        chains = [
            (*chain, after)
            for chain in chains
            if len(chain) < MAX_PIECES and lengths[chain[-1]] <= INNER_PIECE
            for after in following[chain[-1]]
            if after not in chain
        ]


def _following(tracks: Sequence[Points], lengths: Sequence[int]) -> list[set[int]]:
    """Return for each line its nearest neighbour of a like size to the right, and that below."""
    following: list[set[int]] = [set() for _track in tracks]
    if len(tracks) < 2:
        return following
    low = np.array([np.min(track, axis=0) for track in tracks])
    high = np.array([np.max(track, axis=0) for track in tracks])
    sizes, middles = np.array([crops.extent(track)[1] for track in tracks]), (low + high) / 2
    for at in np.flatnonzero(lengths):
        size = np.minimum(sizes, sizes[at])
        alike = (np.maximum(sizes, sizes[at]) < MAX_SIZE_RATIO * size) & (np.array(lengths) > 0)
        shared = np.minimum(high, high[at]) - np.maximum(low, low[at])
        for axis in (0, 1):
            ahead = middles[:, axis] - middles[at, axis]
            in_line = (
                shared[:, 1 - axis] > MIN_IN_LINE * np.minimum(high - low, high[at] - low[at])[:, 1 - axis]
            )
            near = np.flatnonzero(
                alike & in_line & (ahead > MIN_STEP * size) & (-shared[:, axis] < MAX_GAP * size)
            )
            if len(near):
                following[at].add(int(near[ahead[near].argmin()]))
    return following
