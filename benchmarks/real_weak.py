"""Measure what weak labels add on real photos: `ppocr` on 30 full images, with and without the rest."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from benchmarks.datasets import write_subset
from benchmarks.results import Figures
from benchmarks.runs import CorePool, Project
from mlcore.formats import label_set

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
            project.add(write_subset(folder / "train", own / "val", full.full, keys[:VAL]), "val")
            project.add(write_subset(folder / "train", own / "full", full.full, keys[VAL:FULL]), "train")
            if arm == "weak":
                project.add(write_subset(folder / "train", own / "weak", weak.weak, keys[FULL:]), "train")
            project.train("ppocr", 0, "--steps", max(round(scale * STEPS), 2))
            return project.score_newest(folder / "val")

    titles = {"full": f"{FULL} full images", "weak": "with the rest as weak"}
    with ThreadPoolExecutor(len(sets) * len(titles)) as pool:
        running = {(folder.name, arm): pool.submit(train, folder, arm) for folder in sets for arm in titles}
    return {
        f"{name}_{arm}_f": (f"{name}, {titles[arm]}, end-to-end F", run.result())
        for (name, arm), run in running.items()
    }
