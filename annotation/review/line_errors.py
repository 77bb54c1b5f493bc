"""The errors of a full label against a reference: legible lines by their boxes, illegible ones by cover."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from annotation.labeling import visible
from annotation.review.findings import Label
from annotation.review.models import FaultKind
from mlcore.geometry import ious, to_shapely
from mlcore.illegible import COVERED_SHARE, JUSTIFIED_SHARE, rough_cover, shares_under
from mlcore.metrics import MIN_IOU, pair_lines
from mlcore.regions import Points, Region, as_points


@dataclass(frozen=True, slots=True)
class Reference:
    """The label that is taken to be right. Its lines are keyed by their index in it."""

    legible: dict[int, Region]
    illegible: dict[int, Region]
    blurred: list[Points]
    """The blurs and the lines that they hide, where nothing is judged."""
    marks_all_illegible: bool
    """False for an imported label, since many data sets leave small print unmarked."""

    @classmethod
    def of(cls, labels: Sequence[Label], covers: Sequence[Label] = (), *, imported: bool = False) -> Self:
        lines, hidden = list(map(Region.from_json, labels)), visible.covered(labels, covers)
        shown = {index: line for index, line in enumerate(lines) if not hidden[index]}
        return cls(
            {index: line for index, line in shown.items() if not line.illegible},
            {index: line for index, line in shown.items() if line.illegible},
            [as_points(cover["points"]) for cover in covers]
            + [line.points for index, line in enumerate(lines) if hidden[index]],
            marks_all_illegible=not imported,
        )


@dataclass(frozen=True, slots=True)
class LineError:
    """A missed line has only its index in the reference, and an extra one only the given region."""

    kind: FaultKind
    line: int | None = None
    given: Region | None = None


def find(reference: Reference, given: Sequence[Region]) -> tuple[int, list[LineError]]:
    """Return how many lines are right, and the errors. Some lines count neither way."""
    indexes = {id(line): index for index, line in reference.legible.items()}
    right, errors, unpaired = 0, [], []
    for pair in pair_lines([*reference.legible.values()], sorted(given, key=lambda line: line.illegible)):
        line, found = indexes.get(id(pair.truth)), pair.prediction
        if found is None:
            errors.append(LineError(FaultKind.MISSED, line))
        elif line is None:
            unpaired.append(found)
        elif found.illegible or pair.outcome != "right":
            errors.append(LineError(FaultKind.ILLEGIBLE if found.illegible else FaultKind.TEXT, line, found))
        else:
            right += 1

    unreadable = [*_polygons(reference.illegible.values()), *reference.blurred]
    readings = [line for line in unpaired if not line.illegible]
    # Somebody may be able to read what the reference's author could not.
    for reading, share in zip(readings, shares_under(_polygons(readings), unreadable), strict=True):
        if share <= COVERED_SHARE:
            errors.append(LineError(FaultKind.EXTRA, given=reading))
    missed = [reference.legible[one.line] for one in errors if one.line is not None and one.given is None]
    earning, unjustified, oversized = _sort_regions(
        reference, [line for line in unpaired if line.illegible], unreadable, missed
    )
    errors += [LineError(FaultKind.EXTRA, given=region) for region in unjustified + oversized]

    true = _polygons(reference.illegible.values())
    noticed = _covered(true, _polygons(line for line in given if line not in oversized))
    errors += [
        LineError(FaultKind.MISSED, line)
        for line, is_noticed in zip(reference.illegible, noticed, strict=True)
        if not is_noticed
    ]
    return right + sum(_covered(true, _polygons(earning))), errors


def remaining(before: Sequence[LineError], after: Sequence[LineError]) -> int:
    """Count the errors of one label that a later one still has: on the same line, and of the same kind."""
    on_lines = {(one.kind, one.line) for one in after}
    extra_before, extra_after = (
        to_shapely([one.given.points for one in errors if one.given and one.line is None])
        for errors in (before, after)
    )
    kept_extra = (ious(extra_before, extra_after) > MIN_IOU).any(axis=1).sum()
    return int(kept_extra) + sum((one.kind, one.line) in on_lines for one in before if one.line is not None)


def _sort_regions(
    reference: Reference, regions: Sequence[Region], unreadable: Sequence[Points], missed: Sequence[Region]
) -> tuple[list[Region], list[Region], list[Region]]:
    """Return the illegible regions that earn credit, the unjustified ones, and the oversized ones.

    An oversized one is unjustified and also lies over legible text. A justified one earns nothing if it hides
    a missed legible line, or a patch over everything would outweigh the lines that it skips.
    """
    earning, unjustified, oversized = [], [], []
    for region, justified in zip(regions, rough_cover(unreadable, _polygons(regions)).justified, strict=True):
        if justified:
            if not _lies_over(region, missed):
                earning.append(region)
        elif _lies_over(region, reference.legible.values()):
            oversized.append(region)
        elif reference.marks_all_illegible:
            unjustified.append(region)
    return earning, unjustified, oversized


def _lies_over(region: Region, lines: Iterable[Region]) -> bool:
    return any(share > COVERED_SHARE for share in shares_under(_polygons(lines), [region.points]))


def _covered(true: Sequence[Points], regions: Sequence[Points]) -> list[bool]:
    """Say which true illegible lines the regions cover.

    One that holds several regions is a patch, which is marked line by line here, so it may have gaps.
    """

    def is_patch(line: Points) -> bool:
        return sum(share > COVERED_SHARE for share in shares_under(regions, [line])) > 1

    return [
        share > COVERED_SHARE or (share >= JUSTIFIED_SHARE and is_patch(line))
        for line, share in zip(true, shares_under(true, regions), strict=True)
    ]


def _polygons(lines: Iterable[Region]) -> list[Points]:
    return [line.points for line in lines]
