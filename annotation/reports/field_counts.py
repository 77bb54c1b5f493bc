"""How the values of a project's fields are distributed over its accepted labels."""

from collections import Counter
from typing import Any

from annotation.labeling import current
from annotation.labeling.models import Kind
from annotation.lines import field_tokens, index
from annotation.projects.models import Project
from mlcore.fields.definitions import Field, Scope


def of_project(project: Project) -> dict[str, Any]:
    field_set, states = project.field_set, current.states(project.pk, Kind.FULL)
    accepted = {pk for pk, state in states.items() if state == current.LabelState.ACCEPTED}
    unindexed = index.catch_up(project, Kind.FULL, accepted)
    rows = index.indexed(project, Kind.FULL).values_list("pk", "fields", "signs")
    own = [(joined, signs) for pk, joined, signs in rows if pk in accepted]
    lines = Counter("".join(joined for joined, _signs in own).split(index.SEPARATOR)[:-1])
    del lines[field_tokens.ILLEGIBLE]
    photos: Counter[str] = Counter()
    if of_photos := field_set.of(Scope.PHOTO):
        labels = project.accepted_labels.filter(kind=Kind.FULL)
        stored = labels.values_list("annotation", "annotation__photo_fields")
        photos.update(field_tokens.encode(values, of_photos) for pk, values in stored if pk in accepted)
    return {
        "counts": [_counts(one, lines if one.scope == Scope.LINE else photos) for one in field_set.fields],
        "lines": lines.total(),
        "photos": len(accepted),
        "signs": sum(signs for _joined, signs in own),
        "unindexed": unindexed,
    }


def _counts(field: Field, combinations: Counter[str]) -> dict[str, Any]:
    def count(value: str) -> int:
        token = field_tokens.token(field.id, value)
        return sum(times for tokens, times in combinations.items() if token in tokens)

    return {
        "id": field.id,
        "scope": field.scope,
        "values": [{"value": value, "count": count(value)} for value in field_tokens.values_of(field)],
        "empty": combinations.total() - count(field_tokens.ANY),
    }
