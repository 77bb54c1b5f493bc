"""A network's weights to and from files: safetensors, ONNX, and the ImageNet weights of its ResNet."""

import warnings
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from mlcore.networks import weights
from mlcore.networks.csvt import roi
from mlcore.networks.csvt.files import GRAPHS, WEIGHTS_FILE, Graph, preset_of
from mlcore.networks.csvt.network import Network
from mlcore.networks.manifest import Manifest

_PICTURE_AXES = {"picture": (1, 2), "shared": (2, 3), "maps": (2, 3)}
"""The dynamic axes of these tensors. In the others it is the first, the number of lines."""


def load(folder: Path) -> Network:
    network = Network(preset_of(folder), len(Manifest.read(folder).characters))
    _load_weights(network, folder / WEIGHTS_FILE)
    return network


def load_imagenet(network: Network) -> None:
    [path] = weights.locate(weights.BACKBONE)
    _load_weights(network.backbone.resnet, path, spare=("fc.",))


def _load_weights(module: nn.Module, path: Path, spare: tuple[str, ...] = ()) -> None:
    try:
        module.load_state_dict(
            {name: one for name, one in load_file(path).items() if not name.startswith(spare)}
        )
    except (OSError, SafetensorError, RuntimeError) as error:
        raise weights.damaged(path) from error


def save(network: Network, folder: Path) -> None:
    save_file(
        {name: one.cpu().contiguous() for name, one in network.state_dict().items()}, folder / WEIGHTS_FILE
    )
    # A copy is traced, so that the network may stay on its GPU and in training mode.
    copy = load(folder).eval().requires_grad_(False)
    classes = torch.zeros(1, dtype=torch.int64)
    values = {
        "picture": torch.zeros(1, 64, 64, 3, dtype=torch.uint8),
        "grids": torch.zeros(1, roi.HEIGHT, roi.WIDTH, 2),
        "previous": classes,
        "wanted": classes.clone(),
    }
    for graph in GRAPHS:
        part, inputs = _Subgraph(copy, graph), tuple(values[name] for name in graph.inputs)
        values |= zip(graph.outputs, part(*inputs), strict=True)
        _export(part, inputs, graph, folder)


class _Subgraph(nn.Module):
    def __init__(self, network: Network, graph: Graph) -> None:
        super().__init__()
        self.network, self._method = network, graph.method

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(getattr(self.network, self._method)(*inputs))


def _export(part: _Subgraph, inputs: tuple[Tensor, ...], graph: Graph, folder: Path) -> None:
    axes = {
        name: {axis: f"{name}_{axis}" for axis in _PICTURE_AXES.get(name, (0,))}
        for name in (*graph.inputs, *graph.outputs)
    }
    # The tracing exporter warns that it is the older of two. The newer needs more packages and many seconds.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            part.eval(),
            inputs,
            folder / graph.file,
            input_names=graph.inputs,
            output_names=graph.outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
