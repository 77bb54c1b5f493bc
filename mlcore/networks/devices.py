"""Choosing the device that torch computes on: a CUDA GPU that is seen to work, or else the CPU."""

import logging
import os
from functools import cache
from threading import Lock

import torch
from torch.nn import functional

from mlcore.networks.gpu_driver import may_have_gpu

logger = logging.getLogger(__name__)

CPU = torch.device("cpu")
_probing = Lock()
"""A model's networks are loaded side by side, and the GPU is probed once for all of them."""


def best_device() -> torch.device:
    """The GPU of this process if it works, and otherwise the CPU."""
    with _probing:
        return CPU if gpu_problem() else _own_gpu()


@cache
def gpu_problem() -> str:
    """Why this process can't use a GPU, or "" if it can. Where one was to be expected, this is logged."""
    problem = _probe()
    if problem and may_have_gpu() and os.environ.get("CUDA_VISIBLE_DEVICES") not in ("", "-1"):
        logger.warning("The GPU can't be used, so the CPU is: %s", problem)
    return problem


def _probe() -> str:
    """Run real kernels: torch also calls a GPU available for which it was built without any."""
    if not torch.cuda.is_available():
        return "torch finds no CUDA device" if torch.version.cuda else "this build of torch has no CUDA"
    try:
        ones = torch.ones(1, 8, 8, 8, device=_own_gpu())
        total = functional.conv2d(ones @ ones, ones).item()
        return "" if total == 8**4 else "it computed a wrong result"
    except RuntimeError as error:
        return str(error).strip().partition("\n")[0] or type(error).__name__


def _own_gpu() -> torch.device:
    """`torchrun` numbers the processes of a host, and each takes the GPU of its number."""
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
