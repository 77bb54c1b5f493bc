"""An ONNX graph as a list of steps, with the patterns that slow torch down merged.

Patterns are found by operator and value alone, since exporters name their nodes as they like.
"""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Constants = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Step:
    operator: str
    inputs: tuple[str, ...]
    output: str
    attributes: dict[str, Any]


def stored_tensors(model: onnx.ModelProto) -> dict[str, onnx.TensorProto]:
    """The graph's own tensors by name. Exporters store weights as initializers or as Constant nodes."""
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type == "Constant" and node.attribute[0].name == "value":
            tensors[node.output[0]] = node.attribute[0].t
    return tensors


def parse(model: onnx.ModelProto) -> tuple[list[Step], Constants]:
    """The steps that lead to the graph's first output, in order, and the constants that they use."""
    constants = {name: numpy_helper.to_array(tensor) for name, tensor in stored_tensors(model).items()}
    aliases: dict[str, str] = {}
    steps: dict[str, Step] = {}
    for node in model.graph.node:
        inputs, output = tuple(aliases.get(name, name) for name in node.input), node.output[0]
        attributes = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
        if node.op_type in ("Identity", "Dropout"):
            aliases[output] = inputs[0]
        elif node.op_type != "Constant":
            steps[output] = Step(node.op_type, inputs, output, attributes)
        elif output not in constants:
            constants[output] = np.array(next(iter(attributes.values())))
    readers = Counter(name for step in steps.values() for name in step.inputs)
    for step in list(steps.values()):
        steps[step.output] = (
            _fuse_bias(step, steps, constants, readers) or _fuse_gelu(step, steps, constants) or step
        )
    last = model.graph.output[0].name
    return _prune(aliases.get(last, last), list(steps.values())), constants


def _fuse_bias(
    step: Step, steps: dict[str, Step], constants: Constants, readers: Counter[str]
) -> Step | None:
    """Fuse a convolution with the addition of a bias that follows it, if this step is one."""
    if step.operator != "Add" or (conv := steps.get(step.inputs[0])) is None:
        return None
    if conv.operator not in ("Conv", "ConvTranspose") or len(conv.inputs) > 2 or readers[conv.output] > 1:
        return None
    weight, bias = constants.get(conv.inputs[1]), constants.get(step.inputs[1])
    if weight is None or bias is None or bias.shape != (1, weight.shape[conv.operator != "Conv"], 1, 1):
        return None
    return Step(conv.operator, (*conv.inputs, step.inputs[1]), step.output, conv.attributes)


def _fuse_gelu(step: Step, steps: dict[str, Step], constants: Constants) -> Step | None:
    """Fuse x * (erf(x / sqrt 2) + 1) * 0.5 into one step. As five, it is as slow as the convolutions."""

    def beside(outer: Step | None, operator: str, value: float) -> str:
        """The other operand of a step that applies this operator with this number."""
        if outer is not None and outer.operator == operator:
            for name, other in (outer.inputs, outer.inputs[::-1]):
                if other in constants and constants[other].size == 1 and np.allclose(constants[other], value):
                    return name
        return ""

    product = steps.get(beside(step, "Mul", 0.5))
    if product is None or product.operator != "Mul":
        return None
    for x, gate in (product.inputs, product.inputs[::-1]):
        erf = steps.get(beside(steps.get(gate), "Add", 1))
        if erf and erf.operator == "Erf" and beside(steps.get(erf.inputs[0]), "Div", math.sqrt(2)) == x:
            return Step("Gelu", (x,), step.output, {})
    return None


def _prune(output: str, steps: list[Step]) -> list[Step]:
    needed, kept = {output}, []
    for step in reversed(steps):
        if step.output in needed:
            needed.update(step.inputs)
            kept.append(step)
    return kept[::-1]
