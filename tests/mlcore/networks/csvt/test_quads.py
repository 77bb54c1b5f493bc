from dataclasses import replace

import numpy as np
import pytest

from mlcore.geometry import ious, to_shapely
from mlcore.networks.csvt import quads
from mlcore.networks.encoded_image import Proposal
from mlcore.regions import Region
from mlcore.synth import signs


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


@pytest.mark.parametrize("seed", range(12))
def test_the_maps_that_training_asks_for_give_the_lines_back(seed):
    lines = signs.generate(seed, signs.Style(384, 288)).lines
    wanted = quads.targets(lines, 72, 96)
    maps = np.concatenate([wanted.text[None], wanted.offsets.reshape(72, 96, 8).transpose(2, 0, 1)])
    found = quads.non_max_suppression(quads.proposals(maps, 0.5, (1, 1)))
    overlaps = ious(
        to_shapely([quads.quad_of(line) for line in lines]), to_shapely([one.points for one in found])
    )
    assert len(found) == len(lines)
    assert overlaps.max(axis=1).min() > 0.99


def test_an_illegible_line_is_neither_text_nor_background():
    wanted = quads.targets([Region(box(8, 8, 40, 24), illegible=True)], 16, 16)
    assert (wanted.text.sum(), (1 - wanted.known).sum(), wanted.weights.sum()) == (0, 8 * 4, 0)


def test_corners_beyond_the_picture_are_not_asked_for():
    line = Region(box(8, 8, 400, 28), "牛肉面")
    assert (quads.targets([line], 16, 16).weights.sum(axis=(0, 1)) > 0).tolist() == [True, False, False, True]
    assert not quads.targets([replace(line, points=box(-90, -90, -10, -70))], 16, 16).text.any()


def test_nms_keeps_a_whole_line_over_its_piece_and_a_sure_box_over_a_faint_one():
    whole, beside = Proposal(box(0, 0, 100, 20), 0.9), Proposal(box(0, 18, 100, 38), 0.9)
    piece, faint = Proposal(box(0, 0, 30, 20), 0.92), Proposal(box(0, 0, 120, 22), 0.6)
    assert quads.non_max_suppression([piece, faint, whole, beside]) == [whole, beside]
    assert (
        quads.non_max_suppression([]) == quads.proposals(np.zeros((9, 8, 8), np.float32), 0.5, (1, 1)) == []
    )
