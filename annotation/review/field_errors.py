"""Where two labels of one photo differ in their fields and signs, as faults of the first."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count

from annotation.review.findings import Finding
from annotation.review.models import FaultKind
from mlcore.fields.definitions import Field, FieldSet, Scope, choices_in
from mlcore.metrics import pair_lines
from mlcore.regions import Region, Value, Values
from mlcore.text import fold


def of_lines(
    first: Mapping[int, Region], second: Sequence[Region], field_set: FieldSet, *, is_recent: bool = False
) -> list[Finding]:
    """Return at most one fault for each line whose box and text agree. `first` has its legible lines.

    Unless it `is_recent`, it may be older than a field or than grouping, so what it has nowhere isn't judged.
    """
    used = {name for line in first.values() for name in line.fields}
    fields = [field for field in field_set.in_use(Scope.LINE) if is_recent or field.id in used]
    by_signs = field_set.signs and (is_recent or any(line.sign for line in first.values()))
    if not (first and (fields or by_signs)):
        return []
    indexes = {id(line): index for index, line in first.items()}
    pairs = {
        indexes[id(pair.truth)]: pair.prediction
        for pair in pair_lines([*first.values()], sorted(second, key=lambda line: line.illegible))
        if pair.outcome == "right" and pair.prediction and not pair.prediction.illegible
    }
    faults = {}
    for at, sign in _regrouped(first, pairs) if by_signs else ():
        faults[at] = Finding(FaultKind.SIGN, at, correction={"sign": sign})
    for at, other in pairs.items():
        own = first[at].fields
        judged = [field for field in fields if field.id in own or not field.required]
        if (values := _corrected(own, other.fields, judged)) is not None:
            faults[at] = Finding(FaultKind.FIELD, at, correction={"fields": values})
    return [faults[at] for at in sorted(faults)]


def of_photo(first: Values, second: Values, field_set: FieldSet, *, is_recent: bool = False) -> list[Finding]:
    values = _corrected(
        first, second, [one for one in field_set.in_use(Scope.PHOTO) if is_recent or one.id in first]
    )
    return [] if values is None else [Finding(FaultKind.FIELD, correction={"fields": values})]


def _corrected(first: Values, second: Values, fields: Iterable[Field]) -> Values | None:
    """Return the first values with the second's where they differ, or None if they don't."""
    # Nobody can pick a retired choice.
    fields = [one for one in fields if not _has_retired(one, first.get(one.id, ""))]
    differing = {one.id for one in fields if _form(first.get(one.id), one) != _form(second.get(one.id), one)}
    kept = {name: value for name, value in first.items() if name not in differing}
    return kept | {name: second[name] for name in differing & second.keys()} if differing else None


def _has_retired(field: Field, value: Value) -> bool:
    return any(choice.retired and choice.id in choices_in(value) for choice in field.choices)


def _form(value: Value | None, field: Field) -> Value | None:
    """Texts agree as those of lines do, and "no" agrees with no answer."""
    return (fold(value) if isinstance(value, str) and not field.has_choices else value) or None


def _regrouped(first: Mapping[int, Region], pairs: Mapping[int, Region]) -> Iterator[tuple[int, int | None]]:
    """Yield few lines whose move makes the first label's signs the second's, each with its new sign."""

    def group(line: Region, at: int) -> Hashable:
        return line.sign or ("alone", at)

    groups = {at: (group(first[at], at), group(other, at)) for at, other in pairs.items()}
    became: dict[Hashable, Hashable] = {}
    # Of equal overlaps, one with a sign of the first label goes first: a lone line has no number to join.
    shared = Counter(groups.values())
    for own, other in sorted(shared, key=lambda both: (-shared[both], isinstance(both[0], tuple))):
        alone = isinstance(own, tuple) and not isinstance(other, tuple)
        if other not in became and own not in became.values() and not alone:
            became[other] = own
    sizes = Counter(other for _own, other in groups.values())
    unused = count(1 + max(line.sign or 0 for line in first.values()))
    for at, (own, other) in groups.items():
        if became.get(other) == own or (sizes[other] == 1 and isinstance(own, tuple)):
            continue
        if other not in became and sizes[other] > 1:
            became[other] = next(unused)
        yield at, sign if isinstance(sign := became.get(other), int) else None
