"""What spot-checks let through, and the suspicious queue finds: python -m benchmarks.review [DATA_FOLDER]

The folder holds SET/val/images and SET/val/labels.json for each set in which to plant slips. Without one,
they are planted in generated signs. Each experiment has a process and an empty site of its own.
"""

import argparse
import io
import json
import os
import random
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import fmean

import PIL.Image

from benchmarks import results
from mlcore.formats import lsvt
from mlcore.synth import signs
from tests.model_files import lay_out_models

CHUNKS = (("weak", 800), ("full", 100), ("full", 36))
ACCURACIES = {"95": 0.95, "99_5": 0.995}
CAMPAIGN_CHUNKS, CAMPAIGN_CHUNK_SIZE = 6, 60
SIGNS = 100
PLANTINGS = 3


@contextmanager
def site() -> Iterator[None]:
    """Django can be set up once in a process, so the modules that need it are imported within this."""
    with (
        tempfile.TemporaryDirectory() as home,
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ |= {"STREETSCRIBE_HOME": home, "DJANGO_SETTINGS_MODULE": "streetscribe.settings"}
        os.environ["STREETSCRIBE_MODELS"] = str(lay_out_models(Path(home, "models")))
        from streetscribe.commands.site import start

        start()
        yield


def pass_rates(kind: str, size: int, trials: int, seed: int, clustered: bool) -> dict[str, float]:
    with site():
        from benchmarks.review_simulation import ReviewSimulation

        simulation, rng = (
            ReviewSimulation(kind, size, annotators=1),
            random.Random(f"{seed} {kind} {size} {clustered}"),
        )
        return {
            name: fmean(simulation.passes(rng, accuracy, clustered=clustered) for _ in range(trials))
            for name, accuracy in ACCURACIES.items()
        }


def coverage(campaigns: int, seed: int, clustered: bool) -> float:
    with site():
        from benchmarks.review_simulation import ReviewSimulation

        simulation, rng = (
            ReviewSimulation("full", CAMPAIGN_CHUNK_SIZE, CAMPAIGN_CHUNKS),
            random.Random(f"{seed} {clustered}"),
        )
        return fmean(simulation.interval_covers(rng, clustered=clustered) for _ in range(campaigns))


def slips(folder: Path | None, seed: int) -> list[tuple[int, int]]:
    with site(), tempfile.TemporaryDirectory() as scratch:
        from benchmarks.slips import found_at_the_top

        folder, rng = folder or generated(Path(scratch)), random.Random(seed)
        return [found_at_the_top(folder, rng) for _ in range(PLANTINGS)]


def generated(folder: Path) -> Path:
    (folder / "images").mkdir()
    labels = {}
    for seed in range(SIGNS):
        sign = signs.generate(seed)
        PIL.Image.fromarray(sign.pixels).save(folder / "images" / f"{seed}.jpg")
        labels[seed] = list(map(lsvt.entry, sign.lines))
    (folder / "labels.json").write_text(json.dumps(labels))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", metavar="DATA_FOLDER")
    parser.add_argument("--sets", nargs="+", default=["mtwi", "icdar2015"], help="default: %(default)s")
    parser.add_argument("--trials", type=int, default=200, help="for each pass rate (default: %(default)s)")
    parser.add_argument(
        "--campaigns", type=int, default=50, help="of each sort of error (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    sets = {name: given.data / name / "val" for name in given.sets} if given.data else {"generated": None}
    if missing := [str(folder) for folder in sets.values() if folder and not folder.is_dir()]:
        parser.error(f"There is no folder {missing[0]}")

    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        # A weak label has one keyword, so its errors can't cluster.
        rates = {
            (kind, size, clustered): pool.submit(
                pass_rates, kind, size, clustered=clustered, trials=given.trials, seed=given.seed
            )
            for kind, size in CHUNKS
            for clustered in (False, True)[: 1 + (kind == "full")]
        }
        covered = [
            pool.submit(coverage, given.campaigns, given.seed, clustered) for clustered in (False, True)
        ]
        planted = {name: pool.submit(slips, folder, given.seed) for name, folder in sets.items()}

    figures: dict[str, tuple[str, float]] = {}
    for name, accuracy in ACCURACIES.items():
        for (kind, size, clustered), rate in rates.items():
            title = (
                f"{size} {kind} images, {accuracy:.1%} right{', errors clustered' * clustered}: share passed"
            )
            figures[f"{kind}_{size}{'_clustered' * clustered}_at_{name}"] = title, rate.result()[name]
        for sort in (False, True):
            of_sort = [
                rate.result()[name] for (_kind, _size, clustered), rate in rates.items() if clustered == sort
            ]
            title = f"The worst size, {accuracy:.1%} right{', errors clustered' * sort}"
            figures[f"{'clustered_' * sort}pass_rate_at_{name}"] = (
                title,
                (max if accuracy < 0.98 else min)(of_sort),
            )
    for name, share in zip(("independent", "clustered"), covered, strict=True):
        figures[f"coverage_{name}"] = (
            f"Campaigns whose interval holds the true rate, {name} errors",
            share.result(),
        )
    figures["coverage"] = "The same, of all campaigns", fmean(share.result() for share in covered)
    groups = {f"{name}_planted_errors_found": (name, counts.result()) for name, counts in planted.items()}
    groups["planted_errors_found"] = "all sets", [pair for _name, pairs in groups.values() for pair in pairs]
    for key, (name, pairs) in groups.items():
        found, total = map(sum, zip(*pairs, strict=True))
        figures[key] = f"Of {total} slips in {name}, the share in the queue's top tenth", found / total
    results.show({key: (title, round(value, 3)) for key, (title, value) in figures.items()}, digits=3)


if __name__ == "__main__":
    main()
