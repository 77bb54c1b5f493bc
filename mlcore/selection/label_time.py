"""How many seconds a photo's full label will take, going by the boxes that the model sees in it."""

import numpy as np
from scipy.optimize import nnls

from mlcore.selection.ranking import Floats

PRIOR_WEIGHTS = np.array([1.0, 1.0, 1.0])
"""Until timed work says otherwise, opening a photo takes as long as a line, and so does a faint box."""
PRIOR_PHOTOS = 3
"""How many timed photos that guess counts as."""
MIN_SHARE = 0.1
"""Of the usual time: a photo in which the model sees nothing may well hold text."""


def predict_seconds(boxes: Floats, usual: float, timed_boxes: Floats, timed_seconds: Floats) -> Floats:
    """Boxes are counts of clear and of faint ones, a row for each photo. `usual` is a photo's mean time."""
    if not len(boxes):
        return np.zeros(0)
    wanted, timed = (np.column_stack([np.ones(len(each)), each]) for each in (boxes, timed_boxes))
    guess = usual * PRIOR_WEIGHTS / (wanted @ PRIOR_WEIGHTS).mean()
    trust = np.diag(np.sqrt(PRIOR_PHOTOS * np.maximum((wanted**2).mean(axis=0), 1) / len(PRIOR_WEIGHTS)))
    weights, _residual = nnls(np.vstack([timed, trust]), np.concatenate([timed_seconds, trust @ guess]))
    return np.asarray(np.maximum(wanted @ weights, MIN_SHARE * usual))
