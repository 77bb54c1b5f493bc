"""Measure throughput, search and export over HTTP on a campaign of the paper's size.

Each part seeds a site of its own. All but `embedded` run on PostgreSQL and Redis, with two web processes.
The simulated annotators, the server and the database share the machine.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import astuple, dataclass, field, replace
from functools import partial
from pathlib import Path
from random import uniform
from statistics import median
from threading import Event
from typing import Any
from urllib.parse import quote

from benchmarks import results, seeding, workload
from benchmarks.results import Figures
from benchmarks.workload import CONCURRENT_ANNOTATORS, Load, Scale, Size, median_ms
from tests import stack
from tests.client import Client
from tests.pictures import photo
from tests.site import Site

PATH = "projects/1"
HUMAN_SECONDS = 8.6
"""The paper's time for a weak label, which is the fastest pace that people keep up."""


@dataclass
class Campaign:
    """A seeded site, which runs inside `with site`, and its users."""

    size: Size
    site: Site
    admin: Client
    annotators: list[Client]
    _next_tasks: dict[Client, list[dict[str, Any]]] = field(default_factory=dict, init=False)

    def cycle(self, annotator: Client, load: Load, pause: float = 0, *, claim_in_submit: bool = True) -> bool:
        """Submit the true label of a full task, and claim the next. Return False if no task is left.

        With a pause, the annotator saves a draft halfway through it.
        """
        if not (held := self._next_tasks.pop(annotator, None)):
            claimed = load.request(annotator, "POST", f"{PATH}/claim", {"kind": "full"}, load.claims_ms)
            if claimed is None:
                return True
            if not (held := claimed["assignments"]):
                return False
        [task] = held
        number, lease = seeding.image_number(task["photo"]["key"]), f"leases/{task['lease']}"
        if number > self.size.full_done:
            load.regular_tasks.append(number)
        load.prefilled += task["began_from"] == "suggestion"
        label = task["labels"] if task["labels"]["lines"] else {"lines": workload.label_of(number)}
        if pause:
            time.sleep(pause / 2)
            load.request(annotator, "PUT", f"{lease}/draft", label, [])
            time.sleep(pause / 2)
        body = label | {"activity": [pause + 1, 0]} | ({"claim": 1} if claim_in_submit else {})
        if receipt := load.request(annotator, "POST", f"{lease}/submit", body, load.submits_ms):
            load.cycles += 1
            self._next_tasks[annotator] = receipt.get("assignments", [])
        return True

    def median_claim_ms(self, seconds: float) -> float:
        """Time one annotator's claims, each as a request of its own."""
        cycle = partial(self.cycle, claim_in_submit=False)
        return median(workload.measure_throughput(self.annotators[:1], cycle, seconds).claims_ms)

    def throughput(self, annotators: int, seconds: float) -> Load:
        return workload.measure_throughput(self.annotators[:annotators], self.cycle, seconds)

    def at_human_pace(self, annotators: int, seconds: float, scale: Scale, stop: Event | None = None) -> Load:
        """Run annotators who each take a weak label's time for a task, and start at different moments."""
        pause, started = min(HUMAN_SECONDS, scale.seconds), set()

        def cycle(annotator: Client, load: Load) -> bool:
            if annotator not in started:
                started.add(annotator)
                time.sleep(uniform(0, pause))
            return self.cycle(annotator, load, pause)

        return workload.run_load(self.annotators[:annotators], cycle, seconds, stop)


@contextmanager
def seeded(size: Size, *, sqlite: bool = False) -> Iterator[Campaign]:
    with ExitStack() as running:
        # The suggestions are seeded. A real model's jobs would take the cores from what is being measured.
        env = {"STREETSCRIBE_MODELS": "/nonexistent"}
        if not sqlite:
            database = stack.postgres(*workload.POSTGRESQL_SETTINGS, durable=True)
            env["DATABASE_URL"] = running.enter_context(database).url
            env["REDIS_URL"] = running.enter_context(stack.redis()).url
        home = running.enter_context(tempfile.TemporaryDirectory())
        site = Site(home, env, f"serve --processes {workload.WEB_PROCESSES}")
        command = [sys.executable, "-m", "benchmarks.seeding", json.dumps(astuple(size))]
        tokens = json.loads(subprocess.check_output(command, env=site.env))
        admin, *annotators = (Client(site.url, {"Authorization": f"Bearer {token}"}) for token in tokens)
        yield Campaign(size, site, admin, annotators)


