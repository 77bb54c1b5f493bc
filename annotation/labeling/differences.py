"""Comparing and merging versions of one label. Labels are in their stored form."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from annotation.labeling.models import Content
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


def with_fields_of(earlier: Content, given: Content) -> Content:
    """Give a label the fields and signs of an earlier one, if it has none: many formats can't hold them."""
    lines = list(given.labels)
    for name in ("fields", "sign"):
        if any(name in line for line in earlier.labels) and not any(name in line for line in lines):
            for old, new in paired(earlier.labels, lines).items():
                if name in earlier.labels[old]:
                    lines[new] = lines[new] | {name: earlier.labels[old][name]}
    return Content(lines, given.photo_fields or earlier.photo_fields)


def merged(base: Content, first: Content, second: Content) -> Content:
    """Combine two versions that were both made from `base`. Where they disagree, `second` stands."""
    return Content(
        _merged_lines(base.labels, first.labels, second.labels),
        _merged_values(first.photo_fields, base.photo_fields, second.photo_fields),
    )


def _merged_lines(base: Sequence[Stored], first: Sequence[Stored], second: Sequence[Stored]) -> list[Stored]:
    if base in (first, second):
        return list(second if first == base else first)
    second = _with_signs_apart(base, first, second)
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


def disagree(base: Content, first: Content, second: Content) -> bool:
    """Whether two versions have changed the same part of a line, or the same field, in different ways."""
    one, other = merged(base, first, second), merged(base, second, first)
    return one.photo_fields != other.photo_fields or bool(between(one.labels, other.labels))


def _with_signs_apart(
    base: Sequence[Stored], first: Sequence[Stored], second: Sequence[Stored]
) -> list[Stored]:
    """Return `second`, with other numbers for new signs that `first` has used for other lines."""

    def places(lines: Sequence[Stored], sign: int) -> set[Hashable]:
        return {_place(line) for line in lines if line.get("sign") == sign}

    old, theirs, own = ({line.get("sign", 0) for line in lines} for lines in (base, first, second))
    clashing = [
        sign for sign in sorted(own & theirs - old - {0}) if places(first, sign) != places(second, sign)
    ]
    numbers = dict(zip(clashing, count(max({0} | old | theirs | own) + 1)))
    return [
        line | {"sign": numbers[line["sign"]]} if line.get("sign") in numbers else line for line in second
    ]


def _with_changes(line: Stored, before: Stored, after: Stored) -> Stored:
    """Apply to a line what changed between two others. A text and its flag go together."""
    changed = _merged_values(line, before, after)
    if any(before.get(name) != after.get(name) for name in ("text", "illegible")):
        changed |= {name: after[name] for name in ("text", "illegible") if name in after}
    changed.pop("fields", None)
    fields = _merged_values(*(one.get("fields", {}) for one in (line, before, after)))
    return changed | {"fields": fields} if fields else changed


def _merged_values(values: Stored, before: Stored, after: Stored) -> Stored:
    """Apply to a mapping what changed between two others."""
    changed = {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}
    kept = {name: value for name, value in values.items() if name not in changed}
    return kept | {name: value for name, value in after.items() if name in changed}


def _added(after: Sequence[Stored], pairs: dict[int, int]) -> list[Stored]:
    taken = set(pairs.values())
    return [line for at, line in enumerate(after) if at not in taken]


def _place(line: Stored) -> Hashable:
    return as_points(line.get("points") or line.get("mask") or ())
