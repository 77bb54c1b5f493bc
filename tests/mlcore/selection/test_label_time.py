import numpy as np
import pytest

from mlcore.selection import label_time

RNG = np.random.default_rng(0)
BOXES = RNG.integers(0, 20, (300, 2)).astype(float)


def test_with_nothing_timed_the_mean_is_the_usual_and_more_boxes_take_longer():
    seconds = label_time.predict_seconds(BOXES, 792, BOXES[:0], np.zeros(0))
    assert seconds.mean() == pytest.approx(792, rel=0.01)
    assert np.corrcoef(seconds, BOXES.sum(axis=1))[0, 1] > 0.8


@pytest.mark.parametrize("weights", [(5, 12, 0), (60, 0, 0), (10, 2, 9)])
def test_the_ledger_overrules_the_guess(weights):
    true = weights[0] + BOXES @ weights[1:]
    timed = true * RNG.lognormal(-0.02, 0.2, len(true))
    assert np.median(abs(label_time.predict_seconds(BOXES, timed.mean(), BOXES, timed) / true - 1)) < 0.05
