"""Counts over the label files of each folder, for files that are ambiguous by themselves."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from pathlib import PurePath

Tally = Counter[Hashable]


class NeedsFolderStats(Exception):
    """The file must be read again once every other file has been read."""


class FolderStats:
    def __init__(self) -> None:
        self._tallies: dict[PurePath, Tally] = defaultdict(Counter)
        self.complete = False
        """Whether every file has been counted."""

    def count(self, file: PurePath, tally: Tally) -> None:
        if not self.complete:
            self._tallies[file.parent].update(tally)

    def tally(self, file: PurePath) -> Tally:
        """Return the counts of the file's folder, or raise `NeedsFolderStats` if they are incomplete."""
        if not self.complete:
            raise NeedsFolderStats
        return self._tallies[file.parent]
