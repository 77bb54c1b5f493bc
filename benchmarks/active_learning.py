"""Measure the weak labels that the model's choice of photos saves over chance.

A simulated annotator types the names on a set's train photos, and a model is trained at each of several
budgets. Finished points stay in the work folder, and a second call goes on from them.
Empty that folder after changing the product.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from statistics import mean, stdev

from benchmarks import results
from benchmarks.prices import WEAK_SECONDS
from benchmarks.results import Figures
from benchmarks.runs import NAME, CorePool
from tests.model_files import lay_out_models
from tests.site import Site

ARMS = {"chance": "Chance", "model": "The model's choice"}
BUDGETS = [100, 200, 400]
STEPS = 600
"""On one core a step matches one photo, so a shorter run would never look at all of the whole pool."""
TOLERANCE = 2
"""An arm has arrived once it stays within so many points of the whole pool."""

Curve = list[tuple[float, float]]
"""Weak labels, and the percentage of val's names that are read."""


@dataclass(frozen=True)
class Experiment:
    """Runs each arm and seed on its own copy of a site that holds the scored, unlabelled photos."""

    data: Path
    work: Path
    steps: int
    cores: CorePool

    def start(self) -> Curve:
        """Import and score the photos, and return the pretrained model's point."""
        home = self.work / "start"
        if not (home / "0.json").exists():
            Site(home).run("import", NAME, self.data / "train" / "images", "--no-blur").check_returncode()
        return self._points(home, "model", 0, [0])

    def curve(self, arm: str, seed: int, budgets: Sequence[int]) -> Curve:
        home = self.work / f"{arm}-{seed}-{self.steps}"
        with self.cores.pinned():
            if not home.exists():
                copy = shutil.copytree(self.work / "start", f"{home}.part", dirs_exist_ok=True)
                Path(copy).rename(home)
            return self._points(home, arm, seed, budgets)

    def _points(self, home: Path, arm: str, seed: int, budgets: Sequence[int]) -> Curve:
        if missing := [budget for budget in budgets if not (home / f"{budget}.json").exists()]:
            arguments = map(str, (self.data, arm, seed, self.steps, *missing))
            command = [sys.executable, "-m", "benchmarks.active_learning_campaign", *arguments]
            subprocess.check_call(command, env=Site(home).env, stdout=sys.stderr)
        points = [json.loads((home / f"{budget}.json").read_text()) for budget in budgets]
        return [(point["labels"], point["read"]) for point in points]


def labels_to_stay_above(curve: Curve, reference: float) -> float:
    """Return the labels at which the curve last rises to the reference. Its last point is above it."""
    for (labels, read), (later, better) in reversed(list(pairwise(curve))):
        if read < reference:
            return labels + (later - labels) * (reference - read) / (better - read)
    return curve[0][0]


def labels_needed(curves: dict[str, list[Curve]]) -> dict[str, float]:
    """Return the labels that each arm needs, by the mean of its seeds' curves. All end at the whole pool."""
    means = {
        arm: [(mean(n for n, _ in at), mean(read for _, read in at)) for at in zip(*seeds, strict=True)]
        for arm, seeds in curves.items()
    }
    return {arm: labels_to_stay_above(curve, curve[-1][1] - TOLERANCE) for arm, curve in means.items()}


def _ratio(needed: dict[str, float]) -> float:
    return needed["model"] / needed["chance"] if needed["chance"] else 1


def report(curves: dict[str, list[Curve]]) -> Figures:
    """Print the curves, one for each arm and seed, and return the figures."""
    print("Weak labels: names read, with the deviation over the seeds")
    for arm, seeds in curves.items():
        columns = [([n for n, _ in at], [read for _, read in at]) for at in zip(*seeds, strict=True)]
        cells = (f"{mean(n):4.0f}: {mean(r):4.1f} ±{stdev(r) if r[1:] else 0:3.1f} " for n, r in columns)
        print(f"{ARMS[arm]:20}", *cells)
    needed = labels_needed(curves)
    by_seed = [
        _ratio(labels_needed({"chance": [chance], "model": [model]}))
        for chance, model in zip(curves["chance"], curves["model"], strict=True)
    ]
    figures = {"whole_read": ("Names read with the whole pool", mean(c[-1][1] for c in curves["chance"]))}
    for arm, labels in needed.items():
        figures[f"{arm}_labels"] = f"{ARMS[arm]}: labels to come within {TOLERANCE} points", labels
        figures[f"{arm}_hours"] = f"{ARMS[arm]}: hours for those", labels * WEAK_SECONDS / 3600
    return figures | {
        "lowest_ratio": ("The lowest ratio of a single seed", min(by_seed)),
        "highest_ratio": ("The highest", max(by_seed)),
        "hours_ratio": ("The model's choice over chance", _ratio(needed)),
    }


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument(
        "data", type=Path, metavar="DATA_FOLDER", help="Folder with brands/train and brands/val"
    )
    parser.add_argument(
        "--work", type=Path, default=Path("build/active_learning"), help="Work folder (default: %(default)s)"
    )
    parser.add_argument(
        "--steps", type=int, default=STEPS, help="Training steps; 0 is a dry run (default: %(default)s)"
    )
    parser.add_argument("--seeds", type=int, default=3, help="Number of seeds (default: %(default)s)")
    parser.add_argument(
        "--budgets",
        type=int,
        nargs="+",
        default=BUDGETS,
        metavar="LABELS",
        help="The numbers of labels to train at (default: %(default)s)",
    )
    given = parser.parse_args()
    data, work = given.data.resolve() / "brands", given.work.resolve()
    if not (keywords := data / "train" / "keywords.json").exists():
        raise SystemExit(f"{keywords} does not exist")
    os.environ.setdefault("STREETSCRIBE_MODELS", str(lay_out_models(work / "models")))
    experiment, seeds = Experiment(data, work, given.steps, CorePool()), range(given.seeds)
    whole_pool = len(json.loads(keywords.read_bytes()))
    budgets = {"chance": [*sorted(given.budgets), whole_pool], "model": sorted(given.budgets)}
    start = experiment.start()
    with ThreadPoolExecutor(len(results.cores())) as pool:
        runs = {
            (arm, seed): pool.submit(experiment.curve, arm, seed, budgets[arm])
            for seed, arm in product(seeds, ARMS)
        }
    chance = [start + runs["chance", seed].result() for seed in seeds]
    model = [start + runs["model", seed].result() + chance[seed][-1:] for seed in seeds]
    results.show(report({"chance": chance, "model": model}), digits=2)


if __name__ == "__main__":
    main()
