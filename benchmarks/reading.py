"""Compare the speed and accuracy of `streetscribe read` with RapidOCR on its OpenVINO engine.

DATA_FOLDER holds SET/val/images and SET/val/labels.json for each set. Each reader gets a process of its
own for each set, and they take turns. A reader is timed twice: from its process's start to its end,
and from when its models are loaded, which is the rate of a long job. Both include decoding.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean, geometric_mean, median

from benchmarks import results
from benchmarks.results import Figures
from mlcore import metrics
from mlcore.formats import label_set

READERS = {"ours": "Streetscribe", "rapidocr": "RapidOCR"}


def measure(reader: str, folder: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        out, began = Path(scratch, "out.json"), time.perf_counter()
        command = [sys.executable, "-m", "benchmarks.readers", reader, str(folder / "images"), str(out)]
        reading_s = json.loads(subprocess.check_output(command, text=True).splitlines()[-1])
        whole_s = time.perf_counter() - began
        found = label_set.read_strict(out).full
    truth = label_set.read_strict(folder / "labels.json").full
    scores = metrics.evaluate((lines, found.get(key, ())) for key, lines in truth.items())
    return {"f": scores.end_to_end_f, "rate": len(truth) / reading_s, "whole_rate": len(truth) / whole_s}


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="Folder of data sets")
    parser.add_argument(
        "--rounds", type=int, default=3, help="Rounds to take the median of (default: %(default)s)"
    )
    arguments = parser.parse_args()
    if not (sets := sorted(path.parent for path in arguments.data.glob("*/val/labels.json"))):
        parser.error(f"{arguments.data} holds no SET/val/labels.json")

    figures: Figures = {}
    columns: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    titles = {"f": "end-to-end F", "rate": "images/s", "whole_rate": "images/s with start-up"}
    for folder in sets:
        rounds = [{reader: measure(reader, folder) for reader in READERS} for _ in range(arguments.rounds)]
        for key, title in titles.items():
            for reader, name in READERS.items():
                value = median(each[reader][key] for each in rounds)
                columns[reader, key].append(value)
                figures[f"{folder.parent.name}_{reader}_{key}"] = (
                    f"{folder.parent.name}, {name}, {title}",
                    value,
                )
    for reader, name in READERS.items():
        figures[f"{reader}_mean_f"] = f"{name}, mean end-to-end F", fmean(columns[reader, "f"])
    for key, name in (("rate", "speedup"), ("whole_rate", "whole_speedup")):
        ratio = geometric_mean(columns["ours", key]) / geometric_mean(columns["rapidocr", key])
        figures[name] = f"Times RapidOCR's {titles[key]}, geometric mean", ratio
    results.show(figures, digits=2)


if __name__ == "__main__":
    main()
