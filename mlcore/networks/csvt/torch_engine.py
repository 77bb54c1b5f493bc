"""Running the network with torch: on a GPU, and during training on the weights as they are now."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

import torch
from numpy.typing import NDArray

from mlcore.networks import devices
from mlcore.networks.csvt import storage
from mlcore.networks.csvt.decoding import Engine
from mlcore.networks.csvt.files import GRAPHS, Graph
from mlcore.networks.csvt.network import Network
from mlcore.networks.torch_runtime import mixed_precision

ON_DEVICE = ("shared",)
"""Outputs that only go back into the network, and are too large to copy off a GPU."""


def engine_of(network: Network, *, exact: bool = False) -> Engine:
    """Wrap a network as an engine. The network must be in evaluation mode whenever the engine is called."""
    # Threads overlap their decoding and post-processing, but only one at a time takes GPU memory.
    turn = Lock() if network.mean.is_cuda else nullcontext()

    def runner(graph: Graph) -> Callable[..., tuple[Any, ...]]:
        def run(*inputs: NDArray[Any] | torch.Tensor) -> tuple[Any, ...]:
            device = network.mean.device
            with (
                turn,
                torch.no_grad(),
                nullcontext() if exact or graph.method == "step" else mixed_precision(device),
            ):
                outputs = getattr(network, graph.method)(
                    *(torch.as_tensor(one, device=device) for one in inputs)
                )
                named = zip(graph.outputs, outputs, strict=True)
                return tuple(one if name in ON_DEVICE else one.cpu().numpy() for name, one in named)

        return run

    return Engine(*map(runner, GRAPHS))


def on_gpu(folder: Path) -> Engine | None:
    """Load the model onto the GPU, or return None if no GPU works."""
    device = devices.best_device()
    return engine_of(storage.load(folder).to(device).eval()) if device.type == "cuda" else None
