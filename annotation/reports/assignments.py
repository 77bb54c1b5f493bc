"""What a person is shown with a task. Nothing here tells a task's purpose or another person's answer."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from annotation import sql
from annotation.accounts.models import User
from annotation.images import visibility
from annotation.images.links import photo_link
from annotation.images.models import Image
from annotation.labeling import differences, visible
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Annotation, EditSession, Kind, Lease, PrefillHoldout, Suggestion, Task
from annotation.labeling.services import holdouts
from annotation.projects.models import Role
from annotation.review import findings
from annotation.review import selectors as review
from annotation.review.models import CheckItem, Destination, FaultKind, Queue
from mlcore.fields.definitions import Scope

UNDO_WHILE_EDITING = timedelta(hours=1)

_LEASED_TASKS = f"""
    SELECT {sql.columns(Task, Image, Suggestion, PrefillHoldout)},
        EXISTS (SELECT 1 FROM labeling_draft WHERE task_id = labeling_task.id),
        EXISTS (SELECT 1 FROM labeling_acceptedlabel WHERE image_id = images_image.id AND kind = 'weak'),
        EXISTS (SELECT 1 FROM guidance_question WHERE task_id = labeling_task.id AND answer <> '')
    FROM labeling_task
        JOIN images_image ON images_image.id = labeling_task.image_id
        LEFT JOIN labeling_suggestion ON labeling_suggestion.id = ({labeling.preferred_suggestion_sql("id")})
        LEFT JOIN labeling_trial ON labeling_trial.task_id = labeling_task.id
