"""Weak samples in a temporary file, so that a run's memory doesn't grow with their number."""

import os
import tempfile
from array import array
from collections.abc import Callable, Sequence
from functools import partial

import orjson

from mlcore.photos import Pixels
from mlcore.regions import Keyword
from mlcore.training.samples import Sample


class WeakSampleFile(Sequence[Sample]):
    """A sequence of weak samples on disk. Threads may read it concurrently. Close it to delete its file."""

    def __init__(self, load: Callable[[str], Pixels]) -> None:
        """`load` gives the photo of a name."""
        self._load = load
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._starts = array("q", [0])

    def add(self, name: str, keywords: Sequence[Keyword]) -> None:
        record = orjson.dumps([name, [keyword.to_json() for keyword in keywords]])
        self._file.write(record)
        self._starts.append(self._starts[-1] + len(record))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> Sample:  # type: ignore[override]
        start, end = self._starts[index], self._starts[index + 1]
        name, keywords = orjson.loads(os.pread(self._file.fileno(), end - start, start))
        return Sample(partial(self._load, name), None, tuple(map(Keyword.from_json, keywords)))

    def close(self) -> None:
        self._file.close()
