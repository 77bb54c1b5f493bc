from contextlib import closing
from dataclasses import replace

import numpy as np

from mlcore.networks.recipes import Recipe
from mlcore.training.samples import Sample
from mlcore.training.streams import full_batches
from tests.mlcore.boards import Board

RECIPE = Recipe(patch_side=128, patches=2, lines=4, matches=4, beta=1.0)


def test_batches_follow_the_seed_and_never_read_illegible_lines(reader):
    board = Board()
    legible, smudged = board.write("茶楼", 50, 50), board.write("宾馆", 300, 300)
    sample = Sample(lambda: board.pixels, (legible, replace(smudged, illegible=True)))

    def first(seed):
        with closing(full_batches([sample], RECIPE, reader, seed)) as batches:
            return next(batches)

    assert {line.text for line in first(1).lines} == {"茶楼"}
    assert np.array_equal(first(1).patches[1].pixels, first(1).patches[1].pixels)
    assert not np.array_equal(first(1).patches[1].pixels, first(2).patches[1].pixels)
