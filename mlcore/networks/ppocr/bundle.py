"""A trained model as files that RapidOCR and other PaddleOCR runtimes take."""

import json
from collections.abc import Sequence
from pathlib import Path

from mlcore.networks import weights
from mlcore.networks.manifest import Manifest
from mlcore.networks.ppocr.files import DETECTOR_FILE, RECOGNISER_FILE, SIGN_RECOGNISER_FILE, ModelFiles
from mlcore.networks.ppocr.pretrained import PUBLISHED

CHARACTERS_FILE = "characters.txt"
SIGNS_FILE = "signs.txt"

README = """\
# A {origin} model, fine-tuned with Streetscribe
{signs}
`{characters}` lists the recogniser's classes, one a line. A blank comes before them and a space after.
In this folder, with `pip install rapidocr openvino`:

```python
from rapidocr import EngineType, RapidOCR

settings = {settings}
engines = {{f"{{part}}.engine_type": EngineType.OPENVINO for part in ("Det", "Cls", "Rec")}}
ocr = RapidOCR(params=settings | engines)
print(ocr("photo.jpg").txts)
```

Leave out `engines` to use ONNX Runtime. RapidOCR's angle classifier is off, because it turns some short
upright lines over; switch it on for photos with upside-down text. RapidOCR draws no polygons around
curved lines, doesn't cut lines into words, and scales photos by a rule of its own, so its results
differ from Streetscribe's.
"""
SIGNS_README = f"""
`{SIGN_RECOGNISER_FILE}` has learnt the names in `{SIGNS_FILE}` by heart, and reads other signs less well.
Streetscribe takes its reading where that holds one of the names, and otherwise that of `{RECOGNISER_FILE}`.
RapidOCR takes only one. **For photos of those shops, set `Rec.model_path` below to
`{SIGN_RECOGNISER_FILE}`:** the other has not learnt them.
"""


def bundle(folder: Path) -> dict[str, bytes]:
    files = ModelFiles.of(folder)
    settings = json.dumps(_rapidocr_settings(files.manifest), indent=4).replace(": false", ": False")
    signs = SIGNS_README if files.sign_recogniser else ""
    preset = files.manifest.preset
    origin = f"PP-OCRv6 {preset}" if preset in PUBLISHED else f"PaddleOCR ({preset})"
    readme = README.format(origin=origin, signs=signs, characters=CHARACTERS_FILE, settings=settings)
    bundled = {
        DETECTOR_FILE: weights.read(files.detector),
        RECOGNISER_FILE: weights.read(files.recogniser),
        CHARACTERS_FILE: _one_a_line(files.manifest.characters[:-1]),
    }
    if files.sign_recogniser:
        bundled[SIGN_RECOGNISER_FILE] = weights.read(files.sign_recogniser)
        bundled[SIGNS_FILE] = _one_a_line(files.manifest.signs)
    return bundled | {"README.md": readme.encode()}


def _one_a_line(entries: Sequence[str]) -> bytes:
    return "".join(f"{entry}\n" for entry in entries).encode()


def _rapidocr_settings(manifest: Manifest) -> dict[str, object]:
    settings = manifest.settings
    return {
        "Det.model_path": DETECTOR_FILE,
        "Det.mean": manifest.normalisation.mean,
        "Det.std": manifest.normalisation.std,
        "Det.thresh": settings.pixel_threshold,
        "Det.box_thresh": settings.box_threshold,
        "Det.unclip_ratio": settings.growth,
        "Det.use_dilation": False,
        "Rec.model_path": RECOGNISER_FILE,
        "Rec.rec_keys_path": CHARACTERS_FILE,
        "Global.use_cls": False,
        "Global.text_score": settings.min_score,
    }
