"""Weak against full labels at equal cost, as in the paper's Table 3: python -m benchmarks.equal_cost

The signs are synthetic. Each seed trains `csvt` on a base of full labels, and goes on from there in three
arms of equal steps: with nothing more, with 22% more full images, and with 20 times as many weak ones.
The arms go through `streetscribe import`, `train`, `read` and `evaluate`, one run to a core.

With --real DATA_FOLDER it instead trains `ppocr` on 30 real photos, with and without the rest as weak.
"""

import argparse
import json
import shutil
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import PIL.Image

from benchmarks import keywords, real_weak, results
from benchmarks.runs import Cores, Project, write_labels
from mlcore.synth import signs
from mlcore.synth.text_sources import WordSampler

CHARACTERS = 2500
"""About as many as 10,000 real sign texts have."""
BASE, VAL, TEST = 400, 100, 500
MORE_FULL, WEAK_TIMES = 0.22, 20
"""By the paper's man-hours these cost the same: 88 full images, and 8,000 weak ones."""
BASE_STEPS, ARM_STEPS = 1500, 2000
ARMS = {"base": "The base alone", "full": "With 22% more full images", "weak": "With weak images"}


def street(seed: int) -> signs.Style:
    """Lines of common Chinese characters, which the seed ranks and Zipf's law draws."""
    common = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]
    return signs.Style(384, 288, WordSampler(Random(seed).sample(common, CHARACTERS)))


def write_signs(folder: Path, style: signs.Style, seeds: Iterable[int], *, weak: bool = False) -> Path:
    (folder / "images").mkdir(parents=True)
    labels = {}
    for seed in seeds:
        sign = signs.generate(seed, style)
        PIL.Image.fromarray(sign.pixels).save(folder / "images" / f"{seed}.jpg", quality=90)
        labels[str(seed)] = [sign.keyword] if weak else sign.lines
    write_labels(folder / "labels.json", labels)
    return folder


def train_base(cores: Cores, folder: Path, seed: int, scale: float) -> Path:
    first, style = seed * 10**6, street(seed)
    counts = {"base": BASE, "val": VAL, "test": TEST, "full": MORE_FULL * BASE, "weak": WEAK_TIMES * BASE}
    for name, count in counts.items():
        seeds = range(first, first := first + max(round(scale * count), 2))
        write_signs(folder / name, style, seeds, weak=name == "weak")
    with cores.one():
        project = Project(folder / "start", pretrained=False)
        project.add(folder / "base", "train")
        project.add(folder / "val", "val")
        # Pretraining on this very generator would hand every arm unlimited full labels.
        project.train("csvt", round(scale * BASE_STEPS), seed, "--preset", "small", "--pretraining", 0)
    return folder


def train_arm(cores: Cores, folder: Path, seed: int, scale: float, arm: str) -> dict[str, float]:
    with cores.one():
        project = Project(shutil.copytree(folder / "start", folder / f"{arm} arm"), pretrained=False)
        if arm != "base":
            project.add(folder / arm, "train")
        project.train("csvt", round(scale * ARM_STEPS), seed)
        figures = {"f": project.score(folder / "test")}
        if arm == "weak":
            figures |= keywords.table(project.newest_model(), folder / "test")
    print(f"Seed {seed}, {arm}: {json.dumps(figures)}", flush=True)
    return figures


def synthetic(scratch: Path, seeds: range, scale: float) -> dict[str, tuple[str, float]]:
    cores = Cores()
    with ThreadPoolExecutor(len(seeds) * (1 + len(ARMS))) as pool:
        bases = {seed: pool.submit(train_base, cores, scratch / str(seed), seed, scale) for seed in seeds}
        running = {
            (arm, seed): pool.submit(train_arm, cores, bases[seed].result(), seed, scale, arm)
            for seed in seeds
            for arm in reversed(ARMS)
        }
        arms = {arm: [running[arm, seed].result() for seed in seeds] for arm in ARMS}
    gains = [weak["f"] - full["f"] for weak, full in zip(arms["weak"], arms["full"], strict=True)]
    figures = {
        f"{arm}_f": (f"{ARMS[arm]}, end-to-end F", fmean(one["f"] for one in arms[arm])) for arm in ARMS
    }
    figures["gain_f"] = "The lead of weak over full images", fmean(gains)
    figures["gain_f_sd"] = "Its standard deviation over the seeds", stdev(gains) if len(gains) > 1 else 0
    for key in list(arms["weak"][0])[1:]:
        figures[key] = f"Keywords: {key.replace('_', ' ')}", fmean(one[key] for one in arms["weak"])
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--scale", type=float, default=1, help="of images and steps (default: %(default)s)")
    parser.add_argument("--real", type=Path, metavar="DATA_FOLDER", help="with SET/train and SET/val in it")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.real:
            figures = real_weak.compare(Path(scratch), given.real.resolve(), given.scale)
        else:
            figures = synthetic(Path(scratch), range(1, given.seeds + 1), given.scale)
    results.show({key: (title, round(value, 2)) for key, (title, value) in figures.items()}, digits=2)


if __name__ == "__main__":
    main()
