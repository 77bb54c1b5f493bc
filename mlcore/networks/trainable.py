"""The interface that a network implements for training, and the batches that it takes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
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
class LineCrop:
    """A crop around one line. Its surroundings are unlabelled."""

    pixels: Pixels
    track: Points
    text: str
    span: tuple[float, float] = (0, 1)
    """The stretch of the line that the text labels, in shares of its length."""


@dataclass(frozen=True, slots=True)
class Batch:
    patches: list[Patch]
    lines: list[LineCrop]
    """Lines from full labels."""
    matches: list[LineCrop]
    """Lines from weak labels: the proposals with m(i) = 1 in equation 4, and any replayed lines."""
    stage: Stage = Stage.JOINT
    seed: int = 0
    """Seeds the network's own random choices for this batch."""
    replayed_patches: list[Pixels] = field(default_factory=list)
    """Patches of weak photos, on which the detector is held to what it found at the start."""


@dataclass(frozen=True, slots=True)
class ParameterGroup:
    """Weights that share a peak learning rate, and whose gradient is clipped as one."""

    parameters: list[nn.Parameter]
    rate: float
    decay: float
    kept: float = 1.0
    """The share of their change that the saved model keeps. Less guards against overfitting a few photos."""
    orthogonal: bool = False
    """Whether they are matrices or kernels for Muon to train, in place of AdamW."""
    moments: Mapping[nn.Parameter, Tensor] | None = None
    """The second moments of the weights' usual inputs, if their steps are to be whitened."""
    rated_steps: float = math.inf
    """The length of run that the rate suits. A longer one lowers it, so that its noise adds up to no more."""


@dataclass(frozen=True, slots=True)
class Supervision:
    """What kinds of label a run has."""

    full: bool = True
    weak_photos: int = 0
    weak_share: float = 0
    """The share of its steps that have weak labels."""
    signs: tuple[str, ...] = ()
    """The keywords to learn by heart, in canonical form."""
    keyword_characters: str = ""


class TrainableModel(nn.Module, ABC):
    """A network in trainable form."""

    backbone = ""
    """For a model that starts from nothing, whether its backbone is "random" or from "imagenet"."""
    pretrained = False
    """Whether the network reads before any training, and so can learn from weak labels alone."""

    def prepare(self, supervision: Supervision) -> None:
        """Prepare for a run on these kinds of label. Call it after `extend` and before `groups`."""

    def stages(self, pretraining: float, *, new: bool, weak: bool) -> dict[Stage, float]:
        """Each stage's share of a run, given the share that is asked for generated signs."""
        return {Stage.JOINT: 1}

    def set_stage(self, stage: Stage | None) -> None:
        """Set the training mode for this stage, or the evaluation mode if it is None."""

    @abstractmethod
    def recipe(self, device: torch.device, stage: Stage = Stage.JOINT) -> Recipe: ...

    @abstractmethod
    def extend(self, texts: Iterable[str], keywords: Iterable[str] = ()) -> str:
        """Add the characters that the vocabulary lacks, and return them. Call it before the first step.

        The keywords have no box yet, so a network may leave out what it couldn't match.
        """

    @abstractmethod
    def groups(self) -> list[ParameterGroup]:
        """Return the weights to train. The rest may be frozen by this call."""

    @abstractmethod
    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The losses "detection", "recognition" and "weak", each if the batch has what it needs.

        In stage one there is only "matching".
        """

    @abstractmethod
    def reader(self) -> Reader:
        """A reader that shares these weights, and so follows them as they change."""

    @abstractmethod
    def verify(self, patch: Patch, folder: Path) -> None:
        """Raise an InputError unless torch and the inference runtime agree on the saved model."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the files that `load_reader` and `load_trainable` take."""


def require_agreement(given: NDArray[Any], expected: NDArray[Any], path: Path) -> None:
    if given.shape != expected.shape or not np.allclose(given, expected, atol=TOLERANCE):
        raise ModelUnavailable(
            _("%(path)s can't be trained: torch and the inference runtime disagree on its output.")
            % {"path": path}
        )
