import numpy as np
import onnx
import pytest
import torch
from onnx import helper, version_converter

from mlcore.networks.cpu_runtime import CpuRuntime
from mlcore.networks.onnx_module import OnnxModule
from mlcore.networks.ppocr.files import LINE_NORMALISATION, ModelFiles
from mlcore.networks.weights import ModelUnavailable
from tests.mlcore.boards import Board


def exported_otherwise(model, opset):
    """The same network in another opset, under other names, with its weights in Constant nodes."""
    model = version_converter.convert_version(model, opset)
    graph, names = model.graph, {"": ""}
    nodes = [helper.make_node("Constant", [], [t.name], value=t) for t in graph.initializer] + list(
        graph.node
    )
    for node in nodes:
        node.name = ""
        for ends in (node.input, node.output):
            ends[:] = [names.setdefault(name, f"v{len(names)}") for name in ends]
    for end in (*graph.input, *graph.output):
        end.name = names[end.name]
    renamed = helper.make_graph(nodes, "other", graph.input, graph.output)
    return helper.make_model(renamed, opset_imports=model.opset_import, ir_version=model.ir_version)


@pytest.mark.parametrize("opset", [None, 18])
@pytest.mark.parametrize(("part", "height"), [("detector", 96), ("recogniser", 48)])
def test_torch_and_the_runtime_agree_before_and_after_a_step(models_folder, tmp_path, part, height, opset):
    files = ModelFiles.pretrained()
    path = getattr(files, part)
    normalisation = files.manifest.normalisation if part == "detector" else LINE_NORMALISATION
    board = Board()
    board.write("饺子馆 24H", 4, 0, size=32)
    images = np.stack([board.pixels[:height, :192], board.pixels[3 : height + 3, 5:197]])
    original = CpuRuntime(path, normalisation, exact=True)(images)
    if opset:
        onnx.save(exported_otherwise(onnx.load(path), opset), path := tmp_path / "other.onnx")

    module = OnnxModule(path, normalisation)
    assert np.allclose(module.probabilities(torch.tensor(images)).detach(), original, atol=1e-3)

    module(torch.tensor(images)).square().mean().backward()
    assert all(weight.grad is not None for weight in module.parameters())
    torch.optim.Adam(module.parameters(), 3e-4).step()
    module.save(tmp_path / "trained.onnx")
    trained = CpuRuntime(tmp_path / "trained.onnx", normalisation, exact=True)(images)
    assert np.allclose(module.probabilities(torch.tensor(images)).detach(), trained, atol=1e-3)
    assert not np.allclose(trained, original, atol=1e-2)


def test_an_operator_that_torch_lacks_is_named(models_folder, tmp_path):
    model = onnx.load(ModelFiles.pretrained().detector)
    next(node for node in model.graph.node if node.op_type == "Relu").op_type = "Mish"
    onnx.save(model, tmp_path / "mish.onnx")
    with pytest.raises(ModelUnavailable, match="Mish"):
        OnnxModule(tmp_path / "mish.onnx", LINE_NORMALISATION)
