from itertools import groupby, product

import numpy as np
import pytest

from mlcore.names.index import NameIndex
from mlcore.names.keys import codes_of
from mlcore.names.search import FrameCosts, align, search
from mlcore.networks.ppocr.alphabet import Alphabet
from tests.pictures import box

CHARACTERS = "甲乙丙"


def cheapest_by_trying_every_path(frames):
    """For each text, the least cost of any CTC path over any run of the frames."""
    costs, least = np.log(frames.max(axis=1, keepdims=True) / frames), {}
    for first in range(len(frames)):
        for length in range(1, len(frames) - first + 1):
            for path in product(range(len(CHARACTERS) + 1), repeat=length):
                text = "".join(CHARACTERS[each - 1] for each, _run in groupby(path) if each)
                cost = costs[np.arange(first, first + length), path].sum()
                least[text] = min(least.get(text, np.inf), cost)
    return least


@pytest.mark.parametrize("seed", range(8))
def test_the_search_and_the_alignment_find_each_name_at_its_least_ctc_cost(seed):
    frames = (np.random.default_rng(seed).dirichlet([0.5] * 4, 5) + 1e-3).astype(np.float32)
    frames[0, 1] = 1
    costs = FrameCosts(Alphabet(CHARACTERS).decode(box(), frames, frames.argmax(axis=1)).lattice)
    names = ["".join(text) for length in (1, 2, 3) for text in product(CHARACTERS, repeat=length)]
    index, truth = NameIndex.of(names), cheapest_by_trying_every_path(frames)
    found = {index.name(entry): cost for entry, cost in search(index, costs, 4)}
    assert found == pytest.approx({name: truth[name] for name in names if truth[name] <= 4}, abs=1e-4)
    for name, cost in found.items():
        runs = align(codes_of(name), costs)
        rows = np.zeros(len(frames), int)
        for run, row in zip(runs, costs.rows_of(codes_of(name)), strict=True):
            rows[run] = row
        span = range(runs[0].start, runs[-1].stop)
        assert costs.table[rows[span], span].sum() == pytest.approx(cost, abs=1e-4)