"""


def for_leases(leases: Sequence[Lease]) -> list[dict[str, Any]]:
    """Return the leased tasks as their editor receives them."""
    if not leases:
        return []
    ids = {f"task{number}": lease.task_id for number, lease in enumerate(leases)}
    places = ", ".join(f"%({name})s" for name in ids)
    by_task, shown = {lease.task_id: lease for lease in leases}, {}
    for row in sql.rows(f"{_LEASED_TASKS} WHERE labeling_task.id IN ({places})", **ids):
        task = row.instance(Task)
        lease = by_task[task.pk]
        lease.task, task.image = task, row.instance(Image)
        suggestion, holdout = row.optional(Suggestion), row.optional(PrefillHoldout)
        offered = None if suggestion and holdouts.is_withheld(suggestion, holdout) else suggestion
        shown[lease] = _assignment(lease, offered, has_drafts=row.value(), has_weak=row.value())
        if row.value():
            answered = task.questions.exclude(answer="").order_by("pk")
            shown[lease]["answers"] = list(answered.values("text", "points", "answer"))
    return [shown[lease] for lease in leases]


def _assignment(
    lease: Lease, suggestion: Suggestion | None, *, has_drafts: bool, has_weak: bool
) -> dict[str, Any]:
    task = lease.task
    returned = task.latest if lease.round > 1 else None
    weak = labeling.accepted(task.image, Kind.WEAK) if task.kind == Kind.FULL and has_weak else None
    draft = next(iter(labeling.drafts_of(lease)), None) if has_drafts else None
    source, content = ("draft", draft.content) if draft else _starting_point(lease, suggestion)
    return {
        "lease": lease.pk,
        "kind": task.kind,
        "round": lease.round,
        "expires_at": lease.expires_at,
        "photo": photo_link(task.image),
        "began_from": source,
        "labels": content,
        "draft": draft and {"revision": draft.revision, "writer": draft.writer},
        "hints": [keyword.text for keyword in visible.keywords_of(weak, task.image.covers)] if weak else [],
        "returned": visible.shown(returned) if returned else None,
        "faults": _faults_in(returned),
        "sent_back": _send_back(returned, Destination.REWORK),
    }


def _send_back(label: Annotation | None, to: Destination) -> dict[str, Any] | None:
    sent = label and review.last_send_back(label, to)
    return {"by": sent.by.username, "remark": sent.remark} if sent else None


def _faults_in(label: Annotation | None) -> list[dict[str, Any]]:
    return [uncovered(asdict(one), label) for one in review.findings_in(label)] if label else []


def _starting_point(lease: Lease, suggestion: Suggestion | None) -> tuple[str, dict[str, Any]]:
    """Return what a task with no draft opens with: the returned label as corrected, or a suggestion."""
    task, covers = lease.task, lease.task.image.covers
    if lease.round > 1 and task.latest:
        mended = findings.corrected(task.kind, task.latest.content, review.corrections_for(task.latest))
        if task.edit:
            mended = differences.merged(task.latest.content, task.edit.content, mended)
        began_from = task.latest.suggestion
        return "rework", visible.as_sent(task.kind, mended, covers) | {
            "suggestion": began_from and began_from.key
        }
    if task.kind == Kind.FULL and suggestion:
        return "suggestion", {"lines": visible.prefill(suggestion, covers), "suggestion": suggestion.key}
    if task.kind == Kind.CONFIRM:
        return "suggestion", {"boxes": labeling.boxes_to_confirm(task)}
    return "nothing", {visible.field_of(task.kind): []}


def review_item(item: CheckItem, reviewer: User) -> dict[str, Any]:
    if check := item.spot_check:
        place = check.items.aggregate(done=Count("decided_at"), total=Count("pk"))
    else:
        place = {"done": 0, "total": review.reviewable(item.project, reviewer, item.queue).count()}
    earlier = review.earlier_rounds(item.annotation).last()
    asks_of_photo = item.annotation.kind == Kind.FULL and item.project.field_set.in_use(Scope.PHOTO)
    return place | {
        "id": item.pk,
        "chunk": check and check.chunk_id,
        "kind": item.annotation.kind,
        "round": check.round if check else item.annotation.round,
        "photo": photo_link(item.annotation.image),
        "labels": ({"photo_fields": {}} if asks_of_photo else {}) | visible.shown(item.annotation),
        "line": item.line,
        "proposals": [uncovered(one, item.annotation) for one in item.proposals],
        "earlier_labels": visible.shown(earlier) if earlier else None,
        "earlier_faults": _faults_in(earlier),
        "sent_back": _send_back(item.annotation, Destination.REVIEW)
        if item.queue == Queue.REQUESTED
        else _send_back(earlier, Destination.REWORK),
    }


def edit_session(session: EditSession) -> dict[str, Any]:
    """Return a label as the editor opens it."""
    label = session.annotation
    shown = visible.as_sent(label.kind, label.content, session.covers)
    if label.kind == Kind.WEAK:
        shown["keywords"] = [keyword for keyword in shown["keywords"] if keyword["text"]]
    return {
        "id": session.pk,
        "annotation": label.pk,
        "kind": label.kind,
        "photo": photo_link(label.image),
        "labels": shown,
    }


def uncovered(fault: dict[str, Any], label: Annotation) -> dict[str, Any]:
    """Return the fault, without a correction that would spell out what a blur covers."""
    if values := (fault["correction"] or {}).get("fields"):
        fault = fault | {
            "correction": fault["correction"] | {"fields": visible.field_values(values, label.image.covers)}
        }
    is_of_photo = fault["kind"] == FaultKind.FIELD and fault["line"] is None
    if is_of_photo or not (label.image.covers and {"text", "fields"} & set(fault["correction"] or ())):
        return fault
    line = {"points": fault["points"]} if fault["line"] is None else label.labels[fault["line"]]
    corrected = {key: value for key, value in (line | fault["correction"]).items() if value is not None}
    return fault | {"correction": {}} if visible.covered([corrected], label.image.covers)[0] else fault


def may_see(user: User, role: Role, image: Image) -> bool:
    """Whether the person may see the photo: admins all, others examples and what they were given."""
    given = Image.objects.filter(labeling.shown_to(user, image.pk) | Q(examples__isnull=False), pk=image.pk)
    return role == Role.ADMIN or (visibility.is_visible(image) and given.exists())


def undoable_covers(user: User, image: Image) -> list[dict[str, Any]]:
    """Return a person's own blurs that no admin has kept, while they label, review or edit the photo."""
    own = [cover for cover in image.covers if cover["by"] == user.username and not cover.get("kept")]
    labelling = Lease.objects.filter(task__image=image, user=user, ended_at=None)
    reviewing = CheckItem.objects.filter(annotation__image=image, reviewer=user, due=True)
    editing = EditSession.objects.filter(
        annotation__image=image, user=user, saved=None, started_at__gt=timezone.now() - UNDO_WHILE_EDITING
    )
    return own if own and (labelling.exists() or reviewing.exists() or editing.exists()) else []
