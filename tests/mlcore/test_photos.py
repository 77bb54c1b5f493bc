import numpy as np

from mlcore.photos import resized


def test_fine_stripes_shrink_to_grey_and_not_to_a_false_pattern():
    stripes = np.zeros((401, 1001, 3), np.uint8)
    stripes[:, ::2] = 255
    small = resized(stripes, 192, 64)
    assert small.shape == (64, 192, 3)
    assert np.abs(small.astype(int) - 128).max() <= 1
