"""Measure the annotators' time that active learning saves.

Simulated annotators label each set's train photos by three strategies, and a model is trained at each of
several budgets. Finished points stay in the work folder, and a second call goes on from them.
Empty that folder after changing the product.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import pairwise, product
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from benchmarks import actions, results
from benchmarks.results import Figures
from benchmarks.runs import NAME, CorePool
from mlcore.networks.registry import load_reader
from tests.model_files import lay_out_models
from tests.site import Site

STRATEGIES = {"full": "random full", "mix": "random mix", "ours": "ours"}
STEPS = 200

Point = dict[str, Any]


class Experiment:
    """The points of one set and seed. Each has a copy of the site of the point before it."""

    def __init__(self, data: Path, work: Path, seed: int, steps: int, cores: CorePool) -> None:
        self._data, self._seed, self._steps, self._cores = data, seed, steps, cores
        self._work = work / f"{data.name}-{seed}-{steps}"

    def point(self, strategy: str, share: float = 0, after: str = "start-0") -> Point:
        home = self._work / f"{strategy}-{share}"
        if not (kept := Path(f"{home}.json")).exists():
            with self._cores.pinned():
                shutil.rmtree(home, ignore_errors=True)
                if strategy != "start":
                    shutil.copytree(self._work / after, home, copy_function=_link_unless_database)
                site = Site(home)
                if strategy == "start":
                    site.run("import", NAME, self._data / "train" / "images", "--no-blur").check_returncode()
                arguments = map(str, (self._data, strategy, share, self._seed, self._steps))
                command = [sys.executable, "-m", "benchmarks.active_learning_point", *arguments]
                output = subprocess.check_output(command, env=site.env, text=True).splitlines()[-1]
            kept.write_text(output)
            print(self._work.name, home.name, output, file=sys.stderr, flush=True)
        return dict(json.loads(kept.read_text()))

    def curve(self, strategy: str, shares: Sequence[float]) -> list[Point]:
        points, after = [self.point("start")], "start-0"
        for share in shares:
            points.append(self.point(strategy, share, after))
            after = f"{strategy}-{share}"
        return points


def _link_unless_database(source: str, target: str) -> None:
    if "files" in Path(source).parts[:-1] and not Path(source).name.startswith("db."):
        Path(target).hardlink_to(source)
    else:
        shutil.copy2(source, target)


def hours_to_stay_above(curve: list[tuple[float, float]], reference: float) -> float:
    """Return the hours at which the curve last rises to the reference. Its last point is above it."""
    for (hours, f), (later, better) in reversed(list(pairwise(curve))):
        if f < reference:
            return hours + (later - hours) * (reference - f) / (better - f)
    return curve[0][0]


def _deviation(values: Sequence[float]) -> float:
    return stdev(values) if len(values) > 1 else 0


def report(name: str, data: Path, curves: dict[str, list[list[Point]]]) -> Figures:
    """Print one set's curves and return its figures. Each strategy has a list of points for each seed."""
    wholes = [points[-1] for points in curves["full"]]
    reference = mean(point["f"] for point in wholes) - 1
    figures = {f"{name}_reference_f": (f"{name}: F of the whole pool, less one", reference)}
    print(f"\n{name}: hours, and end-to-end F with its deviation over the seeds")
    reached = {}
    for strategy in curves:
        title = STRATEGIES[strategy]
        columns = [
            ([p["hours"] for p in at], [p["f"] for p in at]) for at in zip(*curves[strategy], strict=True)
        ]
        print(f"{title:12}", *(f"{mean(h):5.1f} h {mean(f):4.1f} ±{_deviation(f):3.1f} " for h, f in columns))
        reached[strategy] = hours_to_stay_above([(mean(h), mean(f)) for h, f in columns], reference)
        figures[f"{name}_{strategy}_hours"] = (f"{name}, {title}: hours to reach that", reached[strategy])
        between = mean(mean(f) for _hours, f in columns[1:-1])
        figures[f"{name}_{strategy}_mean_f"] = (f"{name}, {title}: mean F at the budgets", between)
    figures[f"{name}_hours_ratio"] = (f"{name}: ours over random full", reached["ours"] / reached["full"])
    efforts = {
        source: [asdict(actions.count(actions.readings(reader, data / "val")))]
        for source, reader in (("nothing", None), ("untrained", load_reader(None)))
    } | {"trained": [point["actions"] for point in wholes]}
    for (source, counted), what in product(efforts.items(), ("actions", "characters")):
        figures[f"{name}_{what}_{source}"] = (
            f"{name}: {what} from {source}",
            mean(one[what] for one in counted),
        )
    return figures


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="Folder with SET/train and SET/val")
    parser.add_argument(
        "--sets", nargs="+", default=["mtwi", "icdar2015"], help="Data sets to use (default: %(default)s)"
    )
    parser.add_argument(
        "--work", type=Path, default=Path("build/active_learning"), help="Work folder (default: %(default)s)"
    )
    parser.add_argument(
        "--steps", type=int, default=STEPS, help="Training steps; 0 is a dry run (default: %(default)s)"
    )
    parser.add_argument("--seeds", type=int, default=3, help="Number of seeds (default: %(default)s)")
    parser.add_argument(
        "--shares",
        type=float,
        nargs="+",
        default=[0.3, 0.5, 0.75],
        help="Budgets, as shares of the cost of labelling the whole pool fully (default: %(default)s)",
    )
    parser.add_argument(
        "--only", nargs="+", choices=STRATEGIES, help="Run these strategies; a report needs full and ours"
    )
    given, cores = parser.parse_args(), CorePool()
    data, strategies, seeds = given.data.resolve(), given.only or STRATEGIES, range(given.seeds)
    if missing := [name for name in given.sets if not (data / name / "train" / "labels.json").exists()]:
        raise SystemExit(f"{data} holds no {missing[0]}/train/labels.json")
    os.environ.setdefault("STREETSCRIBE_MODELS", str(lay_out_models(given.work.resolve() / "models")))
    experiments = {
        (name, seed): Experiment(data / name, given.work.resolve(), seed, given.steps, cores)
        for seed, name in product(seeds, given.sets)
    }
    with ThreadPoolExecutor(len(experiments) * (1 + len(STRATEGIES))) as pool:
        list(pool.map(lambda experiment: experiment.point("start"), experiments.values()))
        wholes = {key: pool.submit(experiment.point, "whole") for key, experiment in experiments.items()}
        curves = {
            (key, each): pool.submit(experiments[key].curve, each, given.shares)
            for key in experiments
            for each in strategies
        }
    done = {(key, each): [*curve.result(), wholes[key].result()] for (key, each), curve in curves.items()}
    if not {"full", "ours"} <= set(strategies):
        return
    figures: Figures = {}
    for name in given.sets:
        figures |= report(
            name, data / name, {each: [done[(name, s), each] for s in seeds] for each in strategies}
        )
    figures["hours_ratio"] = (
        "The mean ratio",
        mean(figures[f"{name}_hours_ratio"][1] for name in given.sets),
    )
    results.show(figures, digits=2)


if __name__ == "__main__":
    main()
