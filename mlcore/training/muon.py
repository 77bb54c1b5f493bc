"""Muon (Jordan et al., 2024): gradient descent whose steps are orthogonal matrices.

Torch's own takes no convolutions, and always computes in bf16, which most CPUs only emulate.
"""

import math
from collections.abc import Iterable

import torch
from torch import Tensor, nn

from mlcore.networks.torch_runtime import low_precision

MOMENTUM = 0.95
QUINTIC = (3.4445, -4.7750, 2.0315)
ROUNDS = 5
ADAM_RMS = 0.2
"""Steps are scaled to the size that Adam's usually have, so that rates compare."""


def orthogonalised(matrix: Tensor) -> Tensor:
    """Bring the matrix's singular values near 1, by Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    wide: Tensor = (matrix / matrix.norm().clamp(min=1e-12)).to(low_precision(matrix.device) or torch.float32)
    first, third, fifth = QUINTIC
    for _ in range(ROUNDS):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=third, alpha=fifth), wide, beta=first)
    return wide


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[nn.Parameter], weight_decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for weight in group["params"]:
            if weight.grad is None:
                continue
            if not (state := self.state[weight]):
                state["momentum"] = torch.zeros_like(weight)
            momentum = state["momentum"]
            ahead = weight.grad.lerp(momentum.lerp_(weight.grad, 1 - MOMENTUM), MOMENTUM).flatten(1)
            size = group["lr"] * ADAM_RMS * math.sqrt(max(ahead.shape))
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(orthogonalised(ahead).reshape(weight.shape), alpha=size)
