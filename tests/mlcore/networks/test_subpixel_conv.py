from importlib import import_module

import numpy as np

from mlcore.networks.cpu_runtime import import_openvino
from mlcore.networks.ppocr.files import ModelFiles
from mlcore.networks.subpixel_conv import DOUBLING, fold_upsampling
from tests.mlcore.boards import Board


def test_the_folded_detector_gives_the_same_map_without_transposed_convolutions(models_folder):
    core, board = import_openvino().Core(), Board()
    board.write("修车", 20, 10)
    image = (board.pixels[None, :96, :160] / 64 - 2).astype(np.float32).transpose(0, 3, 1, 2)
    original, folded = (core.read_model(ModelFiles.pretrained().detector) for _ in range(2))
    fold_upsampling(folded, import_module("openvino.opset13"))
    expected, given = (
        core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})([image])[0]
        for model in (original, folded)
    )
    assert DOUBLING not in {node.get_type_name() for node in folded.get_ops()}
    assert expected.max() > 0.9
    assert np.allclose(given, expected, atol=1e-3)
