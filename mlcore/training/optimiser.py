"""One step of gradient descent on the paper's equation 6."""

import math

import torch

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.networks.learner import Batch, Learner
from mlcore.networks.torch_runtime import low_precision, mixed_precision

WARM_UP_STEPS = 10
MAX_GRADIENT = 5.0
WEIGHT_DECAY = 0.01


def total_loss(losses: dict[str, torch.Tensor], beta: float) -> torch.Tensor:
    """Equation 6."""
    return losses["detection"] + beta * (losses.get("recognition", 0) + losses.get("weak", 0))


class Optimiser:
    def __init__(self, learner: Learner, device: torch.device) -> None:
        self.steps = 0
        self._learner = learner
        self._device = device
        self._groups = learner.groups()
        self._adam = torch.optim.AdamW(
            [{"params": group.parameters} for group in self._groups], weight_decay=WEIGHT_DECAY, fused=True
        )
        # Small gradients vanish in fp16, but not in bf16.
        self._scaler = torch.GradScaler(device.type, enabled=low_precision(device) == torch.float16)

    def step(self, batch: Batch, share: float) -> dict[str, float]:
        """Learn from the batch, at the rate for this share of the training time, and give its losses."""
        with mixed_precision(self._device):
            losses = self._learner(batch)
        loss = total_loss(losses, self._learner.recipe(self._device).beta)
        if not loss.isfinite():
            raise InputError(
                _("Training stopped at step %(step)d, because its loss was not a number.")
                % {"step": self.steps + 1}
            )
        self.steps += 1
        torch.autograd.backward(self._scaler.scale(loss))
        self._scaler.unscale_(self._adam)
        pace = min(self.steps / WARM_UP_STEPS, 1) * (0.51 + 0.49 * math.cos(math.pi * min(share, 1)))
        for group, options in zip(self._groups, self._adam.param_groups, strict=True):
            options["lr"] = group.rate * pace
            if not torch.nn.utils.clip_grad_norm_(group.parameters, MAX_GRADIENT).isfinite():
                # One overflow must not spoil the weights.
                for parameter in group.parameters:
                    if parameter.grad is not None:
                        parameter.grad.zero_()
        self._scaler.step(self._adam)
        self._scaler.update()
        self._adam.zero_grad()
        return {name: value.item() for name, value in losses.items()}
