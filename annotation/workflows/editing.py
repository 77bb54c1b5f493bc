"""Changing labels that have been submitted: in the editor, line by line, by restoring, or by sending back."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs.services import hours
from annotation.errors import Conflict
from annotation.images import services as images
from annotation.images.models import Image
from annotation.labeling import current, differences, labels, visible
from annotation.labeling.models import Annotation, Change, Content, EditSession, Kind, Purpose
from annotation.labeling.services import edits, leases
from annotation.labeling.visible import Stored
from annotation.privacy import covers
from annotation.projects import services as projects
from annotation.projects.models import Project, Role
from annotation.projects.selectors import role_of
from annotation.review.models import AnnotatorState, Destination
from annotation.review.services import pauses, sending_back
from annotation.transactions import pause_for_other_writers
from annotation.workflows import reopening
from mlcore.batching import batches
from mlcore.fields.definitions import Scope, choices_in
from mlcore.messages import InputError
from mlcore.regions import Keyword, Region

SENT_AT_ONCE = 200


@events.atomic()
def open_label(*, image: Image, kind: str, by: User) -> tuple[EditSession, current.LabelState]:
    """Open the image's current label for an admin or a reviewer."""
    pauses.refuse_paused(pauses.state_of(image.project, by))
    label = _editable_by(by, current.of_image(image, kind))
    leases.record_exposure(image.pk, by)
    return EditSession.objects.create(
        annotation=label.annotation, user=by, covers=label.annotation.image.covers
    ), label.state


def save(
    *,
    session: EditSession,
    given: Content,
    seconds_ago: Sequence[float] = (),
    overwrite: bool = False,
) -> Annotation:
    """Store what the editor made of a label. The time commits first, so it counts even after a refusal.

    What others have changed meanwhile is kept. If they changed the same lines, it takes `overwrite`.
    """
    hours.record_editing(session=session, seconds_ago=seconds_ago)
    base, by = session.annotation, session.user
    own = edits.from_editor(base, given, session.covers, complete=session.reopened)
    with events.atomic():
        if session.reopened:
            saved = reopening.amend(base, own, _working(base.image.project, by))
        else:
            saved = _save_merged(base, own, by, overwrite=overwrite)
        EditSession.objects.filter(pk=session.pk, saved=None).update(saved=saved, saved_at=timezone.now())
    covers.follow_label(base.image, saved.labels, by)
    return saved


def _save_merged(base: Annotation, own: Content, by: User, *, overwrite: bool) -> Annotation:
    label = _locked(base, by)
    theirs = label.annotation.content
    if not overwrite and differences.disagree(base.content, theirs, own):
        raise Conflict(
            "changed", _("Somebody has changed some of the same lines since you opened the label.")
        )
    return _store(label, differences.merged(base.content, theirs, own), Change.EDITED, by)


def change_line(
    *, seen: Annotation, position: int, changes: Stored, by: User, overwrite: bool = False
) -> tuple[current.CurrentLabel, int]:
    """Change one line of a label as it was `seen`, whatever became of its other lines.

    Returns the current label, and the line's position in it.
    """
    line = seen.labels[position]
    changes = _validated(seen, position, changes)
    with events.atomic():
        label = _locked(seen, by)
        stored, image = label.annotation.labels, label.annotation.image
        if line not in stored and (wanted := edits.changed_line(line, changes)) in stored:
            return label, stored.index(wanted)
        at = None if line in stored else differences.paired(seen.labels, stored).get(position)
        if at is not None and not visible.covered([stored[at]], image.covers)[0]:
            if not overwrite:
                message = _('Somebody has changed this line meanwhile. It now reads "%(text)s".')
                raise Conflict("changed", message % {"text": _in_words(stored[at], image)})
            line, position = stored[at], at
        if (changed := edits.with_line(stored, image.covers, line, changes, position)) is None:
            raise Conflict("no_label", _("Somebody has deleted or blurred this line meanwhile."))
        saved = _store(label, Content(changed[0], label.annotation.photo_fields), Change.EDITED, by)
    covers.follow_label(image, saved.labels, by)
    return replace(label, annotation=saved), changed[1]


def _in_words(line: Stored, image: Image) -> str:
    """Return a line's text, followed by the values of its fields."""
    values = image.project.field_set.named(
        visible.field_values(line.get("fields", {}), image.covers), Scope.LINE
    )
    return " · ".join(
        [line["text"], *(f"{name}: {', '.join(choices_in(value))}" for name, value in values.items())]
    )


