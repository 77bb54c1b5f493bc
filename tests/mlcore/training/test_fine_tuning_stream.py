from contextlib import closing
from dataclasses import replace

import pytest

from mlcore.networks.recipes import Recipe
from mlcore.networks.trainable import Batch, Patch
from mlcore.regions import Keyword
from mlcore.training import fine_tuning_stream
from mlcore.training.fine_tuning_stream import FineTuningStream
from mlcore.training.samples import Sample
from tests.mlcore.boards import Board

RECIPE = Recipe(patch_side=128, patches=2, lines=4, matches=8, beta=1.0)
EMPTY = Batch([], [], [])


def stream_of(reader, board, *keywords, recipe=RECIPE):
    sample = Sample(
        lambda: board.pixels, None, tuple(Keyword(k) if isinstance(k, str) else k for k in keywords)
    )
    return closing(FineTuningStream([sample], recipe, reader, 0, reader, ""))


def taught(reader, board, *keywords):
    with stream_of(reader, board, *keywords) as stream:
        assert stream.add_to(EMPTY).matches == []
        stream.match_next()
        return sorted(stream.add_to(EMPTY).matches, key=lambda line: line.text)


def test_keywords_are_taught_as_the_sign_writes_them_and_absent_ones_not_at_all(reader):
    board = Board()
    board.write("麻辣烫", 50, 50)
    board.write("書報館", 50, 200)
    board.write("OPEN", 50, 350)
    lines = taught(reader, board, "麻辣烫", "书报馆", "open", "干洗店")
    assert [line.text for line in lines] == ["OPEN", "書報館", "麻辣烫"]


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("typed", ["永和大药方", "永大药房", "永和大药房总店"])
def test_a_mistyped_keyword_never_overrules_a_sure_reading(reader, typed, masked):
    board = Board()
    line = board.write("永和大药房", 50, 50)
    assert taught(reader, board, Keyword(typed, line.points if masked else None)) == []


def test_a_keyword_labels_only_its_stretch_of_a_longer_line(reader):
    board = Board()
    board.write("欢迎光临海丰茶楼", 50, 50)
    [line] = taught(reader, board, "海丰茶楼")
    assert line.span == (pytest.approx(0.5, abs=0.08), 1)


def test_a_name_in_two_rows_teaches_each_row_its_half(reader):
    board = Board()
    board.write("海丰", 100, 50)
    board.write("饺子馆", 76, 116)
    assert [line.text for line in taught(reader, board, "海丰饺子馆")] == ["海丰", "饺子馆"]


def test_a_mask_keeps_a_keyword_from_lines_elsewhere(reader):
    board = Board()
    board.write("茶楼", 50, 50)
    elsewhere = board.write("宾馆", 400, 350)
    assert taught(reader, board, Keyword("茶楼", elsewhere.points)) == []


def test_a_confirmed_box_is_trained_on_even_if_the_model_reads_otherwise(reader):
    board = Board()
    line = board.write("麻辣烫", 50, 50)
    assert [each.text for each in taught(reader, board, Keyword("麻辣汤", boxes=(line.points,)))] == [
        "麻辣汤"
    ]


def test_replayed_lines_have_no_label_and_patches_come_only_beside_full_labels(reader):
    board = Board()
    board.write("麻辣烫", 50, 50)
    with stream_of(reader, board, "麻辣烫", recipe=replace(RECIPE, replayed=5)) as stream:
        stream.match_next()
        alone, beside = stream.add_to(EMPTY), stream.add_to(Batch([Patch(board.pixels, ())] * 2, [], []))
    assert [(line.text, line.span) for line in alone.matches[1:]] == [("", (0, 0))] * 5
    assert (alone.replayed_patches, [patch.shape for patch in beside.replayed_patches]) == (
        [],
        [(128, 128, 3)],
    )


@pytest.mark.parametrize(("keyword", "looks"), [("麻辣烫", {1}), ("干洗店", {3, 4})])
def test_only_a_photo_with_an_unmatched_keyword_is_looked_at_again(reader, monkeypatch, keyword, looks):
    monkeypatch.setattr(fine_tuning_stream, "STEPS_BETWEEN_PASSES", 2)
    board, loads = Board(), []
    board.write("麻辣烫", 50, 50)
    sample = Sample(lambda: loads.append(1) or board.pixels, None, (Keyword(keyword),))
    with closing(FineTuningStream([sample], RECIPE, reader, 0, reader, "")) as stream:
        for _ in range(6):
            stream.match_next()
            stream.add_to(EMPTY)
    assert len(loads) in looks  # Of six steps, some rest between the passes.
