"""Forms that other exports may use, though the graphs at hand don't, against ONNX's own reference."""

import numpy as np
import pytest
import torch
from onnx import TensorProto, helper
from onnx.reference import ReferenceEvaluator

from mlcore.networks.onnx_operators import OPERATORS

X = np.random.default_rng(0).normal(size=(2, 3, 4, 5)).astype(np.float32)
KERNEL = X[:, :, :2, :2].copy()


@pytest.mark.parametrize(
    ("operator", "attributes", "inputs"),
    [
        ("Cast", {"to": TensorProto.INT64}, [3 * X]),
        ("Conv", {"auto_pad": b"SAME_LOWER"}, [X, KERNEL]),
        ("Conv", {"pads": [0, 1, 2, 0], "strides": [2, 1]}, [X, KERNEL, X[0, 0, 0, :2]]),
        ("Div", {}, [np.array([7, 9]), np.array([2])]),
        ("Erf", {}, [X]),
        ("Gather", {"axis": 2}, [X, np.array(-1)]),
        ("HardSwish", {}, [3 * X]),
        ("LayerNormalization", {"epsilon": 1e-3}, [X, X[0, 0, 0], X[0, 0, 1]]),
        ("Resize", {"mode": b"linear"}, [X, None, None, np.array([2, 3, 8, 10])]),
        ("Shape", {"start": 1, "end": -1}, [X]),
        ("Slice", {}, [X, np.array([1, -2]), np.array([2, 2**62])]),
        ("Unsqueeze", {}, [X, np.array([-1, 0])]),
    ],
)
def test_an_operator_agrees_with_the_reference(operator, attributes, inputs):
    names = ["" if value is None else f"in{place}" for place, value in enumerate(inputs)]
    node = helper.make_node(operator, names, ["out"], **attributes)
    [expected] = ReferenceEvaluator(node).run(None, dict(zip(names, inputs, strict=True)))
    given = OPERATORS[operator](attributes, *(None if x is None else torch.tensor(x) for x in inputs))
    assert given.shape == expected.shape
    assert np.allclose(given, expected, atol=1e-5)