def whole(scale: Scale) -> Figures:
    """Measure pages, searches and throughput at 430,000 tasks."""
    with seeded(size := scale.size(workload.WHOLE)) as campaign, campaign.site:
        admin, gallery = campaign.admin, f"{PATH}/images?limit=30"
        depths = [median_ms(admin, f"{gallery}&before={pk}") for pk in (10**9, size.images // 2, 100)]
        words = workload.RARE_WORDS | {"absent": "龘靐", "common": "一丁"}
        searches = {name: median_ms(admin, f"{gallery}&text={quote(word)}") for name, word in words.items()}
        figures = {
            f"search_{name}_ms": (f"Text search, {name} word (ms)", ms) for name, ms in searches.items()
        }
        figures |= {
            "search_ms": ("Text search, the slowest of those (ms)", max(searches.values())),
            "gallery_ms": ("A gallery page, at the slowest of three depths (ms)", max(depths)),
            "dashboard_ms": ("The dashboard (ms)", median_ms(admin, f"{PATH}/dashboard")),
            "progress_ms": ("The admin's overview (ms)", median_ms(admin, f"{PATH}/progress")),
            "waiting_ms": (
                "An annotator's overview (ms)",
                median_ms(campaign.annotators[0], f"{PATH}/waiting"),
            ),
        }
        claim_ms = campaign.median_claim_ms(scale.seconds / 4)
        load = campaign.throughput(CONCURRENT_ANNOTATORS, scale.seconds)
    return figures | {
        "claim_ms": ("Claiming a task, one annotator (ms)", claim_ms),
        "cycles_per_s": ("Claims and submits a second, 16 annotators", load.cycles_per_s),
        "prefilled_percent": ("Of those tasks, pre-filled (%)", 100 * load.prefilled / load.cycles),
        "gold_percent": ("Of those tasks, gold (%)", 100 - 100 * len(load.regular_tasks) / load.cycles),
        "given_twice": ("Tasks given twice", load.given_twice),
    }


def reports(scale: Scale) -> Figures:
    """Time the admin's reports at 430,000 tasks, with all keywords matched and blurs since a release."""
    size = scale.size(replace(workload.WHOLE, blurred_since_release=5000))
    with seeded(size) as campaign, campaign.site:
        admin = campaign.admin
        [release], progress = admin.get(f"{PATH}/releases"), admin.get(f"{PATH}/progress")
        assert len(release["changes"]) == size.blurred_since_release
        assert progress["confirmable"] + progress["flagged"] == size.weak_done
        return {
            f"{key}_ms": (f"{title} (ms)", median_ms(admin, f"{PATH}/{page}"))
            for key, page, title in (
                ("statistics", "statistics", "Statistics"),
                (
                    "releases",
                    "releases",
                    f"Releases, with {size.blurred_since_release:,} photos blurred since",
                ),
                (
                    "progress_with_matches",
                    "progress",
                    f"The admin's overview, with {size.weak_done:,} matches",
                ),
            )
        }


def small(scale: Scale) -> Figures:
    """Measure throughput at 10,000 tasks."""
    with seeded(scale.size(workload.SMALL)) as campaign, campaign.site:
        load = campaign.throughput(CONCURRENT_ANNOTATORS, scale.seconds)
    return {"cycles_per_s_at_10000": ("Claims and submits a second, small campaign", load.cycles_per_s)}


def tenfold(scale: Scale) -> Figures:
    """Time a claim at 4,300,000 tasks, of which as many are done as in `whole`."""
    size = Size(10 * workload.WHOLE.full, 10 * workload.WHOLE.weak, workload.WHOLE.share_done / 10)
    with seeded(scale.size(size)) as campaign, campaign.site:
        claim_ms = campaign.median_claim_ms(scale.seconds / 4)
    return {"claim_ms_at_4300000": ("Claiming a task, tenfold campaign (ms)", claim_ms)}


def export(scale: Scale) -> Figures:
    """Time `streetscribe export` of 30,000 images' labels, at 100,000 tasks."""
    with seeded(size := scale.size(workload.EXPORT)) as campaign:
        site, out = campaign.site, Path(campaign.site.home, "out")
        command = [*site.program, "export", seeding.NAME, "--labels-only", "--out", str(out)]
        began = time.perf_counter()
        process = subprocess.Popen(command, env=site.env, stdout=subprocess.DEVNULL)
        peak = results.wait_for_peak_mb(process)
        seconds = time.perf_counter() - began
        assert process.returncode == 0
        assert len(json.loads((out / "labels.json").read_bytes())) == size.full_done
    return {
        "export_s": (f"Exporting {size.full_done:,} images' labels (s)", seconds),
        "export_peak_mb": ("The export's peak memory (MB)", peak),
    }


def embedded(scale: Scale) -> Figures:
    """Time 55 annotators on SQLite, while 10,000 photos are imported and a model trains."""
    with seeded(scale.size(workload.WHOLE), sqlite=True) as campaign, campaign.site:
        admin, seconds = campaign.admin, 6 * scale.seconds
        photos = {f"{seed}.jpg": photo(seed) for seed in range(scale.count(10_000))}
        jobs = [
            admin.upload(1, photos, tasks="weak"),
            admin.post(f"{PATH}/training", {"network": "csvt", "minutes": max(seconds / 60, 0.1)}),
        ]
        load = campaign.at_human_pace(workload.ANNOTATORS, seconds, scale)
        for job in jobs:
            admin.wait(job)
        locked = campaign.site.output.count("database is locked")
    times = load.claims_ms + load.submits_ms
    return {
        "embedded_failures": ("SQLite during an import and training: failed requests", len(load.failures)),
        "embedded_locked": ('"database is locked" in the log', locked),
        "embedded_p95_ms": ("Claims and submits, p95 (ms)", results.percentile(times, 95)),
        "embedded_max_ms": ("The slowest claim or submit (ms)", max(times)),
    }


def selection(scale: Scale) -> Figures:
    """Time the selection jobs on 400,000 scored images, on both databases, while 16 annotators work."""
    size = scale.size(replace(workload.WHOLE, weak=0, without_task=workload.WHOLE.weak))
    return _selection(size, scale, "postgresql") | _selection(size, scale, "sqlite")


def _selection(size: Size, scale: Scale, database: str) -> Figures:
    some_hours = {"full_hours": 1900 * scale.images, "weak_hours": 100 * scale.images}
    steps = (
        ("select", f"Selecting {sum(some_hours.values()):,.0f} hours", "selection", "select", some_hours),
        ("select_all", "Giving all the rest a task", "selection", "select", {"weak_hours": 10_000}),
        ("order", "Ordering that queue", "scoring", "score", None),
    )
    with seeded(size, sqlite=database == "sqlite") as campaign, campaign.site, ThreadPoolExecutor(1) as pool:
        admin, stop = campaign.admin, Event()
        plan_ms = median_ms(admin, f"{PATH}/plan?hours=100")
        figures = {f"plan_{database}_ms": (f"Proposing a mix of all images, {database} (ms)", plan_ms)}
        annotating = pool.submit(campaign.at_human_pace, CONCURRENT_ANNOTATORS, 1800, scale, stop)
        try:
            for name, title, path, job_kind, body in steps:
                began = time.perf_counter()
                admin.post(f"{PATH}/{path}", body)
                admin.wait(admin.get(f"{PATH}/jobs?kind={job_kind}")["results"][0])
                figures[f"{name}_{database}_s"] = f"{title}, {database} (s)", time.perf_counter() - began
        finally:
            stop.set()
        load = annotating.result()
        for page in ("learning", "savings"):
            figures[f"{page}_{database}_ms"] = f"GET {page} (ms)", median_ms(admin, f"{PATH}/{page}")
    return figures | {
        f"selection_{database}_failures": ("Annotators' failed requests meanwhile", len(load.failures)),
        f"selection_{database}_max_ms": ("Their slowest request (ms)", max(load.claims_ms + load.submits_ms)),
    }


PARTS = {part.__name__: part for part in (whole, reports, small, export, tenfold, embedded, selection)}


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=f"Parts: {', '.join(PARTS)}"
    )
    Scale.add_arguments(parser)
    given = parser.parse_args()
    figures: Figures = {}
    for part in given.only:
        figures |= PARTS[part](Scale(given.scale, given.seconds))
    results.show(figures)


if __name__ == "__main__":
    main()
