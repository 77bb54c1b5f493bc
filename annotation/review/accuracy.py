"""Confidence intervals for the accuracy of work, from a sample of its images.

Errors are clustered: a blurred photo spoils several lines at once. So a sample is worth fewer independent
units than it has, by a factor, the design effect, that is estimated from how unevenly its errors lie.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from scipy import special

CONFIDENCE = 0.95
USUAL_EFFECT = 2.0
USUAL_WEIGHT = 3.0
"""The weight, in errors, of the prior `USUAL_EFFECT`. A sample with few errors can't show their spread."""


@dataclass(frozen=True, slots=True)
class Tally:
    """A sample's counts, with the sums of squares that its design effect needs."""

    units: int
    wrong: int
    scatter: float
    """The sum of squares of how far each image's errors are from its share of them."""
    unit_squares: int

    @classmethod
    def of(cls, images: Sequence[tuple[int, int]]) -> Self:
        """Tally a sample from each image's units and wrong units."""
        units, wrong = sum(each for each, _ in images), sum(each for _, each in images)
        scatter = sum((errors - size * wrong / units) ** 2 for size, errors in images)
        return cls(units, wrong, scatter, sum(size**2 for size, _ in images))

    @property
    def chance_scatter(self) -> float:
        """The scatter that independent errors would have."""
        rate = self.wrong / self.units
        return rate * (1 - rate) * (self.units - self.unit_squares / self.units)


def design_effect(tallies: Iterable[Tally]) -> float:
    """Estimate the design effect: from 1, for independent errors, up to the units in an image."""
    seen = [tally for tally in tallies if tally.units]
    found = sum(tally.scatter for tally in seen) + USUAL_WEIGHT * USUAL_EFFECT
    by_chance = sum(tally.chance_scatter for tally in seen) + USUAL_WEIGHT
    image_size = sum(tally.unit_squares for tally in seen) / max(sum(tally.units for tally in seen), 1)
    return max(1.0, min(found / by_chance, image_size))


def interval(tally: Tally, of_units: int | None = None) -> tuple[float, float]:
    """Clopper and Pearson's interval for the share that is right, on the sample's effective size.

    If the sample is part of `of_units` units, only the rest of those is uncertain.
    """
    if not tally.units:
        return 0.0, 1.0
    seen = min(tally.units / of_units, 1) if of_units else 0
    accuracy, size = 1 - tally.wrong / tally.units, (1 - seen) * tally.units / design_effect([tally])
    right, wrong, tail = accuracy * size, (1 - accuracy) * size, (1 - CONFIDENCE) / 2
    low = special.betaincinv(right, wrong + 1, tail) if right else 0
    high = special.betaincinv(right + 1, wrong, 1 - tail) if wrong else 1
    return float(seen * accuracy + (1 - seen) * low), float(seen * accuracy + (1 - seen) * high)
