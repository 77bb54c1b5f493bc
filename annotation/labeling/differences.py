"""Comparing and merging versions of one label. Labels are in their stored form."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from annotation.labeling.visible import Stored
from mlcore.geometry import ious, to_shapely
from mlcore.metrics import MIN_IOU
from mlcore.regions import as_points


class Difference(NamedTuple):
    """A line that was changed, added (no `before`) or deleted (no `after`)."""

    before: Stored | None
    after: Stored | None


def identity(line: Stored) -> Hashable:
    """Return a key that is equal for lines with the same place, text and flag."""
    return _place(line), line["text"], line.get("illegible", False)


def paired(before: Sequence[Stored], after: Sequence[Stored]) -> dict[int, int]:
    """Map the position of each line in `before` to that of the line that it became, unless it was deleted."""
    pairs: dict[int, int] = {}

    def unpaired() -> tuple[list[int], list[int]]:
        taken = set(pairs.values())
        return [at for at in range(len(before)) if at not in pairs], [
            at for at in range(len(after)) if at not in taken
        ]

    def pair_by(key: Callable[[Stored], Hashable]) -> None:
        old, new = unpaired()
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at in new:
            waiting[key(after[at])].append(at)
        pairs.update((at, same.popleft()) for at in old if (same := waiting[key(before[at])]))

    pair_by(identity)
    pair_by(_place)
    old, new = unpaired()
    if old and new and "points" in before[0]:
        overlaps = ious(
            to_shapely([before[at]["points"] for at in old]), to_shapely([after[at]["points"] for at in new])
        )
        for at, row in zip(old, overlaps, strict=True):
            if row[best := int(np.argmax(row))] > MIN_IOU:
                pairs[at], overlaps[:, best] = new[best], 0
    pair_by(lambda line: line["text"])
    return pairs


def between(before: Sequence[Stored], after: Sequence[Stored]) -> list[Difference]:
    pairs = paired(before, after)
    outcomes = (Difference(line, after[pairs[at]] if at in pairs else None) for at, line in enumerate(before))
    changed = [one for one in outcomes if one.before != one.after]
    return changed + [Difference(None, line) for line in _added(after, pairs)]


def merged(base: Sequence[Stored], first: Sequence[Stored], second: Sequence[Stored]) -> list[Stored]:
    """Combine two versions that were both made from `base`. Where they disagree, `second` stands."""
    if base in (first, second):
        return list(second if first == base else first)
    to_first, to_second = paired(base, first), paired(base, second)
    lines = dict(enumerate(first))
    added = _added(second, to_second)
    for at, line in enumerate(base):
        theirs = second[to_second[at]] if at in to_second else None
        if at not in to_first:
            added += [theirs] if theirs and theirs != line else []
        elif theirs is None:
            del lines[to_first[at]]
        else:
            lines[to_first[at]] = _with_changes(first[to_first[at]], line, theirs)
    own = sorted(set(range(len(first))) - set(to_first.values()))
    for doubled in paired([first[at] for at in own], added):
        del lines[own[doubled]]
    return [*lines.values(), *added]


def disagree(base: Sequence[Stored], first: Sequence[Stored], second: Sequence[Stored]) -> bool:
    """Whether two versions have changed the same part of a line in different ways."""
    return bool(between(merged(base, first, second), merged(base, second, first)))


def _with_changes(line: Stored, before: Stored, after: Stored) -> Stored:
    """Apply to a line what changed between two others. A text and its flag go together."""
    changed = {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}
    changed |= {"text", "illegible"} if changed & {"text", "illegible"} else set()
    kept = {name: value for name, value in line.items() if name not in changed}
    return kept | {name: after[name] for name in changed if name in after}


def _added(after: Sequence[Stored], pairs: dict[int, int]) -> list[Stored]:
    taken = set(pairs.values())
    return [line for at, line in enumerate(after) if at not in taken]


def _place(line: Stored) -> Hashable:
    return as_points(line.get("points") or line.get("mask") or ())
