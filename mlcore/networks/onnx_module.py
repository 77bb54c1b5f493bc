"""An ONNX graph as a trainable torch module, whose weights go back into the same graph."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from google.protobuf.message import DecodeError
from onnx import numpy_helper
from torch import Tensor, nn

from mlcore.messages import gettext as _
from mlcore.networks import onnx_graph
from mlcore.networks.manifest import Normalisation
from mlcore.networks.onnx_operators import OPERATORS
from mlcore.networks.weights import ModelUnavailable, damaged

FIXED_INPUTS = {"BatchNormalization": (3, 4)}
"""Inputs that are statistics, not weights."""


def is_matrix(weight: Tensor) -> bool:
    """Whether the weight is a matrix or a 1 x 1 kernel, and not a bias, a scale or a spatial kernel."""
    return weight.ndim in (2, 4) and min(weight.shape[:2]) > 1 and weight.shape[2:] in ((), (1, 1))


class OnnxModule(nn.Module):
    """Takes uint8 RGB images, batch x height x width x 3, and gives logits.

    The graph must end in a sigmoid or a softmax. `forward` stops short of it, where losses are stable.
    """

    mean: Tensor
    std: Tensor

    def __init__(self, path: Path, normalisation: Normalisation) -> None:
        super().__init__()
        try:
            self._model = onnx.load(path)
            (*self._steps, self._activation), constants = onnx_graph.parse(self._model)
        except (OSError, DecodeError, LookupError, ValueError) as error:
            raise damaged(path) from error
        unknown = {step.operator for step in self._steps} - OPERATORS.keys()
        if unknown := unknown | ({self._activation.operator} - {"Sigmoid", "Softmax"}):
            raise ModelUnavailable(
                _("%(path)s uses operators that can't be trained: %(names)s.")
                % {"path": path, "names": ", ".join(sorted(unknown))}
            )
        self._input = next(entry.name for entry in self._model.graph.input if entry.name not in constants)
        self._last_reader = {name: step for step in self._steps for name in step.inputs}
        self._adopt(constants)
        for name, values in (("mean", normalisation.mean), ("std", normalisation.std)):
            self.register_buffer(name, 255 * torch.tensor(values), persistent=False)

    def _adopt(self, constants: onnx_graph.Constants) -> None:
        """Make parameters of the weights. Shapes and scalars stay on the CPU, where reading them is free."""
        self._on_host: dict[str, Tensor] = {}
        self._attribute_of: dict[str, str] = {}
        for step in self._steps:
            for place, name in enumerate(step.inputs):
                if name not in constants or name in self._on_host or name in self._attribute_of:
                    continue
                value = torch.from_numpy(constants[name].copy())
                if not value.is_floating_point() or step.operator == "Resize" or value.shape in ((), (1,)):
                    self._on_host[name] = value.squeeze() if value.is_floating_point() else value
                    continue
                self._attribute_of[name] = attribute = f"tensor_{len(self._attribute_of)}"
                if place in FIXED_INPUTS.get(step.operator, ()):
                    self.register_buffer(attribute, value)
                else:
                    self.register_parameter(attribute, nn.Parameter(value))

    def forward(self, images: Tensor, watch: Callable[[list[Any]], None] | None = None) -> Tensor:
        """Run the graph. `watch` is shown the inputs of each convolution and matrix product."""
        values: dict[str, Tensor | None] = {"": None, **self._on_host}
        values |= {name: getattr(self, attribute) for name, attribute in self._attribute_of.items()}
        # Permuting leaves the channels last in memory, which is what the fastest convolutions want.
        values[self._input] = ((images.to(self.mean.device).flip(3) - self.mean) / self.std).permute(
            0, 3, 1, 2
        )
        for step in self._steps:
            inputs = [values[name] for name in step.inputs]
            if watch and step.operator in ("Conv", "MatMul"):
                watch(inputs)
            values[step.output] = OPERATORS[step.operator](step.attributes, *inputs)
            for name in step.inputs:
                if name and self._last_reader[name] is step:
                    values.pop(name, None)
        logits = values[self._activation.inputs[0]]
        assert logits is not None
        return logits.float()

    def probabilities(self, images: Tensor) -> Tensor:
        """Return the output of the whole graph, including its last activation."""
        return OPERATORS[self._activation.operator](self._activation.attributes, self(images))

    @torch.no_grad()
    def input_moments(self, batches: Iterable[Tensor]) -> dict[nn.Parameter, Tensor]:
        """Sum the outer products of the inputs of each trainable matrix and 1 x 1 kernel, over the images."""
        moments: dict[nn.Parameter, Tensor] = {}

        def add(inputs: list[Any]) -> None:
            features, weight = inputs[:2]
            if isinstance(weight, nn.Parameter) and weight.requires_grad and is_matrix(weight):
                rows = (features if weight.ndim == 2 else features.movedim(1, -1)).flatten(0, -2)
                moments[weight] = moments.get(weight, 0) + rows.T @ rows

        for images in batches:
            self(images, add)
        return moments

    def classifier(self, classes: int) -> dict[str, nn.Parameter]:
        """The weights that have an axis with an entry for each class."""
        return {name: weight for name, weight in self.named_parameters() if classes in weight.shape}

    def insert_classes(self, classes: int, at: int, count: int) -> None:
        """Insert `count` classes at position `at` of the output.

        They start as the mean of the existing ones.
        """
        for name, weight in self.classifier(classes).items():
            axis = weight.shape.index(classes)
            before, after = weight.detach().tensor_split([at], axis)
            fresh = [weight.detach().mean(axis, keepdim=True)] * count
            self.register_parameter(name, nn.Parameter(torch.cat([before, *fresh, after], axis)))
        del self._model.graph.value_info[:]
        self._model.graph.output[0].type.tensor_type.shape.dim[-1].dim_value = classes + count

    def save(self, path: Path, metadata: Mapping[str, str] | None = None) -> None:
        """Write the original graph with the present weights."""
        if metadata:
            onnx.helper.set_model_props(self._model, dict(metadata))
        stored = onnx_graph.stored_tensors(self._model)
        for name, attribute in self._attribute_of.items():
            value = np.ascontiguousarray(getattr(self, attribute).detach().cpu().numpy())
            stored[name].CopyFrom(numpy_helper.from_array(value, stored[name].name))
        onnx.save(self._model, path)
