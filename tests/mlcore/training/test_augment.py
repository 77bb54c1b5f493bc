from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import crops
from mlcore.networks.trainable import Patch
from mlcore.regions import Region
from mlcore.training import augment

quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)
LINE = Region(((400, 300), (600, 300), (600, 380), (400, 380)), "招牌")
PHOTO = Patch(np.pad(np.full((80, 200, 3), 255, np.uint8), ((300, 420), (400, 400), (0, 0))), (LINE,))
CURVED = Patch(PHOTO.pixels, (Region((LINE.points[0], (500, 300), *LINE.points[1:]), "招牌"),))


@pytest.fixture(autouse=True)
def no_negatives(monkeypatch):
    monkeypatch.setattr(augment, "INVERTED", 0)


@quick
@given(st.integers(), st.integers(300, 1200), st.sampled_from([PHOTO, CURVED]))
def test_labels_move_with_the_pixels(seed, max_side, photo):
    patch = augment.random_patch(augment.downscale(photo, max_side), 384, 1.0, Random(seed))
    labelled = np.zeros((384, 384), np.uint8)
    for line in patch.lines:
        cv2.fillPoly(labelled, [np.round(line.points).astype(np.int32)], 1)
    bright = patch.pixels[..., 0] > 170
    assert not cv2.erode((bright != labelled).astype(np.uint8), np.ones((4, 4)), borderValue=0).any()


@quick
@given(st.integers())
def test_a_varied_cutout_still_holds_its_line(seed):
    crop = augment.jitter_line(augment.crop_line(PHOTO.pixels, LINE.points, LINE.text), Random(seed))
    bright = crops.straighten(crop.pixels, crop.track, 48)[..., 0] > 128
    assert bright.mean() > 0.6
    assert abs(crops.heading(crop.track)) < 8


def test_a_line_outside_the_photo_gives_no_cutout():
    assert augment.crop_line(PHOTO.pixels[:100], LINE.points, LINE.text) is None
