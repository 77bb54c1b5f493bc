"""ONNX operators in torch: those that the `ppocr` graphs use, in the forms of opsets 11 to 21.

Each takes the node's attributes and then its inputs. Shapes and indices are small tensors that stay
on the CPU.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor
from torch.nn import functional

Attributes = dict[str, Any]

DTYPES = {
    TensorProto.FLOAT: torch.float32,
    TensorProto.DOUBLE: torch.float64,
    TensorProto.INT32: torch.int32,
    TensorProto.INT64: torch.int64,
    TensorProto.BOOL: torch.bool,
}


def _padded(at: Attributes, x: Tensor, kernel: Sequence[int], fill: float) -> tuple[Tensor, list[int]]:
    """The input, and the padding still to add on both sides. Torch's kernels only pad evenly."""
    pads = at.get("pads", [0, 0, 0, 0])
    if (mode := at.get("auto_pad", b"NOTSET")).startswith(b"SAME"):
        sides = zip(x.shape[2:], kernel, at.get("strides", (1, 1)), at.get("dilations", (1, 1)), strict=True)
        totals = [max((math.ceil(n / s) - 1) * s + (k - 1) * d + 1 - n, 0) for n, k, s, d in sides]
        less, more = [total // 2 for total in totals], [total - total // 2 for total in totals]
        pads = less + more if mode == b"SAME_UPPER" else more + less
    if pads[:2] == pads[2:]:
        return x, pads[:2]
    return functional.pad(x, (pads[1], pads[3], pads[0], pads[2]), value=fill), [0, 0]


def _conv(at: Attributes, x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    if bias is not None and bias.requires_grad and not weight.requires_grad:
        # To get the bias's gradient from a convolution, torch also works out the kernel's.
        return _conv(at, x, weight).add_(bias.view(1, -1, 1, 1))
    x, padding = _padded(at, x, weight.shape[2:], 0)
    bias = None if bias is None else bias.flatten()
    return functional.conv2d(
        x, weight, bias, at.get("strides", 1), padding, at.get("dilations", 1), at.get("group", 1)
    )


def _conv_transpose(at: Attributes, x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    bias = None if bias is None else bias.flatten()
    padding, extra = at.get("pads", [0, 0])[:2], at.get("output_padding", 0)
    return functional.conv_transpose2d(
        x, weight, bias, at.get("strides", 1), padding, extra, at.get("group", 1), at.get("dilations", 1)
    )


def _max_pool(at: Attributes, x: Tensor) -> Tensor:
    x, padding = _padded(at, x, at["kernel_shape"], -math.inf)
    return functional.max_pool2d(
        x, at["kernel_shape"], at.get("strides", 1), padding, ceil_mode=bool(at.get("ceil_mode"))
    )


def _average_pool(at: Attributes, x: Tensor) -> Tensor:
    x, padding = _padded(at, x, at["kernel_shape"], 0)
    ceil, with_padding = bool(at.get("ceil_mode")), bool(at.get("count_include_pad"))
    return functional.avg_pool2d(x, at["kernel_shape"], at.get("strides", 1), padding, ceil, with_padding)


def _batch_norm(
    at: Attributes, x: Tensor, scale: Tensor, bias: Tensor, mean: Tensor, variance: Tensor
) -> Tensor:
    """Normalise with the stored statistics, since fine-tuning batches are too small to estimate new ones."""
    return functional.batch_norm(x, mean, variance, scale, bias, eps=at.get("epsilon", 1e-5))


def _layer_norm(at: Attributes, x: Tensor, scale: Tensor, bias: Tensor | None = None) -> Tensor:
    return functional.layer_norm(x, x.shape[at.get("axis", -1) :], scale, bias, at.get("epsilon", 1e-5))


def _resize(
    at: Attributes, x: Tensor, _roi: Tensor | None, scales: Tensor | None, sizes: Tensor | None = None
) -> Tensor:
    if sizes is not None:
        size = sizes.tolist()[2:]
    else:
        assert scales is not None
        size = [int(side * scale) for side, scale in zip(x.shape[2:], scales.tolist()[2:], strict=True)]
    return functional.interpolate(x, size, mode="bilinear" if at.get("mode") == b"linear" else "nearest")


def _axes(at: Attributes, axes: Tensor | None) -> list[int]:
    """Return the axes from the input or, in earlier opsets, from the attribute."""
    return list(at.get("axes", ())) if axes is None else axes.reshape(-1).tolist()


def _reduce_mean(at: Attributes, x: Tensor, axes: Tensor | None = None) -> Tensor:
    return x.mean(_axes(at, axes) or None, keepdim=bool(at.get("keepdims", 1)))


def _squeeze(at: Attributes, x: Tensor, axes: Tensor | None = None) -> Tensor:
    return x.squeeze(chosen) if (chosen := _axes(at, axes)) else x.squeeze()


def _unsqueeze(at: Attributes, x: Tensor, axes: Tensor | None = None) -> Tensor:
    chosen = _axes(at, axes)
    for axis in sorted(axis % (x.ndim + len(chosen)) for axis in chosen):
        x = x.unsqueeze(axis)
    return x


def _reshape(at: Attributes, x: Tensor, shape: Tensor) -> Tensor:
    keep_zeros = at.get("allowzero")
    return x.reshape(
        [side if side or keep_zeros else x.shape[axis] for axis, side in enumerate(shape.tolist())]
    )


def _slice(
    _at: Attributes,
    x: Tensor,
    starts: Tensor,
    ends: Tensor,
    axes: Tensor | None = None,
    steps: Tensor | None = None,
) -> Tensor:
    index = [slice(None)] * x.ndim
    for place, axis in enumerate(range(len(starts)) if axes is None else axes.tolist()):
        index[axis] = slice(int(starts[place]), int(ends[place]), 1 if steps is None else int(steps[place]))
    return x[tuple(index)]


def _gather(at: Attributes, x: Tensor, indices: Tensor) -> Tensor:
    axis = at.get("axis", 0) % x.ndim
    chosen = x.index_select(axis, (indices.flatten() % x.shape[axis]).to(x.device))
    return chosen.reshape((*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :]))


def _divide(_at: Attributes, x: Tensor, y: Tensor) -> Tensor:
    return torch.div(x, y, rounding_mode=None if x.is_floating_point() else "trunc")


def _plain(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return lambda _at, *inputs: function(*inputs)


OPERATORS: dict[str, Callable[..., Tensor]] = {
    "Add": _plain(torch.add),
    "AveragePool": _average_pool,
    "BatchNormalization": _batch_norm,
    "Cast": lambda at, x: x.to(DTYPES[at["to"]]),
    "Concat": lambda at, *parts: torch.cat(parts, at["axis"]),
    "Conv": _conv,
    "ConvTranspose": _conv_transpose,
    "Div": _divide,
    "Erf": _plain(torch.erf),
    "Gather": _gather,
    "Gelu": lambda at, x: functional.gelu(x, approximate=at.get("approximate", b"none").decode()),
    "GlobalAveragePool": lambda _at, x: x.mean((2, 3), keepdim=True),
    "HardSigmoid": lambda at, x: (x * at.get("alpha", 0.2) + at.get("beta", 0.5)).clamp(0, 1),
    "HardSwish": _plain(functional.hardswish),
    "LayerNormalization": _layer_norm,
    "MatMul": _plain(torch.matmul),
    "MaxPool": _max_pool,
    "Mul": _plain(torch.mul),
    "Pow": _plain(torch.pow),
    "ReduceMean": _reduce_mean,
    "Relu": _plain(torch.relu),
    "Reshape": _reshape,
    "Resize": _resize,
    "Shape": lambda at, x: torch.tensor(x.shape[at.get("start", 0) : at.get("end")]),
    "Sigmoid": _plain(torch.sigmoid),
    "Slice": _slice,
    # The default axis changed in opset 13, but exporters of these graphs always name the last one.
    "Softmax": lambda at, x: x.softmax(at.get("axis", -1)),
    "Sqrt": _plain(torch.sqrt),
    "Squeeze": _squeeze,
    "Sub": _plain(torch.sub),
    "Transpose": lambda at, x: x.permute(at["perm"]),
    "Unsqueeze": _unsqueeze,
}
