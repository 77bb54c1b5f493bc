"""Training runs through the command line, each with a site and a core of its own."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from mlcore.formats import lsvt
from mlcore.regions import Keyword, Region
from tests.site import Site

NAME = "benchmark"


class Cores:
    def __init__(self) -> None:
        self._idle: SimpleQueue[int | None] = SimpleQueue()
        for core in os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else [None]:
            self._idle.put(core)

    @contextmanager
    def one(self) -> Iterator[None]:
        """Wait for a core. This thread, and what it starts, then keep to it."""
        core = self._idle.get()
        try:
            if core is not None:
                os.sched_setaffinity(0, {core})
            yield
        finally:
            self._idle.put(core)


class Project:
    """A folder of photos is one with `images/` and `labels.json`."""

    def __init__(self, home: Path, *, pretrained: bool) -> None:
        self._site = Site(home, None if pretrained else {"STREETSCRIBE_MODELS": home / "no models"})

    def add(self, folder: Path, split: str) -> None:
        labels = folder / "labels.json"
        self._run("import", NAME, folder / "images", "--labels", labels, "--split", split, "--no-blur")

    def train(self, network: str, steps: int, seed: int, *options: object) -> None:
        self._run("train", NAME, "--network", network, "--steps", max(steps, 2), "--seed", seed, *options)

    def score(self, folder: Path) -> float:
        """The newest version's end-to-end F."""
        newest = len(list(self._site.home.rglob("model.json")))
        self._run("read", folder / "images", "--project", NAME, "--model", newest, "--out", "read.json")
        scores = self._run(
            "evaluate", "--truth", folder / "labels.json", "--predictions", "read.json", "--json"
        )
        return float(json.loads(scores)["end_to_end_f"])

    def newest_model(self) -> Path:
        return max(Path(self._site.home).rglob("model.json"), key=os.path.getmtime).parent

    def _run(self, *arguments: object) -> str:
        done = self._site.run(*arguments, timeout=None)
        if done.returncode:
            raise SystemExit(done.stderr)
        return str(done.stdout)


def write_labels(path: Path, labels: Mapping[str, Sequence[Region | Keyword]]) -> None:
    with path.open("wb") as file, lsvt.writer(file) as add:
        for key, entries in labels.items():
            add(key, entries)
