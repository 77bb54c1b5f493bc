from contextlib import closing
from dataclasses import replace

import numpy as np

from mlcore.networks.recipes import Recipe
from mlcore.regions import Keyword
from mlcore.training.samples import Sample
from mlcore.training.streams import WeakStream, full_batches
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


def test_only_keywords_that_stand_on_the_sign_as_typed_are_trained_on(reader):
    board = Board()
    board.write("麻辣烫", 50, 50)
    board.write("書報館", 50, 300)
    sample = Sample(lambda: board.pixels, None, tuple(map(Keyword, ["麻辣烫", "书报馆", "干洗店"])))
    with closing(WeakStream([sample], RECIPE, reader, 0)) as stream:
        assert stream.sample() == []
        stream.match_next()
        stream.match_next()
        assert [crop.text for crop in stream.sample()] == ["麻辣烫"]
        assert stream.matched == 1


def test_a_confirmed_box_is_trained_on_even_if_the_model_reads_otherwise(reader):
    board = Board()
    line = board.write("麻辣烫", 50, 50)
    sample = Sample(lambda: board.pixels, None, (Keyword("麻辣汤", boxes=(line.points,)),))
    with closing(WeakStream([sample], RECIPE, reader, 0)) as stream:
        stream.match_next()
        assert [crop.text for crop in stream.sample()] == ["麻辣汤"]
