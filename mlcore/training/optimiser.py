"""One step of gradient descent on the paper's equation 6."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.networks.learner import Batch, Learner
from mlcore.networks.threads import cores
from mlcore.networks.torch_runtime import low_precision, mixed_precision

WARM_UP_STEPS = 10
MAX_GRADIENT = 5.0


def total_loss(losses: dict[str, torch.Tensor], beta: float) -> torch.Tensor:
    """Equation 6."""
    return losses["detection"] + beta * (losses.get("recognition", 0) + losses.get("weak", 0))


class Optimiser:
    """On a CPU, each core takes a part of the batch. Close it to end its threads.

    Left to itself torch spreads every operation over all cores and waits for the slowest, which
    makes it several times slower as soon as another process wants a core.
    """

    def __init__(self, learner: Learner, device: torch.device) -> None:
        self.steps = 0
        self._learner = learner
        self._device = device
        self._recipe = learner.recipe(device)
        self._groups = learner.groups()
        self._origins = [[weight.detach().clone() for weight in group.parameters] for group in self._groups]
        self._adam = torch.optim.AdamW(
            [{"params": group.parameters, "weight_decay": group.decay} for group in self._groups], fused=True
        )
        # Small gradients vanish in fp16, but not in bf16.
        self._scaler = torch.GradScaler(device.type, enabled=low_precision(device) == torch.float16)
        self._parts = min(cores(), self._recipe.patches) if device.type == "cpu" else 1
        self._pool = ThreadPoolExecutor(self._parts, thread_name_prefix="mlcore")
        self._threads_before = torch.get_num_threads()
        torch.set_num_threads(min(cores() // self._parts, self._threads_before))

    def close(self) -> None:
        self._pool.shutdown()
        torch.set_num_threads(self._threads_before)

    @contextmanager
    def tempered(self) -> Iterator[None]:
        """For the while, each group has only its kept share of the change since the run began."""
        trained = [[weight.detach().clone() for weight in group.parameters] for group in self._groups]
        self._blend(self._origins, [1 - group.kept for group in self._groups])
        try:
            yield
        finally:
            self._blend(trained, [1.0] * len(self._groups))

    @torch.no_grad()
    def _blend(self, targets: list[list[torch.Tensor]], shares: list[float]) -> None:
        for group, tensors, share in zip(self._groups, targets, shares, strict=True):
            for weight, target in zip(group.parameters, tensors, strict=True):
                weight.lerp_(target, share)

    def snapshot(self) -> dict[str, Any]:
        return {name: part.state_dict() for name, part in self._stateful().items()}

    def restore(self, snapshot: dict[str, Any], steps: int) -> None:
        for name, part in self._stateful().items():
            part.load_state_dict(snapshot[name])
        self.steps = steps

    def _stateful(self) -> dict[str, Any]:
        return {"weights": self._learner, "moments": self._adam, "scaler": self._scaler}

    def step(self, batch: Batch, share: float) -> dict[str, float]:
        """Learn from the batch, at the rate for this share of the training time, and give its losses."""
        count = min(self._parts, len(batch.patches))
        parts = [
            Batch(batch.patches[n::count], batch.lines[n::count], batch.matches[n::count])
            for n in range(count)
        ]
        losses: dict[str, float] = {}
        for shares in self._pool.map(partial(self._add_gradient, batch), parts):
            losses |= {name: losses.get(name, 0) + value for name, value in shares.items()}
        self.steps += 1
        if not math.isfinite(sum(losses.values())):
            raise InputError(
                _("Training stopped at step %(step)d, because its loss was not a number.")
                % {"step": self.steps}
            )
        self._descend(min(self.steps / WARM_UP_STEPS, 1) * (0.51 + 0.49 * math.cos(math.pi * min(share, 1))))
        return losses

    def _add_gradient(self, batch: Batch, part: Batch) -> dict[str, float]:
        """Each loss is a mean, so a part's counts by its share of the batch."""
        with mixed_precision(self._device):
            means = self._learner(part)
        losses = {name: mean * _sizes(part)[name] / _sizes(batch)[name] for name, mean in means.items()}
        torch.autograd.backward(self._scaler.scale(total_loss(losses, self._recipe.beta)))
        return {name: loss.item() for name, loss in losses.items()}

    def _descend(self, pace: float) -> None:
        self._scaler.unscale_(self._adam)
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


def _sizes(batch: Batch) -> dict[str, int]:
    return {"detection": len(batch.patches), "recognition": len(batch.lines), "weak": len(batch.matches)}
