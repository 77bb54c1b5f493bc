"""A models folder for tests and benchmarks, from the copies of the networks in the rapidocr wheel."""

import os
import shutil
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import onnx
import yaml
from onnx import helper, numpy_helper

from mlcore.networks.weights import DETECTOR, FACES, RECOGNISER

FACE_STAND_IN = "models/yunet_s_640_640.onnx"
DETECTOR_CONFIG = {
    "PreProcess": {
        "transform_ops": [
            {"DecodeImage": {"channel_first": False, "img_mode": "BGR"}},
            {"DetResizeForTest": None},
            {"NormalizeImage": {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}},
        ]
    },
    "PostProcess": {"thresh": 0.2, "box_thresh": 0.45, "unclip_ratio": 1.4},
}


def lay_out_models(folder: Path) -> Path:
    """Fill the folder as `streetscribe models fetch` would. The rapidocr package is never imported.

    No package holds the face model, so it is added only if the folder of real photos has one.
    """
    wheel = Path(str(distribution("rapidocr").locate_file("rapidocr/models")))
    detector, recogniser = wheel / "PP-OCRv6_det_small.onnx", wheel / "PP-OCRv6_rec_small.onnx"
    metadata = {entry.key: entry.value for entry in onnx.load(recogniser).metadata_props}
    characters = metadata["character"].removesuffix("\n").split("\n")
    for repository, graph, config in (
        (DETECTOR, detector, DETECTOR_CONFIG),
        (RECOGNISER, recogniser, {"PostProcess": {"character_dict": characters}}),
    ):
        place = folder / repository.name
        place.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(graph, place / "inference.onnx")
        (place / "inference.yml").write_text(yaml.safe_dump(config, allow_unicode=True), encoding="utf-8")
    if (data := os.environ.get("STREETSCRIBE_TEST_DATA")) and (faces := Path(data, FACE_STAND_IN)).is_file():
        (folder / FACES.name).mkdir(exist_ok=True)
        shutil.copyfile(faces, folder / FACES.name / FACES.files[0])
    return folder


def copy_pair(models_folder: Path, folder: Path, names: tuple[str, str] = ("det", "rec")) -> Path:
    """The small pair under other names, which stands in for the medium one or for a site's own."""
    for repository, name in zip((DETECTOR, RECOGNISER), names, strict=True):
        shutil.copytree(models_folder / repository.name, folder / name)
    return folder


def with_toy_faces(models_folder: Path, folder: Path) -> Path:
    """The same text models, and a network with YuNet's outputs to which any pure red patch is a face."""
    for repository in (DETECTOR, RECOGNISER):
        shutil.copytree(models_folder / repository.name, folder / repository.name)
    heads = {
        "cls": ([[-0.2, -0.2, 0.2]], [-40]),
        "obj": ([[0, 0, 0]], [10]),
        "bbox": (np.zeros((4, 3)), [0.5, 0.5, 0.5, 0.5]),
        "kps": (np.zeros((10, 3)), np.zeros(10)),
    }
    nodes, constants, outputs = [], [], []
    for stride in (8, 16, 32):
        window = {"kernel_shape": [stride] * 2, "strides": [stride] * 2}
        nodes.append(helper.make_node("AveragePool", ["input"], [f"cells_{stride}"], **window))
        for head, (weight, bias) in heads.items():
            name = f"{head}_{stride}"
            constants += [
                numpy_helper.from_array(np.array(weight, np.float32)[..., None, None], f"{name}_weight"),
                numpy_helper.from_array(np.array(bias, np.float32), f"{name}_bias"),
                numpy_helper.from_array(np.array([1, -1, len(bias)], np.int64), f"{name}_shape"),
            ]
            nodes += [
                helper.make_node(
                    "Conv",
                    [f"cells_{stride}", f"{name}_weight", f"{name}_bias"],
                    [f"{name}_map"],
                    kernel_shape=[1, 1],
                ),
                helper.make_node("Transpose", [f"{name}_map"], [f"{name}_last"], perm=[0, 2, 3, 1]),
                helper.make_node("Reshape", [f"{name}_last", f"{name}_shape"], [f"{name}_rows"]),
                helper.make_node("Sigmoid" if len(bias) == 1 else "Identity", [f"{name}_rows"], [name]),
            ]
            outputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, len(bias)]))
    given = helper.make_tensor_value_info("input", onnx.TensorProto.FLOAT, [1, 3, 640, 640])
    graph = helper.make_graph(nodes, "toy", [given], outputs, constants)
    (folder / FACES.name).mkdir()
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)]),
        folder / FACES.name / FACES.files[0],
    )
    return folder
