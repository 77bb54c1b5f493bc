"""What every network offers for training."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mlcore.messages import gettext as _
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe, Stage
from mlcore.networks.weights import ModelUnavailable
from mlcore.photos import Pixels
from mlcore.regions import Points, Region

TOLERANCE = 0.02


@dataclass(frozen=True, slots=True)
class Patch:
    """A picture with all of its lines. Some may reach beyond its edges."""

    pixels: Pixels
    lines: tuple[Region, ...]


@dataclass(frozen=True, slots=True)
class Cutout:
    """One line with some of its surroundings, of which nothing is known."""

    pixels: Pixels
    track: Points
    text: str


@dataclass(frozen=True, slots=True)
class Batch:
    patches: list[Patch]
    lines: list[Cutout]
    """From full labels."""
    matches: list[Cutout]
    """From weak labels: the proposals with m(i) = 1 in equation 4."""
    stage: Stage = Stage.JOINT
    seed: int = 0
    """For whatever the network leaves to chance."""


@dataclass(frozen=True, slots=True)
class Group:
    """Weights that share a peak learning rate, and whose gradient is clipped as one."""

    parameters: list[nn.Parameter]
    rate: float
    decay: float
    kept: float = 1.0
    """The share of their change that the model keeps. Less guards against learning a few photos by heart."""
    orthogonal: bool = False
    """Whether they are matrices or kernels for Muon to train, in place of AdamW."""


class Learner(nn.Module, ABC):
    """A network with its weights open to change."""

    backbone = ""
    """For a model that starts from nothing, whether its backbone is "random" or from "imagenet"."""

    def stages(self, pretraining: float, *, new: bool, weak: bool) -> dict[Stage, float]:
        """Each stage's share of a run, given the share that is asked for generated signs."""
        return {Stage.JOINT: 1}

    def enter(self, stage: Stage | None) -> None:
        """Get ready for steps of this stage, or for None to be read with."""

    @abstractmethod
    def recipe(self, device: torch.device, stage: Stage = Stage.JOINT) -> Recipe: ...

    @abstractmethod
    def extend(self, texts: Iterable[str], keywords: Iterable[str] = ()) -> str:
        """Before any step: add the characters that the vocabulary lacks, and give them.

        The keywords have no box yet, so theirs are only for a network that matches what it can't read.
        """

    @abstractmethod
    def groups(self) -> list[Group]:
        """The weights to train."""

    @abstractmethod
    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The losses "detection", "recognition" and "weak", of which the last two need lines to read.

        In stage one there is only "matching".
        """

    @abstractmethod
    def reader(self) -> Reader:
        """A reader that shares these weights, and so follows them as they change."""

    @abstractmethod
    def verify(self, patch: Patch, folder: Path) -> None:
        """Before any step: raise an InputError unless torch agrees with the runtime on the saved model."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the files that `load_reader` and `load_learner` take."""


def require_agreement(given: NDArray[Any], expected: NDArray[Any], path: Path) -> None:
    if given.shape != expected.shape or not np.allclose(given, expected, atol=TOLERANCE):
        raise ModelUnavailable(
            _("%(path)s can't be trained: torch and the inference runtime disagree on its output.")
            % {"path": path}
        )
