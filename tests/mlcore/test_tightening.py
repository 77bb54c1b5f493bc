import numpy as np
import pytest

from mlcore import crops
from mlcore.regions import as_points
from mlcore.tightening import MAX_CUT, tightened
from tests.mlcore.boards import Board


@pytest.mark.parametrize(("above", "below"), [(0, 0), (12, 12), (20, 2), (2, 20)])
def test_a_loose_box_comes_close_to_the_ink_and_cuts_none(above, below):
    board = Board()
    (left, top), _, (right, bottom), _ = board.write("重庆老火锅", 100, 100).points
    loose = [(left, top - above), (right, top - above), (right, bottom + below), (left, bottom + below)]
    (x0, y0), _, (x1, y1), _ = tightened(board.pixels, as_points(loose))
    assert (x0, x1) == (left, right)
    assert top - 7 <= y0 <= top + 3
    assert bottom - 3 <= y1 <= bottom + 7


@pytest.mark.parametrize("seed", range(10))
def test_on_any_picture_a_box_keeps_its_length_and_its_middle(seed):
    random = np.random.default_rng(seed)
    pixels = random.integers(0, 256, (200, 300, 3), np.uint8) * (random.random((200, 1, 1)) < seed / 10)
    track = crops.track_around(random.uniform(0, 200, (2, 2)), random.uniform(4, 30))
    (length, thickness), (before, thick_before) = map(
        crops.extent, (tightened(pixels.astype(np.uint8), track), track)
    )
    assert length == pytest.approx(before, abs=0.2)
    assert (1 - 2 * MAX_CUT) * thick_before - 0.2 <= thickness <= thick_before + 0.2
