import math

import cv2
import numpy as np
import pytest

from mlcore.networks import centre_lines


def pixels_along(path):
    canvas = cv2.polylines(np.zeros((400, 400), np.uint8), [np.int32(path)], False, 1, 14)
    return np.argwhere(canvas)[:, ::-1].astype(float)


@pytest.mark.parametrize("degrees", [(200, 340), (160, 20), (130, 410)], ids=["arch", "bowl", "ring"])
def test_an_arc_is_followed_from_its_left_end(degrees):
    angles = np.radians(np.linspace(*degrees))
    path = 200 + 150 * np.column_stack([np.cos(angles), np.sin(angles)])
    band = centre_lines.fit(pixels_along(path))
    assert band.thickness == pytest.approx(15, abs=1.5)
    assert np.hypot(*(band.middle - 200).T) == pytest.approx(150, abs=2)
    assert math.dist(band.middle[0], path[0]) < 10


def test_a_wave_is_followed_through_both_bends():
    xs = np.linspace(50, 350)
    band = centre_lines.fit(pixels_along(np.column_stack([xs, 200 + 30 * np.sin((xs - 200) / 60)])))
    assert band.middle[:, 1] == pytest.approx(200 + 30 * np.sin((band.middle[:, 0] - 200) / 60), abs=8)
