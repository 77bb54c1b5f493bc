"""Data-parallel training under `torchrun`. Rank 0 leads, and broadcasts each step to the others."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from importlib import import_module
from typing import Any

import torch
from torch import distributed, nn

from mlcore.networks import devices

TIMEOUT = timedelta(hours=6)
"""Long, since the others wait while the leader loads labels and scores checkpoints."""


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def world_size() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def device() -> torch.device:
    return devices.best_device()


def set_device(own: torch.device) -> None:
    """Make the device this thread's current one."""
    if own.type == "cuda":
        torch.cuda.set_device(own)


@contextmanager
def process_group() -> Iterator[None]:
    """Join the process group for the block, if `torchrun` started this process.

    Nothing may refer to the group afterwards: its threads would live on, and can abort Python as it exits.
    """
    if not distributed.is_torchelastic_launched():
        yield
        return
    # An optimiser imports this, and its default arguments keep whichever group exists by then.
    import_module("torch.distributed.nn")
    set_device(device())
    distributed.init_process_group(
        "gloo" if device().type == "cpu" else "cpu:gloo,cuda:nccl", timeout=TIMEOUT
    )
    try:
        yield
    finally:
        gc.collect()  # A wrapped model that is left in a reference cycle would keep the group.
        distributed.destroy_process_group()


def broadcast(order: Any = None) -> Any:
    """Return the leader's value in every process. It is pickled, so the hosts must trust each other."""
    orders = [order]
    try:
        if world_size() > 1:
            distributed.broadcast_object_list(orders, src=0, device=torch.device("cpu"))
    except RuntimeError:
        if rank() == 0:
            raise
        return None  # The leader has ended, and says why itself.
    return orders[0]


def wrap_ddp(module: nn.Module) -> nn.Module:
    """Wrap the module in DistributedDataParallel if there are several processes.

    Stages leave weights unused.
    """
    return (
        nn.parallel.DistributedDataParallel(module, find_unused_parameters=True)
        if world_size() > 1
        else module
    )
