"""Gradient descent in coordinates in which a layer's usual inputs are white.

A plain step moves a layer's output most for the features that all lines share, so learning one sign shifts
the reading of every other. A whitened step acts on what is peculiar to the lines of its batch.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

DAMPING = 0.05
"""Added to each eigenvalue, as a share of their mean, so that features that never occur aren't blown up."""
MOMENTUM, SCALE_MEMORY = 0.9, 0.999


def whitening(moments: Tensor) -> Tensor:
    """Return the damped inverse square root of a layer's second moments, inputs x inputs."""
    values, vectors = torch.linalg.eigh(moments / moments.diagonal().mean())
    root: Tensor = (vectors * (values.clamp(min=0) + DAMPING).rsqrt()) @ vectors.T
    return root


class WhitenedSgd(torch.optim.Optimizer):
    """Like Adam, but with one scale for a whole matrix.

    With a scale for each entry, the classes that the labels hardly touch would move as fast as the rest.
    """

    def __init__(self, moments: Mapping[nn.Parameter, Tensor]) -> None:
        """Train matrices (inputs x outputs) and 1 x 1 kernels, given the second moments of their inputs."""
        super().__init__(list(moments), {"lr": 0.0})
        self._whitenings = {weight: whitening(each) for weight, each in moments.items()}

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for weight in group["params"]:
            if weight.grad is None:
                continue
            if not (state := self.state[weight]):
                state |= {
                    "momentum": torch.zeros_like(weight),
                    "square": weight.new_zeros(()),
                    "step": weight.new_zeros(()),
                }
            gradient = self._whiten(weight, weight.grad)
            step = state["step"].add_(1)
            momentum = state["momentum"].lerp_(gradient, 1 - MOMENTUM) / (1 - MOMENTUM**step)
            square = state["square"].lerp_(gradient.square().mean(), 1 - SCALE_MEMORY) / (
                1 - SCALE_MEMORY**step
            )
            weight.sub_(self._whiten(weight, momentum) * (group["lr"] / (square.sqrt() + 1e-8)))

    def _whiten(self, weight: nn.Parameter, change: Tensor) -> Tensor:
        matrix = self._whitenings[weight]
        return matrix @ change if change.ndim == 2 else (change.flatten(1) @ matrix).view_as(change)
