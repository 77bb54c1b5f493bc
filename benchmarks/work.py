"""Estimate the share of the work on full labels that pre-fill saves, and time pre-fill beside reading."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from benchmarks import results
from benchmarks.results import Figures
from mlcore import matching, photos
from mlcore.formats import label_set
from mlcore.networks.manifest import Unit
from mlcore.networks.registry import load_reader
from mlcore.photos import Pixels
from mlcore.prefill.work import seconds_to_correct
from mlcore.regions import Region


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="Folder with images/ and labels.json")
    parser.add_argument("--model", type=Path, help="Folder of a trained model (default: the pretrained one)")
    parser.add_argument("--unit", choices=get_args(Unit), default="", help="What one box of the labels holds")
    given = parser.parse_args()
    truth = label_set.read_strict(given.folder / "labels.json").full
    paths = sorted(path for path in (given.folder / "images").iterdir() if path.stem in truth)
    reader = load_reader(given.model).with_unit(given.unit)
    ways: dict[str, tuple[str, Callable[[Pixels], list[Region]]]] = {
        "read": ("The lines of `read`", reader.read),
        "quick": ("Quick pre-fill", lambda pixels: matching.prefill(reader, pixels, (), quick=True)[1]),
        "prefill": ("Pre-fill", lambda pixels: matching.prefill(reader, pixels, ())[1]),
    }
    unaided = sum(seconds_to_correct(truth[path.stem], ()) for path in paths)
    figures: Figures = {}
    for name, (title, suggest) in ways.items():
        began = time.perf_counter()
        offered = list(reader.map(suggest, (photos.decode(path.read_bytes()) for path in paths)))
        figures[f"{name}_per_s"] = f"{title}: photos/s", len(paths) / (time.perf_counter() - began)
        aided = sum(map(seconds_to_correct, (truth[path.stem] for path in paths), offered))
        figures[f"{name}_saved"] = f"{title}: work saved (%)", 100 * (1 - aided / unaided)
    results.show(figures)


if __name__ == "__main__":
    main()
