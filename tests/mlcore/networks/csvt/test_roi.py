from random import Random

import cv2
import numpy as np
import pytest
import torch

from mlcore import crops
from mlcore.networks.csvt import roi
from mlcore.networks.csvt.recognition import roi_transform
from mlcore.regions import Region

MAP = cv2.GaussianBlur(np.random.default_rng(0).random((60, 100, 3), np.float32), (5, 5), 1)


def transformed(track, shared=None):
    """The picture is four times the map's size."""
    shared = torch.from_numpy(MAP).permute(2, 0, 1)[None] if shared is None else shared
    return roi_transform(shared, torch.from_numpy(roi.grids([track], (400, 240))))[0].permute(1, 2, 0)


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


@pytest.mark.parametrize("seed", range(20))
def test_it_is_opencvs_perspective_warp_padded_with_zeros(seed):
    rng = Random(seed)
    quad = tuple(
        (x + rng.uniform(-9, 9), y + rng.uniform(-9, 9)) for x, y in box(20, 80, rng.uniform(70, 380), 115)
    )
    width = roi.width_of(quad)
    # OpenCV counts from the middle of the first cell.
    view = cv2.getPerspectiveTransform(np.float32(quad) / 4 - 0.5, np.float32(box(0, 0, width, 8)) - 0.5)
    small = transformed(quad).numpy()
    assert small[:, :width] == pytest.approx(cv2.warpPerspective(MAP, view, (width, 8)), abs=0.01)
    assert not small[:, width:].any()


def test_a_line_keeps_its_aspect_until_it_is_64_wide():
    assert [roi.width_of(box(0, 0, length, 20)) for length in (1, 50, 160, 400)] == [2, 20, 64, 64]


def test_a_vertical_line_is_turned_so_that_its_top_comes_first():
    column = crops.track_of(Region(box(40, 40, 72, 168), "欢迎光临"))
    assert transformed(column)[:, :32].numpy() == pytest.approx(np.rot90(MAP[10:42, 10:18]), abs=1e-4)


def test_the_gradient_reaches_the_cells_under_the_line_and_no_others():
    shared = torch.zeros(1, 1, 60, 100, requires_grad=True)
    transformed(box(40, 80, 168, 112), shared).sum().backward()
    assert shared.grad[0, 0, 20:28, 10:42].sum() == pytest.approx(shared.grad.sum()) == pytest.approx(8 * 32)
