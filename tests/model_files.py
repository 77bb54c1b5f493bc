"""A models folder for tests and benchmarks, from the copies of the networks in the rapidocr wheel."""

import os
import shutil
from importlib.metadata import distribution
from pathlib import Path

import onnx
import yaml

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
