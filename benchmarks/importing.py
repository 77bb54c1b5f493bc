"""Measure the photos a second that `streetscribe import` and `export` handle.

The photos are generated signs of one megapixel with their full labels. Each command has a process of its
own, and its start is in the time. The import that blurs is timed if STREETSCRIBE_MODELS holds the face model.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks import results
from mlcore.formats import lsvt
from mlcore.networks.weights import FACES
from mlcore.synth import signs

SIZE = (1152, 864)
SIGNS = 40
BLURRED = 100


def write_photos(folder: Path, count: int) -> None:
    """Write signs and their labels. Noise makes each file as large as a camera's, and unique."""
    (folder / "images").mkdir(parents=True)
    made, labels, rng = (
        [signs.generate(seed) for seed in range(min(SIGNS, count))],
        {},
        np.random.default_rng(0),
    )
    grain = rng.integers(0, 16, (SIZE[1] + count, SIZE[0], 3), np.uint8)
    for number in range(count):
        sign = made[number % SIGNS]
        scale = np.divide(SIZE, sign.pixels.shape[1::-1])
        pixels = cv2.add(cv2.resize(sign.pixels, SIZE), grain[number : number + SIZE[1]])
        cv2.imwrite(str(folder / "images" / f"{number}.jpg"), pixels, [cv2.IMWRITE_JPEG_QUALITY, 90])
        labels[number] = [
            lsvt.entry(line) | {"points": np.multiply(line.points, scale).tolist()} for line in sign.lines
        ]
    (folder / "labels.json").write_text(json.dumps(labels))


def seconds_of(home: Path, *arguments: str | Path) -> float:
    """Run a command, which must succeed, and return its duration."""
    env = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    began = time.perf_counter()
    command = [sys.executable, "-m", "streetscribe", *map(str, arguments)]
    subprocess.run(command, env=env | {"STREETSCRIBE_HOME": str(home)}, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("--photos", type=int, default=2000, help="Number of photos (default: %(default)s)")
    count = parser.parse_args().photos
    with tempfile.TemporaryDirectory() as name:
        home, many, few = (Path(name, each) for each in ("home", "many", "few"))
        write_photos(many, count)
        write_photos(few, blurred := min(BLURRED, count))
        seconds_of(home, "manage", "migrate")
        plain = ("import", "plain", many / "images", "--labels", many / "labels.json", "--no-blur")
        steps: dict[str, tuple[str, int, tuple[str | Path, ...]]] = {
            "import_per_s": ("Import without blurring", count, plain),
            "again_per_s": ("The same import again", count, plain),
            "export_per_s": ("Export as LSVT", count, ("export", "plain", "--out", Path(name, "out"))),
        }
        if (models := os.environ.get("STREETSCRIBE_MODELS")) and Path(models, FACES.name).is_dir():
            steps["blurred_per_s"] = "Import with blurring", blurred, ("import", "blurred", few / "images")
        figures = {
            key: (f"{title}, photos/s", photos / seconds_of(home, *arguments))
            for key, (title, photos, arguments) in steps.items()
        }
    results.show(figures)


if __name__ == "__main__":
    main()
