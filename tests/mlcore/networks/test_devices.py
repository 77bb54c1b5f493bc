import pytest
import torch

from mlcore.networks import devices
from mlcore.networks.registry import load_reader, load_trainable
from mlcore.synth.signs import generate
from mlcore.training import distributed

NO_KERNELS = "CUDA error: no kernel image is available for execution on the device"


@pytest.fixture
def old_gpu(monkeypatch, tmp_path):
    """One that torch calls available, and has no kernels for."""

    def fail():
        raise RuntimeError(f"{NO_KERNELS}\nCompile with `TORCH_USE_CUDA_DSA` to enable assertions.")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(devices, "_own_gpu", fail)
    monkeypatch.setattr("mlcore.networks.gpu_driver.GPU_DEVICE_FILES", (tmp_path,))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    devices.gpu_problem.cache_clear()
    yield
    devices.gpu_problem.cache_clear()


def test_a_gpu_without_kernels_gives_way_to_the_cpu_and_the_log_says_why_once(old_gpu, models_folder, caplog):
    sign = generate(1)
    assert sign.keyword.text in [line.text for line in load_reader(None).read(sign.pixels)]
    assert distributed.device() == devices.CPU
    assert load_trainable("csvt", None).recipe(devices.CPU).patch_side == 192
    assert caplog.messages == [f"The GPU can't be used, so the CPU is: {NO_KERNELS}"]


def test_a_gpu_that_was_hidden_on_purpose_is_not_reported(old_gpu, monkeypatch, caplog):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert (devices.best_device(), caplog.messages) == (devices.CPU, [])


def test_the_probe_passes_on_a_device_that_computes(old_gpu, monkeypatch):
    monkeypatch.setattr(devices, "_own_gpu", lambda: devices.CPU)
    assert devices.gpu_problem() == ""
