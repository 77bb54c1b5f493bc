"""Counting a label's faults and applying their corrections. Labels are in their stored form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely

from annotation.labeling.models import Content, Kind
from annotation.review import rule
from annotation.review.models import FaultKind
from mlcore.geometry import ious, to_shapely
from mlcore.metrics import MIN_IOU
from mlcore.regions import Points

Label = dict[str, Any]

UNTOUCHED_IOU = 0.98
_UNDESCRIBED: Label = {"fields": {}, "sign": None}


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    line: int | None = None
    points: Points | None = None
    remark: str = ""
    correction: Label | None = None
    """The line's right `points`, `text`, `illegible`, `fields` or `sign`. An empty one deletes an extra line,
    or turns the answer of a confirm task. None leaves the fault to rework."""

    @property
    def is_of_photo(self) -> bool:
        return self.kind == FaultKind.FIELD and self.line is None


def count(lines: int, findings: Sequence[Finding]) -> tuple[int, int]:
    """Count an image's units and the wrong ones. A line is wrong once, however many faults it has.

    Wrong fields of the photo count as one missed line does.
    """
    missed = sum(one.kind == FaultKind.MISSED for one in findings) + any(one.is_of_photo for one in findings)
    units = rule.units(lines, missed)
    return units, min(units, missed + len({finding.line for finding in findings} - {None}))


def needs_rework(findings: Sequence[Finding]) -> bool:
    """Whether a fault is left that no verdict on the label has corrected."""
    mended = {
        (one.line, one.kind)
        for one in findings
        if one.correction is not None and one.kind != FaultKind.MISSED
    }
    return any(
        one.correction is None and not {(one.line, one.kind), (one.line, FaultKind.EXTRA)} & mended
        for one in findings
    )


def corrected(kind: str, content: Content, findings: Sequence[Finding]) -> Content:
    """Apply the findings' corrections. Of two corrections to one line, the later stands."""
    values = [one.correction["fields"] for one in findings if one.is_of_photo and one.correction]
    lines = _corrected_lines(kind, content.labels, [one for one in findings if not one.is_of_photo])
    return Content(lines, values[-1] if values else content.photo_fields)


def _corrected_lines(kind: str, labels: Sequence[Label], findings: Sequence[Finding]) -> list[Label]:
    lines = dict(enumerate(labels))
    added: list[Label] = []
    for finding in findings:
        if (correction := finding.correction) is None:
            continue
        if finding.line is None:
            marked = {"points": finding.points} if finding.points else {}
            added.append(_changed(kind, {"text": ""}, marked | correction))
        elif finding.line not in lines:
            continue
        elif kind == Kind.CONFIRM:
            lines[finding.line] = labels[finding.line] | {"right": not labels[finding.line]["right"]}
        elif finding.kind == FaultKind.EXTRA:
            del lines[finding.line]
        else:
            lines[finding.line] = _changed(kind, lines[finding.line], correction)
    return [*lines.values(), *_without_duplicates(added)]


def _without_duplicates(labels: list[Label]) -> list[Label]:
    """Drop each line that a later one overlaps by more than `MIN_IOU`, and each keyword that is repeated."""
    if not all("points" in label for label in labels):
        last = {label["text"]: at for at, label in enumerate(labels)}
        return [labels[at] for at in sorted(last.values())]
    polygons = to_shapely([label["points"] for label in labels])
    tree, areas, bounds = shapely.STRtree(polygons), shapely.area(polygons), shapely.bounds(polygons)

    def is_duplicate(at: int) -> bool:
        later = (near := tree.query(polygons[at]))[near > at]
        # Bounding boxes rule out most pairs, so that few polygons need intersecting.
        sides = np.minimum(bounds[later, 2:], bounds[at, 2:]) - np.maximum(bounds[later, :2], bounds[at, :2])
        most_shared = np.minimum(sides.prod(axis=1), np.minimum(areas[later], areas[at]))
        possible = later[most_shared >= MIN_IOU * (areas[later] + areas[at] - most_shared)]
        return any(_same_line(labels[at], labels[other]) for other in possible)

    return [label for at, label in enumerate(labels) if not is_duplicate(at)]


def reversal(kind: str, earlier: Content, fault: Finding, later: Content) -> Finding | None:
    """Return the correction that undoes an overturned one in `later`, the rework of `earlier`.

    Rework opens with the corrections applied. What its author has changed since stays as they made it.
    """
    if fault.is_of_photo:
        untouched = fault.correction == {"fields": later.photo_fields}
        return Finding(fault.kind, correction={"fields": earlier.photo_fields}) if untouched else None
    return _line_reversal(kind, earlier.labels, fault, later.labels)


def _line_reversal(
    kind: str, earlier: Sequence[Label], fault: Finding, later: Sequence[Label]
) -> Finding | None:
    if kind == Kind.CONFIRM:
        at = fault.line or 0
        return fault if at < len(later) and later[at]["right"] != earlier[at]["right"] else None
    original = [] if fault.line is None else [earlier[fault.line]]
    changed = _corrected_lines(kind, original, [replace(fault, line=0 if original else None)])
    wanted = (changed or original)[0]
    places = [at for at, line in enumerate(later) if _same_line(line, wanted)]
    if not changed:
        return None if places else Finding(FaultKind.MISSED, correction=_as_correction(wanted))
    if not places:
        return None
    at = min(places, key=lambda place: later[place]["text"] != wanted["text"])
    if not original:
        return Finding(FaultKind.EXTRA, at, correction={}) if later[at]["text"] == wanted["text"] else None
    before, after, now = (_UNDESCRIBED | _as_correction(one) for one in (original[0], wanted, later[at]))
    undone = {
        field: value
        for field, value in before.items()
        if after[field] != value and _same_value(field, after[field], now[field])
    }
    return Finding(fault.kind, at, correction=undone) if undone else None


def _as_correction(label: Label) -> Label:
    """Return a label with a correction's fields, in which a keyword's mask is `points`."""
    return label if "points" in label else {"text": label["text"], "points": label.get("mask")}


def _same_value(field: str, first: Any, second: Any) -> bool:
    """Compare two values of a field, allowing for a polygon that was repaired when it was stored."""
    if field == "points" and first and second:
        return bool(ious(to_shapely([first]), to_shapely([second]))[0, 0] > UNTOUCHED_IOU)
    return bool(first == second)


def _changed(kind: str, label: Label, correction: Label) -> Label:
    if kind == Kind.FULL:
        return label | ({"illegible": False} if correction.get("text") else {}) | correction
    # Boxes that were confirmed for the keyword as it was say nothing of the new one.
    return {
        "text": correction.get("text", label["text"]),
        "mask": correction.get("points", label.get("mask")),
    }


def _same_line(first: Label, second: Label) -> bool:
    if "points" not in first or "points" not in second:
        return bool(first["text"] == second["text"])
    return bool(ious(to_shapely([first["points"]]), to_shapely([second["points"]]))[0, 0] > MIN_IOU)
