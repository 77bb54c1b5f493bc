"""What choosing saves: python -m benchmarks.active_learning DATA_FOLDER [--work DIR]

Simulated annotators label the train photos of `mtwi` and `icdar2015` by three strategies, and a model is
trained at each of several budgets. Finished points stay in the work folder, and a second call goes on.
Empty that folder after changing the product.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import pairwise, product
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from benchmarks import actions, results
from benchmarks.runs import NAME, Cores
from mlcore.networks import load_reader
from tests.model_files import lay_out_models
from tests.site import Site

SETS, SEEDS = ("mtwi", "icdar2015"), (0, 1, 2)
STRATEGIES = {"full": "random full", "mix": "random mix", "ours": "ours"}
SHARES = (0.3, 0.5, 0.75)
"""Of what labelling the whole pool fully would cost."""
STEPS = 200

Point = dict[str, Any]


class Trial:
    """The points of one set and seed. Each has a copy of the site of the point before it."""

    def __init__(self, data: Path, work: Path, seed: int, steps: int, cores: Cores) -> None:
        self._data, self._seed, self._steps, self._cores = data, seed, steps, cores
        self._work = work / f"{data.name}-{seed}-{steps}"

    def point(self, strategy: str, share: float = 0, after: str = "start-0") -> Point:
        home = self._work / f"{strategy}-{share}"
        if not (kept := Path(f"{home}.json")).exists():
            with self._cores.one():
                shutil.rmtree(home, ignore_errors=True)
                if strategy != "start":
                    shutil.copytree(self._work / after, home, copy_function=_link_unless_database)
                site = Site(home)
                if strategy == "start":
                    site.run("import", NAME, self._data / "train" / "images", "--no-blur").check_returncode()
                arguments = map(str, (self._data, strategy, share, self._seed, self._steps))
                command = [sys.executable, "-m", "benchmarks.stint", *arguments]
                output = subprocess.check_output(command, env=site.env, text=True).splitlines()[-1]
            kept.write_text(output)
            print(self._work.name, home.name, output, file=sys.stderr, flush=True)
        return dict(json.loads(kept.read_text()))

    def curve(self, strategy: str) -> list[Point]:
        points, after = [self.point("start")], "start-0"
        for share in SHARES:
            points.append(self.point(strategy, share, after))
            after = f"{strategy}-{share}"
        return points


def _link_unless_database(source: str, target: str) -> None:
    if "files" in Path(source).parts[:-1] and not Path(source).name.startswith("db."):
        Path(target).hardlink_to(source)
    else:
        shutil.copy2(source, target)


def hours_to_stay_above(curve: list[tuple[float, float]], reference: float) -> float:
    """Where the line through the points last rises to the reference. The last point is above it."""
    for (hours, f), (later, better) in reversed(list(pairwise(curve))):
        if f < reference:
            return hours + (later - hours) * (reference - f) / (better - f)
    return curve[0][0]


def report(name: str, data: Path, curves: dict[str, list[list[Point]]]) -> dict[str, tuple[str, float]]:
    """`curves` has, for each strategy, each seed's points up to the whole pool."""
    wholes = [points[-1] for points in curves["full"]]
    reference = mean(point["f"] for point in wholes) - 1
    figures = {f"{name}_reference_f": (f"{name}: F of the whole pool, less one", reference)}
    print(f"\n{name}: hours, and end-to-end F with its deviation over the seeds")
    reached = {}
    for strategy, title in STRATEGIES.items():
        columns = [
            ([p["hours"] for p in at], [p["f"] for p in at]) for at in zip(*curves[strategy], strict=True)
        ]
        print(f"{title:12}", *(f"{mean(h):5.1f} h {mean(f):4.1f} ±{stdev(f):3.1f} " for h, f in columns))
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds SET/train and SET/val, each with images/ and labels.json"
    )
    parser.add_argument(
        "--work", type=Path, default=Path("build/active_learning"), help="default: %(default)s"
    )
    parser.add_argument("--steps", type=int, default=STEPS, help="of every run (default: %(default)s)")
    parser.add_argument("--only", nargs="+", choices=STRATEGIES, help="run these, and report nothing yet")
    given, cores = parser.parse_args(), Cores()
    data, strategies = given.data.resolve(), given.only or STRATEGIES
    if missing := [name for name in SETS if not (data / name / "train" / "labels.json").exists()]:
        raise SystemExit(f"{data} holds no {missing[0]}/train/labels.json")
    os.environ.setdefault("STREETSCRIBE_MODELS", str(lay_out_models(given.work.resolve() / "models")))
    trials = {
        (name, seed): Trial(data / name, given.work.resolve(), seed, given.steps, cores)
        for seed, name in product(SEEDS, SETS)
    }
    with ThreadPoolExecutor(len(trials) * (1 + len(STRATEGIES))) as pool:
        list(pool.map(lambda trial: trial.point("start"), trials.values()))
        wholes = {key: pool.submit(trial.point, "whole") for key, trial in trials.items()}
        curves = {(key, each): pool.submit(trials[key].curve, each) for key in trials for each in strategies}
    done = {(key, each): [*curve.result(), wholes[key].result()] for (key, each), curve in curves.items()}
    if given.only:
        return
    figures: dict[str, tuple[str, float]] = {}
    for name in SETS:
        figures |= report(
            name, data / name, {each: [done[(name, s), each] for s in SEEDS] for each in STRATEGIES}
        )
    figures["hours_ratio"] = ("The mean ratio", mean(figures[f"{name}_hours_ratio"][1] for name in SETS))
    results.show({key: (title, round(value, 2)) for key, (title, value) in figures.items()}, 2)


if __name__ == "__main__":
    main()
