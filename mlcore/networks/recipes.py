"""How a network wants to be trained. Nothing here imports torch."""

import math
from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    """The paper's pipeline, in order."""

    SYNTHETIC = "synthetic"
    FULL = "full"
    MATCHING = "matching"
    """Stage one: OPM alone, on keywords taken from full labels."""
    JOINT = "joint"
    """Stage two: both streams."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """What one step is made of."""

    patch_side: int
    patches: int
    lines: int
    matches: int
    beta: float
    """The weight of recognition beside detection in equation 6."""
    photos: int = 0
    """How many photos the lines are cut from, if more than those of the patches."""
    zooms: tuple[float, ...] = ()
    """If given, patches are plain crops at one of these scales, as in the paper's section 5.1."""
    bends: bool = False
    """Whether patches with curved labels are bent, after which their lines can't be read off them."""
    checks_directions: bool = False
    """Whether the starting model reads well enough to mend labels that start at the wrong corner."""
    most_epochs: float = math.inf
    """Going over a few photos more often than this teaches them by heart, so such a run ends early."""
    matches_displace_lines: bool = False
    weak_by_number: bool = False
    """Whether fewer weak photos than full lines get fewer steps, so that none counts more than a line."""
    weak_photos: int = 0
    """How many are matched for each step. With none, matching gets a share of the time instead."""
    weak_side: int = 0
    """If given, their longer side when they are matched."""
    remembered: int = 64
    """Matches are drawn from those of so many of the latest weak photos."""
    reach: float = 0
    """If given, a keyword that is left without a box takes the nearest proposal within this distance."""
