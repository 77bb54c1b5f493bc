"""The paper's campaign over HTTP: python -m benchmarks.campaign [--only PART ...]

Each part seeds a site of its own. All but `embedded` run on PostgreSQL and Redis, with two web processes.
Simulated people, the server and the database share the machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from threading import Event
from urllib.parse import quote

from benchmarks import results, seeding
from tests import stack
from tests.client import Client
from tests.pictures import photo
from tests.site import Site

Figures = dict[str, tuple[str, float]]

FULL, WEAK, SHARE_DONE = 30_000, 400_000, 0.7
PATH = "projects/1"
SECONDS = 20
HUMAN_SECONDS = 8.6
"""The paper's time for a weak label, which is the fastest pace that people keep up."""
POSTGRESQL = ("-c", "shared_buffers=1GB", "-c", "max_wal_size=4GB")
"""As Label Studio's was set when it was measured."""


@contextmanager
def seeded(
    full: int, weak: int, share_done: float, *, pool: int = 0, embedded: bool = False
) -> Iterator[tuple[Site, list[Client]]]:
    """A site that has yet to be started, and its admin and annotators."""
    with ExitStack() as running:
        # With a model, pre-filling the seeded tasks would hold up the job that orders the queue.
        env = {"STREETSCRIBE_MODELS": "/nonexistent"}
        if not embedded:
            env["DATABASE_URL"] = running.enter_context(stack.postgres(*POSTGRESQL, durable=True)).url
            env["REDIS_URL"] = running.enter_context(stack.redis()).url
        site = Site(running.enter_context(tempfile.TemporaryDirectory()), env, "serve --processes 2")
        command = [sys.executable, "-m", "benchmarks.seeding", *map(str, (full, weak, share_done, pool))]
        tokens = json.loads(subprocess.check_output(command, env=site.env))
        yield site, [Client(site.url, {"Authorization": f"Bearer {token}"}) for token in tokens]


@dataclass
class Work:
    photos: list[str] = field(default_factory=list)
    claims_ms: list[float] = field(default_factory=list)
    submits_ms: list[float] = field(default_factory=list)
    failures: int = 0
    seconds: float = 0


def work(people: list[Client], seconds: float, pause: float = 0, stop: Event | None = None) -> Work:
    """Each takes a full task and submits eight lines, over and over. One who pauses saves a draft halfway."""
    done, began, labels = Work(), time.perf_counter(), [seeding.lines_of(number) for number in range(2, 50)]

    def call(person: Client, method: str, path: str, payload: object, times: list[float]) -> bytes | None:
        start = time.perf_counter()
        reply = person.request(method, path, payload)
        times.append(1000 * (time.perf_counter() - start))
        done.failures += reply.status >= 400
        return None if reply.status >= 400 else bytes(reply.content)

    def label(person: Client) -> None:
        time.sleep((rng := Random(id(person))).uniform(0, pause))
        while time.perf_counter() < began + seconds and not (stop and stop.is_set()):
            if claimed := call(person, "POST", f"{PATH}/claim", {"kind": "full"}, done.claims_ms):
                [task] = json.loads(claimed)["assignments"]
                done.photos.append(task["photo"]["key"])
                body, lease = (
                    {"lines": rng.choice(labels), "activity": [pause + 1, 0]},
                    f"leases/{task['lease']}",
                )
                if pause:
                    time.sleep(pause / 2)
                    call(person, "PUT", f"{lease}/draft", {"lines": body["lines"]}, [])
                    time.sleep(pause / 2)
                call(person, "POST", f"{lease}/submit", body, done.submits_ms)

    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(label, people))
    done.seconds = time.perf_counter() - began
    return done


def flat_out(people: list[Client]) -> Work:
    work(people[1:17], 3)
    if (done := work(people[1:17], SECONDS)).failures:
        raise SystemExit(f"{done.failures} requests failed.")
    return done


def milliseconds(person: Client, path: str) -> float:
    """The median of seven."""
    times = []
    for _ in range(7):
        began = time.perf_counter()
        person.get(f"{PATH}/{path}")
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def whole() -> Figures:
    with seeded(FULL, WEAK, SHARE_DONE) as (site, people), site:
        admin, deep = (
            people[0],
            [milliseconds(people[0], f"images?limit=30&before={id}") for id in (10**9, 200_000, 100)],
        )
        words = {
            "latin": seeding.RARE["latin"],
            "chinese": seeding.RARE["chinese"],
            "absent": "龘靐",
            "common": "一丁",
        }
        searches = {
            name: milliseconds(admin, f"images?limit=30&text={quote(word)}") for name, word in words.items()
        }
        figures = {
            f"search_{name}_ms": (f"Search for a word that is {name} (ms)", ms)
            for name, ms in searches.items()
        }
        figures |= {
            "search_ms": ("The slowest of those (ms)", max(searches.values())),
            "gallery_ms": ("A gallery page, at the slowest of three depths (ms)", max(deep)),
            "dashboard_ms": ("The dashboard (ms)", milliseconds(admin, "dashboard")),
            "progress_ms": ("The admin's overview (ms)", milliseconds(admin, "progress")),
            "waiting_ms": ("An annotator's overview (ms)", milliseconds(people[1], "waiting")),
            "claim_ms": ("Taking a task, alone (ms)", median(work(people[1:2], 5).claims_ms)),
        }
        done = flat_out(people)
    return figures | {
        "cycles_per_s": ("Cycles a second, 16 people", len(done.submits_ms) / done.seconds),
        "given_twice": ("Tasks given twice", sum(count > 1 for count in Counter(done.photos).values())),
    }


