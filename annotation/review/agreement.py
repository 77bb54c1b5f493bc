"""Comparing two labels of one image. Texts agree if their letters and digits do, in any case or width."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from annotation.labeling import visible
from annotation.labeling.models import Content, Kind
from annotation.review import field_errors, line_errors
from annotation.review.findings import Finding, Label
from annotation.review.models import FaultKind
from mlcore.fields.definitions import NO_FIELDS, FieldSet
from mlcore.regions import Region
from mlcore.text import fold


@dataclass(frozen=True, slots=True)
class Agreement:
    units: int
    wrong: int
    differences: list[Finding]
    """The faults of the first label, if the second is right."""


def compare(
    kind: str,
    first: Content,
    second: Content,
    also_right: Collection[str] = (),
    *,
    covers: Sequence[Label] = (),
    imported: bool = False,
    field_set: FieldSet = NO_FIELDS,
    is_recent: bool = False,
) -> Agreement:
    """Compare the first label with the second.

    `also_right` are other texts in the image, which a weak label may just as well name. For full labels,
    `covers` are the image's blurs, and `imported` says that the first may have left illegible text unmarked.
    `is_recent` says that the first was made with the same fields as the second.
    """
    if kind == Kind.FULL:
        reference = line_errors.Reference.of(first.labels, covers, imported=imported)
        lines, values = (
            list(map(Region.from_json, second.labels)),
            visible.field_values(first.photo_fields, covers),
        )
        right, errors = line_errors.find(reference, lines)
        of_photo = field_errors.of_photo(
            values, visible.field_values(second.photo_fields, covers), field_set, is_recent=is_recent
        )
        faults = [
            *map(_as_fault_of_reference, errors),
            *field_errors.of_lines(reference.legible, lines, field_set, is_recent=is_recent),
            *of_photo,
        ]
        return Agreement(max(right + len(errors) + len(of_photo), 1), len(faults), faults)
    if kind == Kind.WEAK:
        differences = _keywords(first.labels, second.labels, also_right)
        return Agreement(1, int(bool(differences)), differences)
    units, differences = _answers(first.labels, second.labels)
    return Agreement(max(units, 1), len(differences), differences)


def _as_fault_of_reference(error: line_errors.LineError) -> Finding:
    """Turn an error round: what is wrong with the reference, if the other label is right."""
    if (given := error.given) is None:
        return Finding(FaultKind.EXTRA, error.line, correction={})
    correction: Label = {"illegible": True} if given.illegible else {"text": given.text}
    if error.line is None:
        described = {"fields": given.fields} if given.fields else {}
        return Finding(FaultKind.MISSED, None, given.points, correction=correction | described)
    return Finding(error.kind, error.line, correction=correction)


def _keywords(first: Sequence[Label], second: Sequence[Label], also_right: Collection[str]) -> list[Finding]:
    """Return the differences of two weak labels, or none if they share a keyword.

    People name more or fewer of a photo's signs.
    """
    named = {fold(text) for text in (*(keyword["text"] for keyword in first), *also_right)}
    if any(fold(keyword["text"]) in named for keyword in second):
        return []
    return [
        Finding(FaultKind.EXTRA, line, correction={})
        if other is None
        else Finding(FaultKind.MISSED, None, other.get("mask"), correction={"text": other["text"]})
        if line is None
        else Finding(FaultKind.TEXT, line, correction={"text": other["text"], "points": other.get("mask")})
        for line, other in zip_longest(range(len(first)), second)
    ]


def _answers(first: Sequence[Label], second: Sequence[Label]) -> tuple[int, list[Finding]]:
    pairs = enumerate(zip(first, second, strict=False))
    differing = [line for line, (box, other) in pairs if box["right"] != other["right"]]
    return len(first), [Finding(FaultKind.BOX, line, correction={}) for line in differing]
