"""Comparing two models photo by photo, to tell a real lead from luck.

The lead is computed again on many random halves of the photos. The share of halves without a lead is the
p-value of the paired permutation test, and their quantiles are the interval that goes with that test
(Hartigan's subsample method). Unlike the bootstrap, it is not overconfident on a handful of photos.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from mlcore.batching import batches
from mlcore.metrics import Tally

CONFIDENCE = 0.95
HALVES = 4000
MIN_PHOTOS = 6
"""On fewer, luck gives a lead too often even if a model wins them all."""

Fraction = tuple[float, float]
"""What one photo adds to a score's numerator and to its denominator."""


class Verdict(StrEnum):
    BETTER = "better"
    """A clear lead in one score, and no clear loss in another."""
    WORSE = "worse"
    MIXED = "mixed"
    """A clear lead in one score, and a clear loss in another."""
    UNCLEAR = "unclear"
    """Luck could give the differences."""


@dataclass(frozen=True, slots=True)
class Lead:
    """How a candidate scores against its rival on the photos with one kind of label, in percent."""

    photos: int
    rival: float
    candidate: float
    low: float
    high: float
    """The bounds of the interval of the candidate's score minus the rival's."""
    won: int
    lost: int
    """The photos that the candidate read better, and worse."""

    @property
    def points(self) -> float:
        return round(self.candidate - self.rival, 2)

    @property
    def is_gain(self) -> bool:
        """Whether the candidate leads by more than luck would give."""
        return self.low > 0

    @property
    def is_loss(self) -> bool:
        """Whether the candidate trails by more than luck would give."""
        return self.high < 0


@dataclass(frozen=True, slots=True)
class Comparison:
    full: Lead | None
    """In end-to-end F; None if no photo has a full label."""
    weak: Lead | None
    """In keywords read; None if no photo has a weak label."""
    work: Lead | None
    """In the share of a full label's seconds that pre-fill saves; None if no photo has lines to label."""

    @property
    def verdict(self) -> Verdict:
        leads = [lead for lead in (self.full, self.weak, self.work) if lead]
        gains, loses = any(lead.is_gain for lead in leads), any(lead.is_loss for lead in leads)
        if gains:
            return Verdict.MIXED if loses else Verdict.BETTER
        return Verdict.WORSE if loses else Verdict.UNCLEAR


def compare(photos: Iterable[tuple[Tally, Tally]]) -> Comparison:
    """Compare the (rival, candidate) tallies of each photo. The same photos always give the same result."""
    pairs = list(photos)
    full = [pair for pair in pairs if pair[0].images]
    has_lines = any(rival.unaided_seconds for rival, _candidate in full)
    return Comparison(
        full=_lead(full, _end_to_end_f),
        weak=_lead([pair for pair in pairs if pair[0].weak_images], _keywords_read),
        work=_lead(full if has_lines else [], _work_saved, _work_advantage),
    )


def advantage(rival: Tally, candidate: Tally) -> int:
    """Return 1 if the candidate read a photo better, -1 if the rival did, and 0 for a tie."""
    theirs, ours = _merit(rival), _merit(candidate)
    return (ours > theirs) - (ours < theirs)


def _merit(tally: Tally) -> tuple[float, float]:
    """Rank a photo's readings by their score, and those that get nothing right by their wrong boxes."""
    part, whole = _end_to_end_f(tally) if tally.images else _keywords_read(tally)
    return part / max(whole, 1), 0 if part else -whole


def _end_to_end_f(tally: Tally) -> Fraction:
    return 2 * tally.right, 2 * (tally.right + tally.misread) + tally.missed + tally.extra


def _keywords_read(tally: Tally) -> Fraction:
    return tally.keywords_read, tally.keywords


def _work_saved(tally: Tally) -> Fraction:
    return tally.unaided_seconds - tally.aided_seconds, tally.unaided_seconds


def _work_advantage(rival: Tally, candidate: Tally) -> int:
    return int(np.sign(round(rival.aided_seconds - candidate.aided_seconds, 2)))


def _lead(
    pairs: Sequence[tuple[Tally, Tally]],
    fraction: Callable[[Tally], Fraction],
    winner: Callable[[Tally, Tally], int] = advantage,
) -> Lead | None:
    if not pairs:
        return None
    # Sorted, so that the order of the photos doesn't decide which halves are drawn.
    counts = np.array(sorted((*fraction(rival), *fraction(candidate)) for rival, candidate in pairs), float)
    random = np.random.default_rng(0)
    halves = (random.random((len(batch), len(counts))) < 0.5 for batch in batches(range(HALVES)))
    leads = np.diff(_percentages(np.concatenate([half @ counts for half in halves])))
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(leads, [tail, 1 - tail], method="inverted_cdf").tolist()
    [[rival, candidate]] = _percentages(counts.sum(axis=0, keepdims=True)).tolist()
    advantages = [winner(*pair) for pair in pairs]
    return Lead(
        photos=len(pairs),
        rival=round(rival, 2),
        candidate=round(candidate, 2),
        low=round(low, 2),
        high=round(high, 2),
        won=sum(each > 0 for each in advantages),
        lost=sum(each < 0 for each in advantages),
    )


def _percentages(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """Turn rows of the rival's and the candidate's fractions, [n, 4], into their scores, [n, 2]."""
    return 100 * sums[:, ::2] / np.maximum(sums[:, 1::2], 1)
