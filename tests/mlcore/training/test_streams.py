from contextlib import closing
from dataclasses import replace

import numpy as np

from mlcore import crops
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


def test_a_large_photo_s_small_print_is_learnt_at_the_size_at_which_it_is_read(reader):
    board = Board(size=(4000, 2400))
    sample = Sample(lambda: board.pixels, (line := board.write("茶楼宾馆", 2000, 1000, size=24),))
    with closing(
        full_batches([sample], replace(RECIPE, patches=16, finer_scales=True), reader, 0)
    ) as batches:
        batch = next(batches)
    height = crops.extent(line.points)[1]
    scales = [crops.extent(each.points)[1] / height for patch in batch.patches for each in patch.lines]
    assert min(scales) < 0.3
    assert max(scales) > 0.7
    assert all(crops.extent(crop.track)[1] > 0.9 * height for crop in batch.lines)
