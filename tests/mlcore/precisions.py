import pytest
import torch

from mlcore.networks.devices import CPU
from mlcore.networks.torch_runtime import low_precision

needs_bf16 = pytest.mark.skipif(low_precision(CPU) is None, reason="this CPU has no bf16")
with_and_without_bf16 = pytest.mark.parametrize(
    "dtype", [None, pytest.param(torch.bfloat16, marks=needs_bf16)]
)
