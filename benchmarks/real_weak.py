"""Measure what weak labels add on real photos: `ppocr` on 30 full images, with and without the rest."""

import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.datasets import write_labels
from benchmarks.results import Figures
from benchmarks.runs import CorePool, Project
from mlcore.formats import label_set
from mlcore.regions import Keyword, Region

FULL, VAL = 30, 6
"""The val images are among the full ones."""
STEPS = 300


def compare(scratch: Path, data: Path, scale: float) -> Figures:
    if not (sets := sorted(path.parents[1] for path in data.glob("*/train/keywords.json"))):
        raise SystemExit(f"{data} holds no SET/train/keywords.json")
    cores = CorePool()

    def train(folder: Path, arm: str) -> float:
        own = scratch / folder.name / arm
        full, weak = (
            label_set.read_strict(folder / "train" / name) for name in ("labels.json", "keywords.json")
        )
        keys = Random(0).sample(sorted(full.full), len(full.full))
        with cores.pinned():
            project = Project(own / "site", pretrained=True)
            project.add(_write_subset(folder, own / "val", full.full, keys[:VAL]), "val")
            project.add(_write_subset(folder, own / "full", full.full, keys[VAL:FULL]), "train")
            if arm == "weak":
                project.add(_write_subset(folder, own / "weak", weak.weak, keys[FULL:]), "train")
            project.train("ppocr", round(scale * STEPS), 0)
            return project.score(folder / "val")

    titles = {"full": f"{FULL} full images", "weak": "with the rest as weak"}
    with ThreadPoolExecutor(len(sets) * len(titles)) as pool:
        running = {(folder.name, arm): pool.submit(train, folder, arm) for folder in sets for arm in titles}
    return {
        f"{name}_{arm}_f": (f"{name}, {titles[arm]}, end-to-end F", run.result())
        for (name, arm), run in running.items()
    }


def _write_subset(
    source: Path, target: Path, labels: Mapping[str, Sequence[Region | Keyword]], keys: list[str]
) -> Path:
    (target / "images").mkdir(parents=True)
    for path in (source / "train" / "images").iterdir():
        if path.stem in keys:
            shutil.copy(path, target / "images")
    write_labels(target / "labels.json", {key: labels[key] for key in keys if key in labels})
    return target
