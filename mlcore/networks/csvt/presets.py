"""The two sizes of the network, and how each is trained."""

from dataclasses import dataclass, replace

from mlcore.networks.manifest import Settings
from mlcore.networks.recipes import Recipe, Stage

TAU = 0.1
"""Equation 4's threshold, until training has fitted one."""


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    widths: tuple[int, int, int, int]
    blocks: tuple[int, int, int, int]
    """The channels and the number of residual blocks at each of the strides 4 to 32."""
    bottleneck: bool
    pyramid: int
    features: int
    """The channels inside the FPN, and of the shared map F."""
    hidden: int
    """The size of the recurrent layers."""
    lambda_: float
    """The weight of the dice loss beside the offsets' loss."""
    rate: float
    muon_rate: float
    """If given, Muon trains the hidden layers at this rate, and Adam only the rest."""
    proposals: int
    """The most lines that are sampled from one step's patches for recognition."""
    thickness: tuple[int, int]
    """The range of heights, in pixels, at which line crops are trained on. No line is read at more."""
    settings: Settings
    full: Recipe
    joint: Recipe

    def recipe(self, stage: Stage) -> Recipe:
        return self.joint if stage == Stage.JOINT else self.full


_PAPER_STEP = Recipe(
    patch_side=512,
    patches=16,
    lines=0,
    matches=0,
    beta=0.02,
    zooms=(0.5, 1.0, 2.0, 3.0),
)
PAPER = Preset(
    "paper",
    widths=(256, 512, 1024, 2048),
    blocks=(3, 4, 6, 3),
    bottleneck=True,
    pyramid=256,
    features=128,
    hidden=256,
    lambda_=0.01,
    rate=1e-4,
    muon_rate=0,
    proposals=32,
    thickness=(16, 64),
    settings=Settings(0.5, 0.6, 1, max_distance=TAU, min_side=512, max_side=1280),
    full=_PAPER_STEP,
    joint=replace(
        _PAPER_STEP, patches=8, matches=16, weak_photos=8, weak_side=512, match_buffer=64, nearest_within=TAU
    ),
)

_SMALL_STEP = Recipe(patch_side=192, patches=2, lines=32, matches=0, beta=1.0, photos=8)
SMALL = Preset(
    "small",
    widths=(32, 64, 96, 128),
    blocks=(1, 1, 1, 1),
    bottleneck=False,
    pyramid=48,
    features=48,
    hidden=128,
    lambda_=1.0,
    rate=4e-3,
    muon_rate=9e-3,
    proposals=8,
    thickness=(16, 33),
    settings=Settings(0.5, 0.6, 1, max_distance=TAU, min_side=384, max_side=448),
    full=_SMALL_STEP,
    joint=replace(
        _SMALL_STEP,
        matches=16,
        weak_photos=4,
        match_buffer=2048,
        nearest_within=0.7,
        matches_displace_lines=True,
    ),
)

PRESETS = {preset.name: preset for preset in (SMALL, PAPER)}
