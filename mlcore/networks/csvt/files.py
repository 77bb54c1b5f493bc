"""The files of a `csvt` model. The weights are for training and GPUs; the graphs are for reading on a CPU."""

from dataclasses import dataclass
from pathlib import Path

from mlcore.networks.csvt.presets import PRESETS, Preset
from mlcore.networks.manifest import FILE, Manifest, Normalisation
from mlcore.networks.weights import damaged

WEIGHTS_FILE = "weights.safetensors"
NORMALISATION = Normalisation(mean=(0.406, 0.456, 0.485), std=(0.225, 0.224, 0.229))
"""ImageNet's, which the backbone applies itself."""
ALTERNATIVES = 5


@dataclass(frozen=True, slots=True)
class Graph:
    method: str
    """The name of the graph's method on `Network` and on `Engine`."""
    file: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


GRAPHS = (
    Graph("encode_image", "backbone.onnx", ("picture",), ("shared", "maps")),
    Graph("encode", "encoder.onnx", ("shared", "grids"), ("frames", "keys", "memory")),
    Graph(
        "step",
        "decoder.onnx",
        ("previous", "wanted", "memory", "frames", "keys"),
        ("classes", "chances", "frame", "distance", "next_memory"),
    ),
)


def preset_of(folder: Path) -> Preset:
    if (preset := PRESETS.get(Manifest.read(folder).preset)) is None:
        raise damaged(folder / FILE)
    return preset
