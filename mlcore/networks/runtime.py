"""Choosing what runs an ONNX graph: torch on a CUDA GPU, or else OpenVINO on the CPU."""

from importlib import import_module
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mlcore.networks.cpu_runtime import CpuRuntime
from mlcore.networks.gpu_driver import may_have_gpu
from mlcore.networks.manifest import Normalisation


class Runtime(Protocol):
    max_columns: int
    """How many columns of text lines make a good batch."""
    slack: float
    """To how many times its width a line may be padded to fill a batch."""

    def __call__(self, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        """The graph's output for RGB images, batch x height x width x 3."""


def load_runtime(graph: Path, normalisation: Normalisation, *, cpu_only: bool) -> Runtime:
    if not cpu_only and may_have_gpu():
        runtime: Runtime | None = import_module("mlcore.networks.torch_runtime").on_gpu(graph, normalisation)
        if runtime is not None:
            return runtime
    return CpuRuntime(graph, normalisation)
