"""Storing edits of labels. Callers get the labels from `current.locked`."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.labeling import differences, labels, visible
from annotation.labeling.current import CurrentLabel, LabelState
from annotation.labeling.events import LabelsEdited
from annotation.labeling.models import Annotation, Change, Content, Kind, Task
from annotation.labeling.services import tasks
from annotation.labeling.visible import Stored
from annotation.projects.models import Project
from mlcore.fields.definitions import is_empty
from mlcore.regions import Keyword, Region


class Edit(NamedTuple):
    label: CurrentLabel
    content: Content


def store(project: Project, edits: Sequence[Edit], change: Change, by: User | None) -> list[Annotation]:
    """Make the edits current, as new annotations, and return those.

    A spot-check judges the annotator's own work. So the edit of a label in review waits in its task, and
    takes the label's place when that is accepted.
    """
    new = Annotation.objects.bulk_create(
        label.annotation.successor(content, change, by) for label, content in edits
    )
    for edit, annotation in zip(edits, new, strict=True):
        annotation.image = edit.label.annotation.image
    made = [(edit.label, annotation) for edit, annotation in zip(edits, new, strict=True)]
    waiting = [Task(pk=label.task_id, edit=annotation) for label, annotation in made if label.task_id]
    Task.objects.bulk_update(waiting, ["edit"])
    accepted = [(label, annotation) for label, annotation in made if label.state == LabelState.ACCEPTED]
    for checked in {label.checked for label, _annotation in accepted}:
        tasks.accept(project, [one for label, one in accepted if label.checked == checked], checked=checked)
    if accepted:
        events.record(
            LabelsEdited(project, tuple((label.annotation.original, one) for label, one in accepted))
        )
    return new


def editable(label: CurrentLabel | None) -> CurrentLabel:
    """Return the label, or raise a Conflict that says why it can't be edited."""
    if label is None:
        raise Conflict("no_label", _("This photo has no such label to edit."))
    if label.state == LabelState.REWORK:
        raise Conflict("in_rework", _("This label is in rework. It can be edited once it is submitted."))
    return label


def with_line(
    stored: Sequence[Stored], covers: Sequence[Stored], line: Stored, changes: Stored, position: int
) -> tuple[list[Stored], int] | None:
    """Return the labels with one line changed, and that line's position, which was `position` when seen.

    None if they have no such line any more, or a blur has come to cover it.
    """
    if line not in stored or visible.covered([line], covers)[0]:
        return None
    at = position if position < len(stored) and stored[position] == line else stored.index(line)
    return [*stored[:at], changed_line(line, changes), *stored[at + 1 :]], at


def changed_line(line: Stored, changes: Stored) -> Stored:
    """Return the line with these changes, in which `fields` holds only the values that change."""
    fields = line.get("fields", {}) | changes.get("fields", {})
    changed = (
        line | changes | {"fields": {name: value for name, value in fields.items() if not is_empty(value)}}
    )
    if changed["text"] != line["text"] and "boxes" not in changes:
        changed.pop("boxes", None)
    return {name: value for name, value in changed.items() if value or name not in ("fields", "sign")}


def from_editor(
    base: Annotation, given: Content, covers: Sequence[Stored], *, complete: bool = False
) -> Content:
    """Validate what an editor made of an annotation, and put back what it was not shown.

    `covers` are the blurs that it was shown with. Only the lines that were changed are held to the rules,
    since imported ones may lack a text, and older ones a required field.
    """

    def key(line: Stored) -> Hashable:
        return differences.identity(line), line.get("sign"), str(sorted(line.get("fields", {}).items()))

    image, field_set = base.image, base.image.project.field_set
    unchanged = {
        key(shown): line
        for blurs in (image.covers, covers)
        for shown, line in zip(visible.labels(base.kind, base.labels, blurs), base.labels, strict=True)
    }
    read = Region.from_json if base.kind == Kind.FULL else _without_boxes
    edited = [
        unchanged.get(key(line))
        or labels.validate_submitted([read(line)], image, field_set, number, complete=complete)[0].to_json()  # type: ignore[type-var]
        for number, line in enumerate(given.labels, start=1)
    ]
    if base.kind == Kind.FULL:
        values = visible.withheld_values(base.photo_fields, covers) | given.photo_fields
        return Content(edited, labels.validate_photo_fields(values, field_set, complete=complete))
    hidden = (base.labels[at] for at in visible.withheld_positions(base.labels, covers))
    return Content(edited + [keyword for keyword in hidden if keyword not in edited], {})


def _without_boxes(keyword: Stored) -> Keyword:
    """Boxes that were confirmed for a keyword as it was say nothing of the new one."""
    return Keyword.from_json({name: value for name, value in keyword.items() if name != "boxes"})
