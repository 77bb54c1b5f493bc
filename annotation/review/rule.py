"""The spot-check rule. A unit is a line or a keyword."""

import math
import random
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from scipy import special

Item = TypeVar("Item")


def units(lines: int, missed: int = 0) -> int:
    """Count an image's units: its lines and missed lines, or 1 if it is labelled as having no text."""
    return max(1, lines + missed)


def sample_percent(base: int, round_number: int) -> int:
    """Return the share to sample in this round: the base, doubled for each failure."""
    return min(100, base << (round_number - 1))


def draw_sample(lines: Mapping[Item, int], percent: int, floor: int, rng: random.Random) -> list[Item]:
    """A random `percent` of the images, rounded up, and more until they hold `floor` units."""
    sample: list[Item] = []
    total = 0
    for image in rng.sample(list(lines), len(lines)):
        if len(sample) * 100 >= percent * len(lines) and total >= floor:
            break
        sample.append(image)
        total += units(lines[image])
    return sample


def passes(checked: int, wrong: int, bar_percent: Decimal) -> bool:
    return (checked - wrong) * 100 >= bar_percent * checked


def cannot_pass(checked: int, wrong: int, unchecked: int, bar_percent: Decimal) -> bool:
    """Whether the check fails even if all of its unchecked units are right."""
    return not passes(checked + unchecked, wrong, bar_percent)


def sample_size(images: int, lines: float, percent: int, floor: int) -> int:
    """How many images `draw_sample` takes of a chunk whose images each have this many lines."""
    return min(images, max(math.ceil(percent * images / 100), math.ceil(floor / lines)))


def pass_chance(accuracy: float, trials: int, bar_percent: Decimal) -> float:
    """Return the probability that a sample passes, if each trial (a unit or an image) has this accuracy."""
    allowed = int(trials * (100 - bar_percent) / 100)
    return float(special.bdtr(allowed, trials, 1 - accuracy))
