"""Rewriting a graph's final transposed convolutions as faster sub-pixel convolutions.

OpenVINO runs those, and all that follows them, in 32 bits at full size: a fifth of the detector's time.
With a 2 x 2 kernel and stride each is a 1 x 1 convolution into four times the channels, so the whole
tail can run at the small size, and the pixels be put in their places last.
"""

from typing import Any

import numpy as np

DOUBLING = "ConvolutionBackpropData"


def fold_upsampling(model: Any, opset: Any) -> None:
    """Rewrite an OpenVINO model in place. One that ends otherwise stays as it is."""
    result = model.get_results()[0]
    tail = []
    node = result.input_value(0).get_node()
    while _is_foldable(node):
        tail.append(node)
        node = node.input_value(0).get_node()
    while tail and tail[-1].get_type_name() != DOUBLING:
        tail.pop()
    if not tail:
        return
    value, side = tail[-1].input_value(0), 1
    for node in reversed(tail):
        kind = node.get_type_name()
        if kind == DOUBLING:
            # The channels are ordered by row and column within a cell of side x side pixels.
            kernel, same = _constant(node), np.eye(side, dtype=np.float32)
            spread = np.einsum("ioyx,rs,cd->rycxosdi", kernel, same, same)
            spread = spread.reshape(-1, side * side * len(kernel), 1, 1)
            value, side = opset.convolution(value, spread, [1, 1], [0, 0], [0, 0], [1, 1]), 2 * side
        elif kind == "Add":
            value = opset.add(value, np.tile(_constant(node), (1, side * side, 1, 1)))
        elif kind != "Identity":
            value = getattr(opset, kind.lower())(value)
    result.input(0).replace_source_output(opset.depth_to_space(value, "blocks_first", side).output(0))
    model.validate_nodes_and_infer_types()


def _is_foldable(node: Any) -> bool:
    kind = node.get_type_name()
    if kind not in (DOUBLING, "Add") or (constant := _constant(node)) is None:
        return kind in ("Relu", "Sigmoid", "Identity")
    if kind == "Add":
        channels = node.get_output_partial_shape(0)[1]
        return bool(channels.is_static and constant.shape == (1, channels.get_length(), 1, 1))
    given = node.get_attributes()
    padded = any([*given["pads_begin"], *given["pads_end"], *given["output_padding"]])
    return bool(constant.shape[2:] == (2, 2) and given["strides"] == [2, 2] and not padded)


def _constant(node: Any) -> Any:
    """Return the node's second operand if it is a constant, or else None."""
    operand = node.input_value(1).get_node()
    return operand.get_data() if operand.get_type_name() == "Constant" else None