def small() -> Figures:
    with seeded(10_000, 0, 0.3) as (site, people), site:
        done = flat_out(people)
    return {"cycles_per_s_at_10000": ("Cycles a second at 10,000 tasks", len(done.submits_ms) / done.seconds)}


def tenfold() -> Figures:
    with seeded(10 * FULL, 10 * WEAK, 0.07) as (site, people), site:
        work(people[1:5], 2)
        claim_ms = median(work(people[1:2], 5).claims_ms)
    return {"claim_ms_at_4300000": ("Taking a task, alone, at 4,300,000 (ms)", claim_ms)}


def export() -> Figures:
    with seeded(100_000, 0, 0.3) as (site, _people):
        command = [*site.program, "export", seeding.NAME, "--labels-only", "--out", str(site.home / "out")]
        began, process = (
            time.perf_counter(),
            subprocess.Popen(command, env=site.env, stdout=subprocess.DEVNULL),
        )
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        assert status == 0
        assert len(json.loads(Path(site.home, "out", "labels.json").read_bytes())) == 30_000
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {
        "export_s": ("Exporting 30,000 images' labels (s)", seconds),
        "export_peak_mb": ("Its peak memory (MB)", peak),
    }


def embedded() -> Figures:
    with seeded(FULL, WEAK, SHARE_DONE, embedded=True) as (site, [admin, *people]), site:
        photos = {f"{seed}.jpg": photo(seed) for seed in range(10_000)}
        jobs = [
            admin.upload(1, photos, tasks="weak"),
            admin.post(f"{PATH}/training", {"network": "csvt", "minutes": 2}),
        ]
        done = work(people, 120, HUMAN_SECONDS)
        for job in jobs:
            admin.wait(job)
        locked = site.output.count("database is locked")
    times = done.claims_ms + done.submits_ms
    return {
        "embedded_failures": ("SQLite, 55 people during an import and a run: failed requests", done.failures),
        "embedded_locked": ('"database is locked" in the log', locked),
        "embedded_p95_ms": ("Claims and submits, p95 (ms)", results.percentile(times, 95)),
        "embedded_max_ms": ("The slowest (ms)", max(times)),
    }


def selection() -> Figures:
    """Hours for a week of a crowd's work, then a task for nearly every image, and then that queue's order."""
    figures: Figures = {}
    for stack_name in ("postgresql", "sqlite"):
        with (
            seeded(FULL, 0, SHARE_DONE, pool=WEAK, embedded=stack_name == "sqlite") as (
                site,
                [admin, *people],
            ),
            site,
            ThreadPoolExecutor(1) as pool,
        ):
            figures[f"plan_{stack_name}_ms"] = (
                f"Proposing a mix while every image is free, {stack_name} (ms)",
                milliseconds(admin, "plan?hours=100"),
            )
            crowd = pool.submit(work, people[:16], 1800, HUMAN_SECONDS, stop := Event())
            try:
                for name, title, path, hours in (
                    ("select", "Selecting 2,000 hours", "selection", {"full_hours": 1900, "weak_hours": 100}),
                    ("select_all", "Giving all the rest a task", "selection", {"weak_hours": 10_000}),
                    ("order", "Ordering that queue", "scoring", None),
                ):
                    began = time.perf_counter()
                    admin.post(f"{PATH}/{path}", hours)
                    admin.wait(admin.get(f"{PATH}/jobs?kind={'select' if hours else 'score'}")["results"][0])
                    figures[f"{name}_{stack_name}_s"] = (
                        f"{title}, {stack_name} (s)",
                        time.perf_counter() - began,
                    )
            finally:
                stop.set()
            done = crowd.result()
            for page in ("learning", "savings"):
                figures[f"{page}_{stack_name}_ms"] = (
                    f"GET {page} (ms)",
                    milliseconds(admin, page),
                )
        figures[f"selection_{stack_name}_failures"] = ("Annotators' failed requests meanwhile", done.failures)
        figures[f"selection_{stack_name}_max_ms"] = (
            "Their slowest (ms)",
            max(done.claims_ms + done.submits_ms),
        )
    return figures


PARTS = {part.__name__: part for part in (whole, small, export, tenfold, embedded, selection)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS)
    )
    figures = {key: figure for part in parser.parse_args().only for key, figure in PARTS[part]().items()}
    results.show({key: (title, round(value, 1)) for key, (title, value) in figures.items()})


if __name__ == "__main__":
    main()
