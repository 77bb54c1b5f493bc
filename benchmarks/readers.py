"""Run one OCR engine on a folder of photos, for `benchmarks.reading`. The arguments are READER IMAGES OUT.

It writes LSVT labels, and prints the seconds since its models were loaded.
"""

import json
import os
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from mlcore.networks.cpu_runtime import import_openvino


def run_streetscribe(images: Path, out: Path) -> float:
    """Run `streetscribe read`, and return the time at which its model was loaded."""
    predict: Any = import_module("streetscribe.commands.predict")
    load, loaded_at = predict.reader_for, []

    def timed(*arguments: object, **options: object) -> Any:
        reader = load(*arguments, **options)
        loaded_at.append(time.perf_counter())
        return reader

    with patch.object(predict, "reader_for", timed), suppress(SystemExit):
        import_module("streetscribe.cli").main(["read", str(images), "--out", str(out)])
    if not out.exists():
        sys.exit(f"streetscribe read failed on {images}; run it to see why.")
    return loaded_at[0]


def open_rapidocr(settings: dict[str, Any]) -> Any:
    """Return RapidOCR on OpenVINO, with neither telemetry nor downloads: each model is named by its file."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import_openvino()
    rapidocr: Any = import_module("rapidocr")
    models = Path(rapidocr.__file__).with_name("models")
    files = {
        "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
        "Cls.model_path": str(models / "ch_ppocr_mobile_v2.0_cls_mobile.onnx"),
        "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
    }
    engines = {f"{part}.engine_type": rapidocr.EngineType.OPENVINO for part in ("Det", "Cls", "Rec")}
    return rapidocr.RapidOCR(params=files | engines | {"Global.log_level": "error"} | settings)


def run_rapidocr(images: Path, out: Path) -> float:
    """Run RapidOCR with its own defaults, and return the time at which its models were loaded."""
    ocr = open_rapidocr({})
    # It would otherwise load them during the first photo.
    for part in ("det", "cls", "rec"):
        getattr(ocr, f"_load_{part}_model")()
    loaded_at, labels = time.perf_counter(), {}
    for path in sorted(images.iterdir()):
        result = ocr(path)
        found = zip(result.boxes.tolist(), result.txts, strict=True) if result.txts else ()
        labels[path.stem] = [{"points": box, "transcription": text} for box, text in found]
    out.write_text(json.dumps(labels))
    return loaded_at


if __name__ == "__main__":
    began = {"ours": run_streetscribe, "rapidocr": run_rapidocr}[sys.argv[1]](
        Path(sys.argv[2]), Path(sys.argv[3])
    )
    print(time.perf_counter() - began)
