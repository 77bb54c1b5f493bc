"""One step of gradient descent on the paper's equation 6."""

import math
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import torch

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.networks.threads import cpu_count
from mlcore.networks.torch_runtime import low_precision, mixed_precision
from mlcore.networks.trainable import Batch, ParameterGroup, TrainableModel
from mlcore.training import distributed
from mlcore.training.muon import Muon
from mlcore.training.whitened_sgd import WhitenedSgd

WARM_UP_STEPS = 10
MAX_GRADIENT = 5.0


def total_loss(losses: dict[str, torch.Tensor], beta: float) -> torch.Tensor:
    """Equation 6, or in stage one equation 2 alone."""
    if "matching" in losses:
        return losses["matching"]
    weighted = [loss if name == "detection" else beta * loss for name, loss in losses.items()]
    return torch.stack(weighted).sum()


class Optimiser:
    """Makes gradient steps. On a CPU, each core takes a part of the batch. Close it to end its threads.

    Left to itself torch spreads every operation over all cores and waits for the slowest, which
    makes it several times slower as soon as another process wants a core.
    """

    def __init__(self, model: TrainableModel, device: torch.device) -> None:
        self.steps = 0
        self._model = model
        self._device = device
        self._recipe = model.recipe(device)
        self._groups = model.groups()
        self._shared = distributed.wrap_ddp(model)
        self._initial_weights = [
            [weight.detach().clone() for weight in group.parameters] for group in self._groups
        ]
        self._optimisers = [_method_for(group) for group in self._groups]
        # Small gradients vanish in fp16, but not in bf16.
        self._scaler = torch.GradScaler(device.type, enabled=low_precision(device) == torch.float16)
        self._parts = (
            min(cpu_count(), self._recipe.patches)
            if device.type == "cpu" and distributed.world_size() == 1
            else 1
        )
        self._pool = ThreadPoolExecutor(self._parts, "mlcore", distributed.set_device, (device,))
        self._threads_before = torch.get_num_threads()
        torch.set_num_threads(min(cpu_count() // self._parts, self._threads_before))

    def close(self) -> None:
        self._pool.shutdown()
        torch.set_num_threads(self._threads_before)

    @property
    def interpolates(self) -> bool:
        return any(group.kept < 1 for group in self._groups)

    @contextmanager
    def interpolated(self) -> Iterator[None]:
        """Within the block, interpolate each group between its initial and its trained weights, by `kept`."""
        trained = [[weight.detach().clone() for weight in group.parameters] for group in self._groups]
        self._blend(self._initial_weights, [1 - group.kept for group in self._groups])
        try:
            yield
        finally:
            self._blend(trained, [1.0] * len(self._groups))

    @torch.no_grad()
    def _blend(self, targets: list[list[torch.Tensor]], shares: list[float]) -> None:
        for group, tensors, share in zip(self._groups, targets, shares, strict=True):
            for weight, target in zip(group.parameters, tensors, strict=True):
                weight.lerp_(target, share)

    def snapshot(self) -> dict[str, torch.Tensor]:
        """Return the weights and the optimisers' moments, by names that `restore` takes."""
        tensors = {f"weights/{name}": weight for name, weight in self._model.state_dict().items()}
        for key, method, weight in self._trained_weights():
            tensors |= {f"{key}/{name}": moment for name, moment in method.state.get(weight, {}).items()}
        return {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}

    def restore(self, snapshot: dict[str, torch.Tensor], steps: int) -> None:
        parts: defaultdict[str, dict[str, torch.Tensor]] = defaultdict(dict)
        for key, tensor in snapshot.items():
            part, name = key.split("/", 1)
            parts[part][name] = tensor
        # With other labels, a resumed run may have a sign recogniser more or less.
        own = self._model.state_dict()
        optional = {
            name for name in own.keys() ^ parts["weights"].keys() if name.startswith("sign_recogniser.")
        }
        weights = {name: weight for name, weight in parts["weights"].items() if name not in optional}
        self._model.load_state_dict(weights | {name: own[name] for name in optional & own.keys()})
        for key, method, weight in self._trained_weights():
            for name, moment in parts[key].items():
                # Fused Adam takes a moment to be laid out in memory as its weight is.
                like = moment.to(weight.device) if moment.ndim == 0 else weight.detach()
                method.state[weight][name] = torch.empty_like(like).copy_(moment)
        self.steps = steps

    def _trained_weights(self) -> Iterator[tuple[str, torch.optim.Optimizer, torch.Tensor]]:
        """Yield each trained weight with its method, under a key that names both.

        A resumed run may have other labels, and so train other weights, or the same ones by another method.
        """
        names = {weight: name for name, weight in self._model.named_parameters()}
        for group, method in zip(self._groups, self._optimisers, strict=True):
            for weight in group.parameters:
                yield f"{type(method).__name__}.{names[weight]}", method, weight

    def step(self, batch: Batch, share: float) -> dict[str, float]:
        """Learn from the batch, at the rate for this share of the training time, and give its losses."""
        count = min(self._parts, len(batch.patches or batch.matches))
        parts = [
            replace(
                batch,
                patches=batch.patches[n::count],
                lines=batch.lines[n::count],
                matches=batch.matches[n::count],
                replayed_patches=batch.replayed_patches[n::count],
            )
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
        self._apply_gradients(
            min(self.steps / WARM_UP_STEPS, 1) * (0.51 + 0.49 * math.cos(math.pi * min(share, 1))),
            expected_steps=self.steps / share if share else 1,
        )
        return losses

    def _add_gradient(self, batch: Batch, part: Batch) -> dict[str, float]:
        """Backpropagate one part of the batch, with each loss weighted by the part's share."""
        with mixed_precision(self._device):
            means = self._shared(part)
        losses = {name: mean * _share(name, part, batch) for name, mean in means.items()}
        if losses:
            torch.autograd.backward(self._scaler.scale(total_loss(losses, self._recipe.beta)))
        return {name: loss.item() for name, loss in losses.items()}

    def _apply_gradients(self, pace: float, expected_steps: float) -> None:
        for group, method in zip(self._groups, self._optimisers, strict=True):
            if not (gradients := [weight.grad for weight in group.parameters if weight.grad is not None]):
                continue
            self._scaler.unscale_(method)
            method.param_groups[0]["lr"] = (
                group.rate * pace * min(group.rated_steps / expected_steps, 1) ** 0.5
            )
            if not torch.nn.utils.clip_grad_norm_(group.parameters, MAX_GRADIENT).isfinite():
                # One overflow must not spoil the weights.
                for gradient in gradients:
                    gradient.zero_()
            self._scaler.step(method)
            method.zero_grad()
        self._scaler.update()


def _method_for(group: ParameterGroup) -> torch.optim.Optimizer:
    if group.orthogonal:
        return Muon(group.parameters, group.decay)
    if group.moments:
        return WhitenedSgd({weight: group.moments[weight] for weight in group.parameters})
    return torch.optim.AdamW(group.parameters, weight_decay=group.decay, fused=True)


def _share(loss: str, part: Batch, batch: Batch) -> float:
    if loss == "weak":
        return len(part.matches) / len(batch.matches)
    if loss == "recognition" and batch.lines:
        return len(part.lines) / len(batch.lines)
    return len(part.patches) / len(batch.patches)
