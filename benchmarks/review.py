"""Measure what spot-checks let through, and how many planted errors the suspicious queue finds.

DATA_FOLDER holds SET/val/images and SET/val/labels.json for each set in which to plant errors. Without it,
they are planted in generated signs. The experiments run in one process for each core, with a site each.
"""

import io
import os
import random
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

from django.db import transaction

from benchmarks import results, text_errors
from benchmarks.datasets import write_signs
from benchmarks.results import Figures
from tests.model_files import lay_out_models

CHUNKS = (("weak", 800), ("full", 100), ("full", 36))
ACCURACIES = {"95": 0.95, "99_5": 0.995}
CAMPAIGN_CHUNKS, CAMPAIGN_CHUNK_SIZE = 6, 60
SIGNS, PLANTINGS = 100, 3


def start_site(scratch: Path) -> None:
    """Set Django up in a worker process. The modules that need it are imported only after this."""
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "streetscribe.settings",
        "STREETSCRIBE_HOME": tempfile.mkdtemp(dir=scratch),
        "STREETSCRIBE_MODELS": str(scratch / "models"),
    }
    sys.stdout = io.StringIO()
    from streetscribe.commands import site

    site.start()


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def pass_rates(kind: str, size: int, trials: int, seed: int, clustered: bool) -> dict[str, float]:
    """Return the share of chunks that pass their check, at each accuracy."""
    from benchmarks.review_simulation import ReviewSimulation

    rng = random.Random(f"{seed} {kind} {size} {clustered}")
    with rolled_back():
        simulation = ReviewSimulation(kind, size, annotators=1)
        return {
            name: fmean(simulation.passes(rng, accuracy, clustered=clustered) for _ in range(trials))
            for name, accuracy in ACCURACIES.items()
        }


def coverage(chunk_size: int, campaigns: int, seed: int, clustered: bool) -> float:
    """Return the share of campaigns whose stated interval holds the true error rate."""
    from benchmarks.review_simulation import ReviewSimulation

    rng = random.Random(f"{seed} {clustered}")
    with rolled_back():
        simulation = ReviewSimulation("full", chunk_size, CAMPAIGN_CHUNKS)
        return fmean(simulation.interval_covers(rng, clustered=clustered) for _ in range(campaigns))


def found_and_planted(folder: Path, kind: str, plantings: int, seed: int) -> list[tuple[int, int]]:
    from benchmarks.planted_errors import count_found

    rng = random.Random(seed)
    with redirect_stderr(io.StringIO()):
        return [count_found(folder, kind, rng) for _ in range(plantings)]


def spot_checks(pool: Executor, given: Namespace) -> Figures:
    # A weak label has one keyword, so its errors can't cluster.
    rates = {
        (kind, size, clustered): pool.submit(
            pass_rates, kind, size, results.scaled(given.trials, given.scale), given.seed, clustered
        )
        for kind, size in ((kind, results.scaled(size, given.scale)) for kind, size in CHUNKS)
        for clustered in ((False, True) if kind == "full" else (False,))
    }
    campaign = [results.scaled(count, given.scale) for count in (CAMPAIGN_CHUNK_SIZE, given.campaigns)]
    covered = {
        name: pool.submit(coverage, campaign[0], campaign[1], given.seed, name == "clustered")
        for name in ("independent", "clustered")
    }
    figures: Figures = {}
    for (name, accuracy), clustered in product(ACCURACIES.items(), (False, True)):
        errors, prefix = f"{accuracy:.1%} right{', errors clustered' * clustered}", "clustered_" * clustered
        shares = {
            (kind, size): rate.result()[name] for (kind, size, of), rate in rates.items() if of == clustered
        }
        for (kind, size), share in shares.items():
            figures[f"{kind}_{size}_{prefix}at_{name}"] = (
                f"{size} {kind} images, {errors}: share passed",
                share,
            )
        worst = max(shares.values()) if accuracy < 0.98 else min(shares.values())
        figures[f"{prefix}pass_rate_at_{name}"] = f"The worst size, {errors}", worst
    for name, future in covered.items():
        title = f"Campaigns whose interval holds the true rate, {name} errors"
        figures[f"coverage_{name}"] = title, future.result()
    figures["coverage"] = "The same, of all campaigns", fmean(one.result() for one in covered.values())
    return figures


def planted(pool: Executor, given: Namespace, sets: dict[str, Path]) -> Figures:
    plantings = results.scaled(PLANTINGS, given.scale)
    runs = {
        (name, kind): pool.submit(found_and_planted, sets[name], kind, plantings, given.seed)
        for name, kind in product(sets, text_errors.KINDS)
    }
    figures: Figures = {}
    for name, kind in product([*sets, ""], [*text_errors.KINDS, ""]):
        chosen = (run for key, run in runs.items() if name in ("", key[0]) and kind in ("", key[1]))
        found, total = map(sum, zip(*(counts for run in chosen for counts in run.result()), strict=True))
        if total:
            title = f"{name or 'All sets'}, {kind or 'all kinds'}: share of {total} errors in the top tenth"
            figures["_".join(filter(None, (name, kind, "planted_errors_found")))] = title, found / total
    return figures


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("data", type=Path, nargs="?", metavar="DATA_FOLDER", help="Folder of data sets")
    parser.add_argument(
        "--sets", nargs="+", default=["mtwi", "icdar2015"], help="Data sets to use (default: %(default)s)"
    )
    parser.add_argument("--only", choices=("spot_checks", "planted"), help="Run only this part")
    parser.add_argument(
        "--trials", type=int, default=200, help="Checks for a pass rate (default: %(default)s)"
    )
    parser.add_argument(
        "--campaigns", type=int, default=50, help="Campaigns for a coverage (default: %(default)s)"
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="Factor on all sizes and repetitions (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="Random seed (default: %(default)s)")
    given = parser.parse_args()
    sets = {name: given.data / name / "val" for name in given.sets} if given.data else {}
    if missing := [folder for folder in sets.values() if not folder.is_dir()]:
        parser.error(f"There is no folder {missing[0]}")

    figures: Figures = {}
    with tempfile.TemporaryDirectory() as name:
        lay_out_models((scratch := Path(name)) / "models")
        with ProcessPoolExecutor(len(results.cores()), get_context("spawn"), start_site, (scratch,)) as pool:
            if given.only != "planted":
                figures |= spot_checks(pool, given)
            if given.only != "spot_checks":
                seeds = range(results.scaled(SIGNS, given.scale))
                figures |= planted(pool, given, sets or {"generated": write_signs(scratch / "signs", seeds)})
    results.show(figures, digits=3)


if __name__ == "__main__":
    main()
