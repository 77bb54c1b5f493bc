"""The campaign sizes, labels and timing loops that Streetscribe and Label Studio are both measured with."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from random import Random
from statistics import median
from threading import Event
from typing import Any, TypeVar

from mlcore.regions import Region
from mlcore.synth.text_sources import WordSampler
from tests.client import Client

Annotator = TypeVar("Annotator")

ANNOTATORS, CONCURRENT_ANNOTATORS = 55, 16
LINES, DISTINCT_LABELS = 8, 10_000
RARE_WORDS = {"latin": "ZEPHYR", "chinese": "麤鱻"}
"""Each is in one label of a thousand."""
SLIP = "1O1"
POSTGRESQL_SETTINGS = ("-c", "shared_buffers=1GB", "-c", "max_wal_size=4GB")
WEB_PROCESSES = 2

_VOCABULARY = WordSampler(map(chr, range(0x4E00, 0x4E00 + 2500)))


@dataclass(frozen=True)
class Size:
    """A campaign's images, numbered from 1: those with a full task, those with a weak one, and the rest."""

    full: int
    weak: int
    share_done: float
    """Of each kind of task, this share has an accepted label. They are the first of their kind."""
    without_task: int = 0
    blurred_since_release: int = 0
    """If any, the accepted labels are in a release, and a model has matched every accepted keyword."""
    lines: int = LINES
    """In each accepted full label. With more than usual, every third label also has a `SLIP`."""
    photos: int = 1
    """How many stored files the images take turns to use."""

    @property
    def full_done(self) -> int:
        return round(self.share_done * self.full)

    @property
    def weak_done(self) -> int:
        return round(self.share_done * self.weak)

    @property
    def images(self) -> int:
        return self.full + self.weak + self.without_task


WHOLE, SMALL, EXPORT = Size(30_000, 400_000, 0.7), Size(10_000, 0, 0.3), Size(100_000, 0, 0.3)


@dataclass(frozen=True)
class Scale:
    """How much of the standard measurement to run."""

    images: float = 1
    seconds: float = 20

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--scale", type=float, default=1, help="Factor on the numbers of images (default: %(default)s)"
        )
        parser.add_argument(
            "--seconds", type=float, default=20, help="Duration of a throughput test (default: %(default)s)"
        )

    def count(self, standard: int) -> int:
        return round(self.images * standard)

    def size(self, standard: Size) -> Size:
        return Size(
            self.count(standard.full),
            self.count(standard.weak),
            standard.share_done,
            self.count(standard.without_task),
            self.count(standard.blurred_since_release),
            standard.lines,
            max(self.count(standard.photos), 1),
        )


@cache
def label_of(number: int, lines: int = LINES) -> list[dict[str, Any]]:
    """Return the true lines of the image with this number."""
    number %= DISTINCT_LABELS
    rng = Random(number)
    texts = [_VOCABULARY.name(rng) for _ in range(lines)]
    if number % 1000 < len(RARE_WORDS):
        texts[0] = list(RARE_WORDS.values())[number % 1000]
    if lines > LINES and number % 3 == 0:
        texts[-1] += SLIP
    pitch = 160 * LINES // lines
    corners = [(60 + 450 * (index % 2), 40 + pitch * (index // 2)) for index in range(lines)]
    return [
        Region(
            ((x, y), (x + 380.5, y + 2), (x + 380.5, y + pitch // 2 + 2), (x, y + pitch // 2)), text
        ).to_json()
        for (x, y), text in zip(corners, texts, strict=True)
    ]


@dataclass
class Load:
    """What the simulated annotators of one test recorded."""

    regular_tasks: list[int] = field(default_factory=list)
    """The image of each task that was handed out, apart from gold tasks, which are meant to be repeated."""
    claims_ms: list[float] = field(default_factory=list)
    submits_ms: list[float] = field(default_factory=list)
    cycles: int = 0
    prefilled: int = 0
    failures: list[str] = field(default_factory=list)
    seconds: float = 0

    @property
    def cycles_per_s(self) -> float:
        return self.cycles / self.seconds

    @property
    def given_twice(self) -> int:
        return sum(count > 1 for count in Counter(self.regular_tasks).values())

    def request(self, client: Client, method: str, path: str, payload: object, times: list[float]) -> Any:
        """Send a request and add its duration to `times`. Return its JSON, or None if it failed."""
        began = time.perf_counter()
        reply = client.request(method, path, payload)
        times.append(1000 * (time.perf_counter() - began))
        if reply.status >= 400:
            self.failures.append(f"{method} {path}: {reply.status} {reply.content[:200]!r}")
            return None
        return reply.json()


def run_load(
    annotators: Sequence[Annotator],
    cycle: Callable[[Annotator, Load], bool],
    seconds: float,
    stop: Event | None = None,
) -> Load:
    """Repeat `cycle` in a thread for each annotator, until the time is up or it returns False."""
    load, began = Load(), time.perf_counter()

    def repeat(annotator: Annotator) -> None:
        while cycle(annotator, load):
            if time.perf_counter() > began + seconds or (stop and stop.is_set()):
                return

    with ThreadPoolExecutor(len(annotators)) as pool:
        list(pool.map(repeat, annotators))
    load.seconds = time.perf_counter() - began
    return load


def measure_throughput(
    annotators: Sequence[Annotator], cycle: Callable[[Annotator, Load], bool], seconds: float
) -> Load:
    """Warm the server up, and then run a load in which no request may fail."""
    run_load(annotators, cycle, seconds / 7)
    load = run_load(annotators, cycle, seconds)
    if load.failures:
        raise SystemExit(f"{len(load.failures)} requests failed. The first was {load.failures[0]}")
    if not load.cycles:
        raise SystemExit("The tasks ran out before the test began. Use a larger --scale or fewer --seconds.")
    return load


def median_ms(client: Client, path: str, repeats: int = 7) -> float:
    """Return the median duration of a GET request."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        client.get(path)
        times.append(1000 * (time.perf_counter() - began))
    return median(times)
