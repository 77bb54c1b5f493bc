"""A network's training stages and batch composition. Nothing here imports torch."""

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
    """The composition of one training step."""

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
    finer_scales: bool = False
    """Whether the network also reads large photos at finer scales, and so must learn them there."""
    bends: bool = False
    """Whether patches with curved labels are bent, after which their lines can't be read off them."""
    checks_directions: bool = False
    """Whether the starting model reads well enough to correct labels that start at the wrong corner."""
    max_epochs: float = math.inf
    """A run ends early after this many epochs, since more would overfit a few photos."""
    matches_displace_lines: bool = False
    weak_photos: int = 0
    """Number of weak photos matched per step. If 0, matching gets a share of the time instead."""
    weak_side: int = 0
    """If set, the longer side at which weak photos are matched."""
    match_buffer: int = 64
    """Matches are sampled from this many of the latest weak photos."""
    nearest_within: float = 0
    """A model that starts from nothing gives each keyword the nearest proposal within this distance."""
    replayed: int = 0
    """For a pretrained model, how many unlabelled lines beside the matches keep it from forgetting."""