def _validated(seen: Annotation, position: int, changes: Stored) -> Stored:
    """Return the changes to a line, or raise an InputError. Typing a text makes a line legible."""
    if seen.kind == Kind.WEAK and changes.get("illegible"):
        raise InputError(_("A keyword can't be illegible."))
    if seen.kind == Kind.WEAK:
        changes = {name: changes[name] for name in changes.keys() & {"text"}}
    elif changes.get("text"):
        changes = {"illegible": False} | changes
    read = Region.from_json if seen.kind == Kind.FULL else Keyword.from_json
    changed, field_set = edits.changed_line(seen.labels[position], changes), seen.image.project.field_set
    [valid] = labels.validate_submitted([read(changed)], seen.image, field_set, position + 1)  # type: ignore[type-var]
    values = valid.to_json().get("fields", {})
    return changes | {"fields": {name: values.get(name) for name in changes.get("fields", ())}}


def restore(*, earlier: Annotation, by: User, expected: int | None = None) -> Annotation:
    """Make an earlier annotation's lines current again, as a new revision.

    `expected` is the id of the current annotation, as the caller last saw it.
    """
    if earlier.kind == Kind.CONFIRM:
        raise InputError(_("The answers of a confirm task can't be restored. Restore the weak label."))
    if earlier.task and earlier.task.purpose != Purpose.REGULAR:
        raise InputError(_("A gold answer or a second opinion was never the label, so it can't be restored."))
    with events.atomic():
        label = _locked(earlier, by)
        if expected not in (None, label.annotation.pk) and label.annotation.content != earlier.content:
            raise Conflict("changed", _("Somebody has changed this label meanwhile. Look at it again."))
        saved = _store(label, earlier.content, Change.RESTORED, by)
    covers.follow_label(label.annotation.image, saved.labels, by)
    return saved


def _working(project: Project, by: User) -> AnnotatorState | None:
    """Lock the person, and refuse one who is paused."""
    accounts.lock(by)
    pauses.refuse_paused(state := pauses.state_of(project, by))
    return state


def _locked(any_version: Annotation, by: User) -> current.CurrentLabel:
    image = any_version.image
    _working(image.project, by)
    return _editable_by(by, current.locked(image.project, any_version.kind, [image.pk]).get(image.pk))


def _editable_by(by: User, found: current.CurrentLabel | None) -> current.CurrentLabel:
    """An edit is not reviewed, so a reviewer can't make one to their own work."""
    label = edits.editable(found)
    if (
        label.annotation.original.author_id == by.pk
        and role_of(by, label.annotation.image.project_id) != Role.ADMIN
    ):
        raise Conflict(
            "own_work", _("This label is your own work. Ask another reviewer or an admin to change it.")
        )
    return label


def _store(label: current.CurrentLabel, content: Content, change: Change, by: User) -> Annotation:
    """Store and log one edit, unless it changes nothing."""
    count = len(differences.between(label.annotation.labels, content.labels))
    if not count and content.photo_fields == label.annotation.photo_fields:
        return label.annotation
    image = label.annotation.image
    [saved] = edits.store(image.project, [edits.Edit(label, content)], change, by)
    projects.audit(image.project, by, f"label_{change}", **images.audit_details(image), count=count)
    return saved


def accepted_work(project: Project, person_id: int, kind: str) -> list[int]:
    """Return the images whose accepted label of this kind the person submitted."""
    own = Q(annotation__revises=None, annotation__author=person_id) | Q(annotation__revises__author=person_id)
    return list(project.accepted_labels.filter(own, kind=kind).values_list("image", flat=True))


def send_back(
    *, project: Project, by: User, image_ids: dict[str, set[int]], to: Destination, remark: str
) -> int:
    """Send the images' accepted labels of each kind to review or to rework, and return how many."""
    if to == Destination.REVIEW and project.working_alone:
        raise InputError(_("This project is for working alone, so it has no review."))
    pauses.refuse_paused(pauses.state_of(project, by))
    count = 0
    for kind, ids in image_ids.items():
        for batch in batches(sorted(ids), SENT_AT_ONCE):
            with pause_for_other_writers():
                count += sending_back.send(
                    project=project, by=by, kind=kind, image_ids=batch, to=to, remark=remark
                )
    if count:
        projects.audit(project, by, f"sent_to_{to}", count=count)
    return count
