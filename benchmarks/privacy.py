"""Measure how many faces and plates `streetscribe blur` covers, and how much text it damages.

DATA_FOLDER holds privacy/boxes.json with the photos that it names, and SET/val/images and
SET/val/labels.json for each set. Everything is judged by comparing the command's output with its input.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np
from numpy.typing import NDArray

from benchmarks import results
from benchmarks.results import Figures
from mlcore import photos
from mlcore.formats import label_set
from mlcore.regions import Points
from tests.model_files import lay_out_models

WINDOW, NOTICEABLE = 7, 3
"""A pixel is changed if the mean difference in a window around it is over this many levels of 255."""
COVERED, TOUCHED = 0.8, 0.01
"""The changed share of its area from which a face or plate is covered, and a line is touched."""


def blur(images: Path, out: Path) -> float:
    """Run the command, and return its seconds from its process's start to its end."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "streetscribe", "blur", str(images), "--out", str(out)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def changed_pixels(before: Path, after: Path) -> NDArray[np.bool_]:
    red, green, blue = cv2.split(cv2.absdiff(*(photos.decode(path.read_bytes()) for path in (before, after))))
    return np.asarray(cv2.blur(cv2.max(cv2.max(red, green), blue), (WINDOW, WINDOW))) > NOTICEABLE


def changed_share(changed: NDArray[np.bool_], polygon: Points) -> float:
    inside = np.zeros(changed.shape, np.uint8)
    cv2.fillPoly(inside, [np.round(polygon).astype(np.int32)], 1)
    return float(cv2.mean(changed.view(np.uint8), inside)[0])


def percent(values: Sequence[float]) -> float:
    return round(100 * fmean(values), 2)


def coverage_figures(folder: Path, out: Path) -> Figures:
    covered: dict[str, list[bool]] = {"faces": [], "plates": []}
    pixels: dict[str, list[float]] = {"faces": [], "plates": []}
    for name, boxes in json.loads((folder / "boxes.json").read_bytes()).items():
        changed, kind = changed_pixels(folder / name, out / name), name.partition("/")[0]
        covered[kind] += [changed[y : y + h, x : x + w].mean() >= COVERED for x, y, w, h in boxes]
        pixels[kind].append(float(changed.mean()))
    figures = {}
    for kind, found in covered.items():
        figures[f"{kind}_covered"] = f"{kind}, % of {len(found)} covered", percent(found)
        figures[f"{kind}_pixels_changed"] = f"{kind}, % of pixels changed", percent(pixels[kind])
    return figures


def damage_to_text(folder: Path, out: Path) -> tuple[list[bool], float]:
    """Return whether each legible line is touched, and the percentage of pixels that are changed."""
    labels = label_set.read_strict(folder / "labels.json").full
    touched, changed_count, pixels = [], 0, 0
    for path in sorted((folder / "images").iterdir()):
        changed = changed_pixels(path, out / path.name)
        legible = [line.points for line in labels[path.stem] if not line.illegible]
        touched += [changed_share(changed, points) >= TOUCHED for points in legible]
        changed_count, pixels = changed_count + int(changed.sum()), pixels + changed.size
    return touched, round(100 * changed_count / pixels, 2)


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="Folder of data sets")
    data = parser.parse_args().data.resolve()
    sets = sorted(path.parent for path in data.glob("*/val/labels.json"))
    if not sets or not (data / "privacy/boxes.json").is_file():
        parser.error(f"{data} needs privacy/boxes.json and SET/val/labels.json")

    with tempfile.TemporaryDirectory() as scratch:
        if not os.environ.get("STREETSCRIBE_MODELS"):
            os.environ.setdefault("STREETSCRIBE_TEST_DATA", str(data.parent))
            os.environ["STREETSCRIBE_MODELS"] = str(lay_out_models(Path(scratch, "models")))
        out = Path(scratch, "out")
        seconds = blur(data / "privacy", out / "privacy")
        figures, all_touched = coverage_figures(data / "privacy", out / "privacy"), []
        for folder in sets:
            name = folder.parent.name
            seconds += blur(folder / "images", out / name)
            touched, pixels = damage_to_text(folder, out / name)
            all_touched += touched
            figures[f"{name}_lines_touched"] = f"{name}, % of {len(touched)} lines touched", percent(touched)
            figures[f"{name}_pixels_changed"] = f"{name}, % of pixels changed", pixels
        count = sum(path.is_file() for path in out.rglob("*"))
    figures["lines_touched"] = f"All sets, % of {len(all_touched)} lines touched", percent(all_touched)
    figures["photos_per_s"] = f"Photos a second, of {count}, with start-up", round(count / seconds, 2)
    results.show(figures, digits=2)


if __name__ == "__main__":
    main()
