"""Estimating the errors left in the labels that spot-checks have accepted.

What a reviewer saw was corrected or sent back, so the errors lie in the unseen images. A passed sample
underestimates those: of chunks that are equally good, the ones with a lucky sample pass. So the distribution
of the chunks' true error rates is first learnt from all checks, failed ones included, and is the prior for
each passed sample. Stopping a check early does not change its likelihood, and so needs no allowance.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import special

from annotation.review.accuracy import CONFIDENCE, Tally, design_effect

Floats = NDArray[np.float64]

LOG_ODDS = np.linspace(-10, 4, 141)
RATES = special.expit(LOG_ODDS)
CENTRES = np.arange(-8, -0.9, 0.1)
WIDTHS = (0.08, 0.35, 0.7, 1.3)
CARELESS = tuple(product((0.1, 0.25, 0.5), ((-3.7, 0.3), (-2.9, 0.3), (-2, 1))))
"""Shares of careless chunks, and the centre and width of their log odds of an error."""
MODEL_ERROR = 0.04
"""The relative error added to the interval, since no real distribution is exactly one of the mixtures."""
DRAWS = 4000


@dataclass(frozen=True, slots=True)
class Evidence:
    """One finished check, as the estimate uses it. A failed one accepted nothing."""

    tally: Tally
    accepted_units: int
    unseen_units: int


@dataclass(frozen=True, slots=True)
class Estimate:
    """The share of the units that is wrong, and its interval."""

    rate: float
    low: float
    high: float
    units: int


def error_rate(kinds: Iterable[Sequence[Evidence]]) -> Estimate | None:
    """Estimate the error rate from the checks of each kind of task, or return None if nothing is accepted.

    Each kind has rates of its own.
    """
    rng, errors, units = np.random.default_rng(0), np.zeros(DRAWS), 0
    for checks in kinds:
        units += sum(check.accepted_units for check in checks)
        if any(check.unseen_units for check in checks):
            errors += _unseen_errors(checks, rng)
    if not units:
        return None
    low, high = np.quantile(errors, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]) / units
    return Estimate(float(errors.mean() / units), float(low), float(high), units)


def _unseen_errors(checks: Sequence[Evidence], rng: np.random.Generator) -> Floats:
    """Sample the posterior of the number of errors in all unseen units."""
    effect = design_effect(check.tally for check in checks)
    units, wrong, unseen = np.array(
        [(check.tally.units, check.tally.wrong, check.unseen_units) for check in checks], float
    ).T
    logs = (np.outer(wrong, np.log(RATES)) + np.outer(units - wrong, np.log1p(-RATES))) / effect
    likelihood = np.exp(logs - logs.max(axis=1, keepdims=True))  # checks x rates
    mixtures, prior = _mixture_priors()
    fit, mean, square = ((likelihood * RATES**power) @ mixtures.T + 1e-300 for power in (0, 1, 2))
    mean, square = mean / fit, square / fit  # of each check's rate in each mixture, checks x mixtures
    chosen = rng.choice(len(mixtures), DRAWS, p=special.softmax(np.log(fit).sum(axis=0) + np.log(prior)))
    expected = (unseen @ mean)[chosen]
    variance = (unseen**2 @ np.maximum(square - mean**2, 1e-12))[chosen]
    # The rates are uncertain, and at given rates the errors still vary at random, in clusters.
    variance += (MODEL_ERROR * expected) ** 2
    clusters = rng.poisson(rng.gamma(expected**2 / variance, variance / expected) / effect)
    return np.asarray(np.minimum(effect * clusters, unseen.sum()))


@cache
def _mixture_priors() -> tuple[Floats, Floats]:
    """Return the candidate distributions of chunks' error rates, mixtures x rates, and their priors.

    In each, most chunks lie around a centre, and a share is careless.
    """

    def around(centre: float, width: float) -> Floats:
        return np.asarray(special.softmax(-(((LOG_ODDS - centre) / width) ** 2) / 2))

    mixtures, prior = [], []
    for centre, width in product(CENTRES, WIDTHS):
        most = around(centre, width)
        mixtures += [most, *((1 - share) * most + share * around(*shape) for share, shape in CARELESS)]
        # Jeffreys's prior, up to the rates that matter here; and even odds that nobody is careless.
        prior += [np.exp(min(centre, -4) / 2) * odds for odds in (len(CARELESS), *[1] * len(CARELESS))]
    return np.array(mixtures), np.array(prior)
