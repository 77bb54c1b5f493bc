"""Detecting a GPU driver without importing torch."""

from pathlib import Path

GPU_DEVICE_FILES = (Path("/dev/nvidiactl"), Path("/dev/dxg"))
"""NVIDIA's driver on Linux, and on WSL."""


def may_have_gpu() -> bool:
    """Whether a GPU driver is present. It spares other machines the slow import of torch."""
    return any(path.exists() for path in GPU_DEVICE_FILES)
