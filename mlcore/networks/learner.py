"""What every network offers for training."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.regions import Points, Region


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


@dataclass(frozen=True, slots=True)
class Recipe:
    """The size of one step."""

    patch_side: int
    patches: int
    lines: int
    matches: int
    beta: float
    """The weight of recognition beside detection in equation 6."""


@dataclass(frozen=True, slots=True)
class Group:
    """Weights that share a peak learning rate, and whose gradient is clipped as one."""

    parameters: list[nn.Parameter]
    rate: float
    decay: float
    kept: float = 1.0
    """The share of their change that the model keeps. Less guards against learning a few photos by heart."""


class Learner(nn.Module, ABC):
    """A network with its weights open to change."""

    @abstractmethod
    def recipe(self, device: torch.device) -> Recipe: ...

    @abstractmethod
    def extend(self, texts: Iterable[str]) -> str:
        """Before any step: add the characters of the texts that the vocabulary lacks, and give them."""

    @abstractmethod
    def groups(self) -> list[Group]:
        """The weights to train."""

    @abstractmethod
    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The losses "detection", "recognition" and "weak", of which the last two need lines to read."""

    @abstractmethod
    def reader(self) -> Reader:
        """A reader that shares these weights, and so follows them as they change."""

    @abstractmethod
    def verify(self, patch: Patch) -> None:
        """Before any step: raise an InputError unless torch and the inference runtime agree."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the files that `load_reader` and `load_learner` take."""
