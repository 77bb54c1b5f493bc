"""Forecasting end-to-end F for more labels, from a project's training runs so far.

    log(100 - F) = level - b log(full images) - c log(1 + weak images / 1000)

Table 3 of the C-SVT paper fits that with b = 0.095 and c = 0.013. Those are the prior of a Bayesian
regression, so a slope that the runs say nothing about stays the paper's, and widens the range.
A forecast is the newest run's F with the gain that the slopes give.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from mlcore.selection.ranking import Floats

MIN_RUNS = 3
"""A forecast needs this many runs, on different amounts of labels."""
PRIOR, PRIOR_SPREAD = np.array([4.0, 0.095, 0.013]), np.array([10.0, 0.1, 0.05])
WEAK_SCALE = 1000
RUN_NOISE = 1.5
"""Points of F by which two runs on the same labels differ."""
LINES_PER_IMAGE = 4
"""Effective lines per image, for the sampling error of val. Photos have more, but their errors correlate."""
SHARED_VARIANCE = 0.5
"""The share of that error's variance that two runs have in common, being scored on the same images."""
COVERAGE = 0.9


@dataclass(frozen=True, slots=True)
class Run:
    full: int
    weak: int
    f: float
    val_images: int


def has_enough_runs(runs: Sequence[Run]) -> bool:
    return len({(run.full, run.weak) for run in runs}) >= MIN_RUNS


class LearningCurve:
    def __init__(self, runs: Sequence[Run]) -> None:
        """Fit the curve to the runs, which are given oldest first."""
        f = np.clip([run.f for run in runs], 1, 99)
        lines = LINES_PER_IMAGE * np.maximum([run.val_images for run in runs], 1)
        errors, variances = np.log(100 - f), _variance(f, lines)
        given = _design_matrix([run.full for run in runs], [run.weak for run in runs])
        self._covariance = np.linalg.inv(given.T / variances @ given + np.diag(PRIOR_SPREAD**-2))
        self._weights = self._covariance @ (given.T / variances @ errors + PRIOR / PRIOR_SPREAD**2)
        # Noise can make a slope negative, so each is held at or just above zero.
        self._weights[1:] = np.maximum(self._weights[1:], (0.01, 0))
        self._newest, self._newest_error, self._lines = given[-1], errors[-1], lines[-1]
        self._scatter = (errors - given @ self._weights).var()

    def expected(self, full: ArrayLike, weak: ArrayLike) -> Floats:
        return _as_f(self._newest_error + (_design_matrix(full, weak) - self._newest) @ self._weights)

    def span(self, full: float, weak: float) -> tuple[float, float]:
        """Return the 90% interval for the val score of a run on so many images."""
        [more] = _design_matrix([full], [weak]) - self._newest
        errors = self._newest_error + np.array([0, more @ self._weights])
        noise = np.maximum(_variance(_as_f(errors), self._lines / (1 - SHARED_VARIANCE)), self._scatter).sum()
        spread = np.sqrt(more @ self._covariance @ more + noise)
        reach = NormalDist().inv_cdf((1 + COVERAGE) / 2) * spread
        low, high = _as_f(errors[1] + np.array([reach, -reach]))
        return float(low), float(high)


def _variance(f: Floats, lines: Floats) -> Floats:
    """Return the variance of log(100 - F), for one run that is scored on so many lines."""
    return np.asarray((RUN_NOISE**2 + f * (100 - f) / lines) / (100 - f) ** 2)


def _design_matrix(full: ArrayLike, weak: ArrayLike) -> Floats:
    return np.column_stack(
        [np.ones(np.shape(full)), -np.log(np.maximum(full, 1)), -np.log1p(np.divide(weak, WEAK_SCALE))]
    )


def _as_f(log_error: Floats) -> Floats:
    return np.asarray(np.maximum(100 - np.exp(log_error), 0))
