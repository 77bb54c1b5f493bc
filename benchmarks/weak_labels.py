"""Measure what `ppocr` learns from real signs whose only label is the shop's name, and what it forgets.

DATA_FOLDER holds brands/SPLIT/images and brands/SPLIT/keywords.json for train, val and unseen, and
SET/val/images with SET/val/labels.json for signs and mtwi. With --full it also needs mtwi/train.
"""

import tempfile
from pathlib import Path
from random import Random

from benchmarks import results
from benchmarks.datasets import name_scores, write_subset
from benchmarks.results import Figures
from benchmarks.runs import Project
from mlcore.formats import label_set


def measure(project: Project, data: Path, key: str, title: str, *options: object) -> Figures:
    figures: Figures = {}
    for split in ("val", "unseen"):
        folder = data / "brands" / split
        read, wrong = name_scores({folder: project.read(folder, *options)})
        figures[f"{key}{split}_read"] = f"{title}: names read in brands/{split}, %", read
        figures[f"{key}{split}_wrong_name"] = f"{title}: another photo's name read there, %", wrong
    for name in ("signs", "mtwi"):
        f = project.score(data / name / "val", *options)
        figures[f"{key}{name}_f"] = f"{title}: end-to-end F on {name}/val", f
    return figures


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="Folder of data sets")
    parser.add_argument("--minutes", type=float, default=10, help="Training time (default: %(default)s)")
    parser.add_argument("--steps", type=int, help="Train for this many steps instead")
    parser.add_argument(
        "--full", type=int, default=0, help="Full labels of mtwi/train to add (default: none)"
    )
    parser.add_argument("--untrained", action="store_true", help="Also score the pretrained model")
    given = parser.parse_args()
    data = given.data.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch, "site"), pretrained=True)
        project.add(data / "brands/train", "train", "keywords.json")
        if given.full:
            labels = label_set.read_strict(data / "mtwi/train/labels.json").full
            keys = Random(0).sample(sorted(labels), given.full)
            project.add(write_subset(data / "mtwi/train", Path(scratch, "full"), labels, keys))
        figures = measure(project, data, "untrained_", "Untrained", "--no-names") if given.untrained else {}
        length = ("--steps", given.steps) if given.steps else ("--minutes", given.minutes)
        print(project.train("ppocr", 0, *length))
        figures |= measure(project, data, "", "Trained")
        figures |= measure(project, data, "network_", "Trained, known names off", "--no-names")
    results.show(figures)


if __name__ == "__main__":
    main()
