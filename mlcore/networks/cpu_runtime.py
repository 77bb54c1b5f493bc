"""Running an ONNX graph on the CPU with OpenVINO. This is the only module that imports it."""

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mlcore.networks.manifest import Normalisation
from mlcore.networks.subpixel_conv import fold_upsampling
from mlcore.networks.threads import cpu_count
from mlcore.networks.weights import damaged

_WARM_UP_LOCK = Lock()


def import_openvino() -> Any:
    """Import OpenVINO with its telemetry blocked.

    None in `sys.modules` makes an import fail for the life of the process. OpenVINO allows for the
    absence of both: its telemetry client, and the model converter that calls it.
    """
    modules: dict[str, Any] = sys.modules
    modules["openvino_telemetry"] = modules["openvino.tools.ovc"] = None
    return import_module("openvino")


@cache
def _warm_up_bindings() -> None:
    """Pass arrays into OpenVINO and out again, once, on one thread.

    Its bindings build their tables of types on first use, and let go of the GIL while they hold the
    lock on that. Two threads that get there together wait for each other for ever.
    """
    openvino, opset = import_openvino(), import_module("openvino.opset13")
    given = opset.parameter([1], np.uint8)
    model = openvino.Model([opset.add(opset.convert(given, np.float32), np.ones(1, np.float32))], [given])
    openvino.Core().compile_model(model, "CPU")([np.zeros(1, np.uint8)], share_inputs=True)


class CpuGraph:
    """A compiled ONNX graph. Each call uses one core, and threads may call it concurrently."""

    def __init__(
        self, graph: Path, *, exact: bool, prepare: Callable[[Any], Any] = lambda model: model
    ) -> None:
        """OpenVINO computes in bf16 where the CPU has it, unless `exact` asks for 32 bits."""
        with _WARM_UP_LOCK:
            _warm_up_bindings()
        core = import_openvino().Core()
        options = {
            "NUM_STREAMS": cpu_count(),
            "INFERENCE_NUM_THREADS": cpu_count(),
            "ENABLE_CPU_PINNING": False,
        }
        precision = {"INFERENCE_PRECISION_HINT": "f32"} if exact else {}
        try:
            self._compiled = core.compile_model(prepare(core.read_model(graph)), "CPU", options | precision)
        except RuntimeError as error:
            raise damaged(graph) from error
        self._idle: SimpleQueue[Any] = SimpleQueue()

    def __call__(self, *inputs: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        try:
            request = self._idle.get_nowait()
        except Empty:
            request = self._compiled.create_infer_request()
        outputs: tuple[NDArray[Any], ...] = request.infer(list(inputs), share_inputs=True).to_tuple()
        self._idle.put(request)
        return outputs


class CpuRuntime:
    """Runs a graph that expects normalised BGR planes on RGB images, batch x height x width x 3."""

    # On one core, a batch of lines is no faster than its lines one by one.
    max_columns = 1
    slack = 1.0

    def __init__(self, graph: Path, normalisation: Normalisation, *, exact: bool = False) -> None:
        self._graph = CpuGraph(graph, exact=exact, prepare=partial(_add_preprocessing, normalisation))

    def __call__(self, images: NDArray[np.uint8]) -> NDArray[np.float32]:
        return self._graph(_bgr(images))[0]


def _add_preprocessing(normalisation: Normalisation, model: Any) -> Any:
    openvino = import_openvino()
    fold_upsampling(model, import_module("openvino.opset13"))
    steps = openvino.preprocess.PrePostProcessor(model)
    images = steps.input()
    images.tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
    images.model().set_layout(openvino.Layout("NCHW"))
    prepare = images.preprocess().convert_element_type(openvino.Type.f32)
    prepare.mean([255 * mean for mean in normalisation.mean])
    prepare.scale([255 * std for std in normalisation.std])
    return steps.build()


def _bgr(images: NDArray[np.uint8]) -> NDArray[np.uint8]:
    rows = images.reshape(-1, *images.shape[2:])
    return np.asarray(cv2.cvtColor(rows, cv2.COLOR_RGB2BGR), dtype=np.uint8).reshape(images.shape)
