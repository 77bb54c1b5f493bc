"""Running a graph with torch: on a GPU, and during training on the weights as they are now."""

import os
from contextlib import nullcontext
from pathlib import Path
from threading import Lock

import numpy as np
import torch
from numpy.typing import NDArray

from mlcore.networks import devices
from mlcore.networks.manifest import Normalisation
from mlcore.networks.onnx_module import OnnxModule

# Torch compiles a CPU kernel for each layer and shape, and two caches, which read these on first use, keep
# 1,024 of them. Lines of many widths need more, and compiling them again and again doubles a step's time.
for _variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_variable, "8192")


def low_precision(device: torch.device) -> torch.dtype | None:
    """The 16-bit type that the device computes natively, if any. Emulated bf16 is slower than 32 bits."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    capabilities = torch.cpu.get_capabilities()
    return torch.bfloat16 if capabilities.get("avx512_bf16") or capabilities.get("amx_bf16") else None


def mixed_precision(device: torch.device) -> torch.autocast:
    dtype = low_precision(device)
    return torch.autocast(device.type, dtype, enabled=dtype is not None)


class TorchRuntime:
    max_columns = 8192
    slack = 1.3

    def __init__(self, module: OnnxModule) -> None:
        self._module = module
        # Threads overlap their decoding and post-processing, but only one batch at a time takes GPU memory.
        self._turn = Lock() if module.mean.is_cuda else nullcontext()

    def __call__(self, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        with self._turn, torch.no_grad(), mixed_precision(self._module.mean.device):
            return self._module.probabilities(torch.tensor(images)).cpu().numpy()


def on_gpu(graph: Path, normalisation: Normalisation) -> TorchRuntime | None:
    """Load the model onto the GPU, or return None if no GPU works."""
    device = devices.best_device()
    return TorchRuntime(OnnxModule(graph, normalisation).to(device)) if device.type == "cuda" else None
