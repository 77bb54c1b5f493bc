"""Predicting how many seconds a photo's full label takes, from the boxes that the model finds in it."""

import numpy as np
from scipy.optimize import nnls

from mlcore.selection.ranking import Floats

PRIOR_WEIGHTS = np.array([1.0, 1.0, 1.0])
"""The prior: opening a photo, a clear box and a faint box all take equally long."""
PRIOR_PHOTOS = 3
"""The prior's weight, in timed photos."""
MIN_SHARE = 0.1
"""A prediction is at least this share of the mean time, since the model may have missed a photo's text."""


def predict_seconds(boxes: Floats, usual: float, timed_boxes: Floats, timed_seconds: Floats) -> Floats:
    """Predict each photo's seconds from its counts of clear and faint boxes.

    `usual` is the mean time per photo.
    """
    if not len(boxes):
        return np.zeros(0)
    wanted, timed = (np.column_stack([np.ones(len(each)), each]) for each in (boxes, timed_boxes))
    guess = usual * PRIOR_WEIGHTS / (wanted @ PRIOR_WEIGHTS).mean()
    trust = np.diag(np.sqrt(PRIOR_PHOTOS * np.maximum((wanted**2).mean(axis=0), 1) / len(PRIOR_WEIGHTS)))
    weights, _residual = nnls(np.vstack([timed, trust]), np.concatenate([timed_seconds, trust @ guess]))
    return np.asarray(np.maximum(wanted @ weights, MIN_SHARE * usual))
