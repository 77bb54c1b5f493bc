"""The processes that `torchrun` starts for a run. The first leads; the others make the steps it orders."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import torch
from torch import distributed, nn

from mlcore.networks import devices

PATIENCE = timedelta(hours=6)
"""The others wait while the leader loads labels and scores checkpoints."""


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def size() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def device() -> torch.device:
    return devices.best_device()


def take(own: torch.device) -> None:
    """Make the device this thread's current one."""
    if own.type == "cuda":
        torch.cuda.set_device(own)


@contextmanager
def joined() -> Iterator[None]:
    """Meet the other processes, if `torchrun` has started any."""
    if not distributed.is_torchelastic_launched():
        yield
        return
    take(device())
    distributed.init_process_group(
        "gloo" if device().type == "cpu" else "cpu:gloo,cuda:nccl", timeout=PATIENCE
    )
    try:
        yield
    finally:
        distributed.destroy_process_group()


def share(order: Any = None) -> Any:
    """Every process gets what the leader passes. It travels pickled, so the hosts must trust each other."""
    orders = [order]
    try:
        if size() > 1:
            distributed.broadcast_object_list(orders, src=0, device=torch.device("cpu"))
    except RuntimeError:
        if rank() == 0:
            raise
        return None  # The leader has ended, and says why itself.
    return orders[0]


def in_step(module: nn.Module) -> nn.Module:
    """The module, with its gradients averaged over the processes. Each stage leaves some weights unused."""
    return nn.parallel.DistributedDataParallel(module, find_unused_parameters=True) if size() > 1 else module
