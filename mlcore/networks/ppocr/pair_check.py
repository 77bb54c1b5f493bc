"""Running a detector and a recogniser once, to tell that they are what their files say."""

from pathlib import Path

import numpy as np

from mlcore.messages import gettext as _
from mlcore.networks.cpu_runtime import CpuRuntime
from mlcore.networks.manifest import Normalisation
from mlcore.networks.ppocr import strips
from mlcore.networks.weights import ModelUnavailable, damaged

WIDTH, FRAMES = 64, 8


def check_detector(graph: Path, normalisation: Normalisation) -> None:
    if _output_shape(graph, normalisation, WIDTH) != (1, 1, WIDTH, WIDTH):
        raise ModelUnavailable(
            _("%(path)s is no text detector: it must give one map of the size of any image.")
            % {"path": graph}
        )


def check_recogniser(graph: Path, normalisation: Normalisation, listed: int) -> None:
    """`listed` is the number of characters in its `inference.yml`. A blank and a space come on top."""
    shape = _output_shape(graph, normalisation, strips.HEIGHT)
    if shape[:-1] != (1, FRAMES):
        raise ModelUnavailable(
            _("%(path)s is no text recogniser: it must read lines 48 px high, in one step for every 8 px.")
            % {"path": graph}
        )
    if shape[-1] != listed + 2:
        raise ModelUnavailable(
            _("%(path)s reads %(classes)d characters, but the inference.yml beside it lists %(listed)d.")
            % {"path": graph, "classes": shape[-1] - 2, "listed": listed}
        )


def _output_shape(graph: Path, normalisation: Normalisation, height: int) -> tuple[int, ...]:
    """Return the shape of the graph's output for a black image, or () if it takes no such image."""
    runtime = CpuRuntime(graph, normalisation)
    try:
        output = runtime(np.zeros((1, height, WIDTH, 3), np.uint8))
    except RuntimeError:
        return ()
    if not np.isfinite(output).all():
        raise damaged(graph)
    return tuple(output.shape)
