"""Weighing the names that a line may show against its free reading."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mlcore.crops import is_wide
from mlcore.names.index import NameIndex
from mlcore.names.keys import codes_of, fold_codes, key_of, text_of
from mlcore.names.lattice import Lattice, runs_of
from mlcore.names.search import FrameCosts, align, search

PER_CHARACTER = 2.5
"""The nats that each Chinese character of a name allows it to cost: a long name seldom fits by chance."""
LETTER, DIGIT = 0.4, 0.15
"""What a Latin letter and a digit count for, beside a Chinese character."""
PER_RARITY = 0.5
"""What is taken off for each nat of a name's rarity, which in a list is the logarithm of its size."""
BASE = 1.5
WHOLE_LINE = 2.0
"""Added for a name that leaves no other Chinese character in its line."""
MAX_COST = 9.0
"""No name is written that costs more, however long it is."""
OFFERED_COST, OFFERED_LEAD = 16.0, -7.0
"""The looser limits for names that a person chooses among."""
PER_UNSEEN = 1.0
"""What each character of an offered name costs that lies outside the line."""
ALIGNED = 6
"""The most names that are aligned to one line."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A known name at its place in a lattice."""

    key: str
    spellings: tuple[str, ...]
    runs: tuple[range, ...]
    """The frames of each character of the key."""
    lead: float
    """By how many nats it is preferred to the free reading."""


@dataclass(frozen=True, eq=False)
class KnownNames:
    """The names that a reader expects. Any number of threads may share them."""

    indexes: Sequence[NameIndex]
    counts: Callable[[str], bool] = bool
    """Whether a name of the indexes still counts."""

    def __bool__(self) -> bool:
        return any(self.indexes)

    def __contains__(self, name: str) -> bool:
        return name in self._spellings(key_of(name))

    def candidates(self, lattice: Lattice, sure: float) -> list[Candidate]:
        """Return the names that are preferred to the free reading, the likeliest first.

        None changes a frame that is at least as probable as `sure`.
        """
        costs, written, found = FrameCosts(lattice, sure), runs_of(lattice.path), []
        fitting = self._fitting(costs, MAX_COST, len(_letters_read(lattice, written)))
        for lead, key, spellings in self._best(fitting, -WHOLE_LINE, ALIGNED):
            runs = tuple(align(codes_of(key), costs))
            beside = [run for run in written if run.stop <= runs[0].start or run.start >= runs[-1].stop]
            bonus = WHOLE_LINE if _fills_line(key, _letters_read(lattice, beside)) else 0
            found.append(Candidate(key, spellings, runs, lead + bonus))
        return sorted((one for one in found if one.lead > 0), key=lambda one: -one.lead)

    def likeliest(self, lattice: Lattice, limit: int) -> list[tuple[str, float]]:
        """Return names for a person to choose from, with their leads. They may differ from a sure reading."""
        read = _letters_read(lattice, runs_of(lattice.path))
        found = list(self._fitting(FrameCosts(lattice), OFFERED_COST, len(read)))
        # The line may be one row of a name, or its only legible part.
        for index, total in zip(self.indexes, self._totals, strict=True):
            for entry in [*index.starting_with(read, limit), *index.containing(read, limit)] if read else ():
                unseen = PER_UNSEEN * (len(key := index.key(entry)) - len(read))
                found.append((_allowance(read, index.uses[entry], total) - unseen, key))
        best = self._best(found, OFFERED_LEAD, limit)
        return [(name, lead) for lead, _key, spellings in best for name in spellings][:limit]

    def _fitting(self, costs: FrameCosts, budget: float, length: int) -> Iterator[tuple[float, str]]:
        """Yield leads and keys. A single character is a name only in a line of that `length`."""
        for index, total in zip(self.indexes, self._totals, strict=True):
            for entry, cost in search(index, costs, budget):
                if len(key := index.key(entry)) > 1 or length == 1:
                    yield _allowance(key, index.uses[entry], total) - cost, key

    def _best(
        self, found: Iterable[tuple[float, str]], least_lead: float, limit: int
    ) -> Iterator[tuple[float, str, tuple[str, ...]]]:
        """Yield the leads, keys and spellings of the best names that count."""
        seen: set[str] = set()
        for lead, key in sorted(found, key=lambda pair: (-pair[0], pair[1])):
            if len(seen) == limit or lead <= least_lead:
                return
            if key not in seen and (spellings := self._spellings(key)):
                seen.add(key)
                yield lead, key, spellings

    def _spellings(self, key: str) -> tuple[str, ...]:
        """Return the names with this key that count, the most used first."""
        found = [(-index.uses[at], index.name(at)) for index in self.indexes for at in index.spellings(key)]
        return tuple(filter(self.counts, dict.fromkeys(name for _uses, name in sorted(found))))

    @cached_property
    def _totals(self) -> list[int]:
        return [max(int(index.uses.sum()), len(index)) for index in self.indexes]


def _allowance(key: str, uses: int, total: int) -> float:
    """Return the nats that a name may cost beside the free reading, given its share of all uses."""
    weight = sum(1 if is_wide(each) else DIGIT if each.isdigit() else LETTER for each in key)
    return BASE + PER_CHARACTER * weight - PER_RARITY * math.log(total / max(uses, 1))


def _letters_read(lattice: Lattice, runs: Sequence[range]) -> str:
    """Return the key of what the free reading has in these runs."""
    return text_of(fold_codes(lattice.path[[run.start for run in runs]])).replace("\0", "")


def _fills_line(key: str, others: str) -> bool:
    """Whether the line has no other letters, or only Latin ones, which often accompany a Chinese name."""
    return not others or (any(map(is_wide, key)) and not any(map(is_wide, others)))
