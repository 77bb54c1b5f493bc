"""Train and score models through the command line, each run with a site and a core of its own."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from benchmarks import results
from tests.site import Site

NAME = "benchmark"


class CorePool:
    """Hands out the cores to threads, one each."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[int] = SimpleQueue()
        for core in results.cores():
            self._idle.put(core)

    @contextmanager
    def pinned(self) -> Iterator[None]:
        """Wait for a free core, and pin this thread and the processes that it starts to it."""
        core = self._idle.get()
        try:
            if hasattr(os, "sched_setaffinity"):
                os.sched_setaffinity(0, {core})
            yield
        finally:
            self._idle.put(core)


class Project:
    """A project on a site of its own. Folders given to it hold `images/` and `labels.json`."""

    def __init__(self, home: Path, *, pretrained: bool) -> None:
        self._site = Site(home, None if pretrained else {"STREETSCRIBE_MODELS": home / "no models"})

    def add(self, folder: Path, split: str | None = None, labels: str = "labels.json") -> None:
        options = ("--split", split) if split else ()
        self._run("import", NAME, folder / "images", "--labels", folder / labels, "--no-blur", *options)

    def train(self, network: str, seed: int, *options: object) -> str:
        """Train, and return what the command printed."""
        return self._run("train", NAME, "--network", network, "--seed", seed, *options)

    def read(self, folder: Path, *options: object) -> Path:
        """Read a folder's photos, with the active model unless the options name another. Return the file."""
        self._run("read", folder / "images", "--project", NAME, "--out", "read.json", *options)
        return Path(self._site.home, "read.json")

    def score(self, folder: Path, *options: object) -> float:
        """Return the end-to-end F on a folder, read with these options."""
        return self._evaluate(folder, self.read(folder, *options))

    def score_pretrained(self, folder: Path) -> float:
        self._run("read", folder / "images", "--out", "read.json")
        return self._evaluate(folder, Path(self._site.home, "read.json"))

    def _evaluate(self, folder: Path, predictions: Path) -> float:
        files = "--truth", folder / "labels.json", "--predictions", predictions
        return float(json.loads(self._run("evaluate", *files, "--json"))["end_to_end_f"])

    def score_newest(self, folder: Path) -> float:
        """Return the newest version's end-to-end F on a folder, without known names."""
        return self.score(folder, "--model", len(list(self._site.home.rglob("model.json"))), "--no-names")

    def newest_model(self) -> Path:
        return max(Path(self._site.home).rglob("model.json"), key=os.path.getmtime).parent

    def _run(self, *arguments: object) -> str:
        done = self._site.run(*arguments, timeout=None)
        if done.returncode:
            raise SystemExit(done.stderr)
        return str(done.stdout)
