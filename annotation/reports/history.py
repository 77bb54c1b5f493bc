"""One image's labels, with nothing hidden, and its history, for admins."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from annotation.accounts.models import User
from annotation.images.links import photo_link
from annotation.images.models import Image
from annotation.labeling import current, differences
from annotation.labeling import selectors as labeling
from annotation.labeling.models import (
    DRAWN_KINDS,
    Annotation,
    Change,
    Ending,
    ImageScore,
    Kind,
    Lease,
    Purpose,
    Task,
    TaskState,
)
from annotation.labeling.visible import field_of
from annotation.reports import gallery
from annotation.review.models import CheckItem, Dispute, SendBack

EVENTS = (
    "added", "cover_added", "cover_removed", "suggested", "skipped", "labelled", "revised",
    "found_right", "found_wrong", "disputed", "accepted", "sent_to_review", "sent_to_rework",
)  # fmt: skip


def detail(image: Image) -> dict[str, Any]:
    """Describe an image: its gallery card, blurs, annotations, suggestion and history."""
    suggestion = labeling.suggestion_for(image)
    annotations = list(image.annotations.select_related("author", "editor", "task").order_by("pk"))
    return gallery.cards([image])[0] | {
        "project": image.project_id,
        "photo": photo_link(image),
        "covers": image.covers,
        "near_duplicates": list(image.group.images.exclude(pk=image.pk).values_list("path", flat=True)[:20]),
        "annotations": _versions(image, annotations)[::-1],
        "suggestion": suggestion
        and {
            "model_version": suggestion.model_version,
            "former_model": suggestion.former_model,
            "matches": suggestion.matches,
            "readings": suggestion.readings,
        },
        "choices": list(
            image.tasks.filter(purpose=Purpose.REGULAR)
            .exclude(state=TaskState.CANCELLED)
            .order_by("pk")
            .values("kind", "route", "reason")
        ),
        "appraisal": ImageScore.objects.filter(image=image)
        .values("model_version", "doubt", "line_doubt")
        .first(),
        "history": sorted(_events(image, annotations), key=lambda event: event["at"]),
    }


def _versions(image: Image, annotations: Sequence[Annotation]) -> list[dict[str, Any]]:
    """Describe each annotation, with how it differs from the one before it."""
    accepted = set(image.accepted_labels.values_list("annotation_id", flat=True))
    labels = (
        current.of_images(image.project_id, kind, [image.pk], hidden=True) for kind, _name in DRAWN_KINDS
    )
    in_force = {label.annotation.pk for found in labels for label in found.values()}
    by_id, last, rows = {one.pk: one for one in annotations}, dict[tuple[str, int | None], Annotation](), []
    for one in annotations:
        purpose = one.task.purpose if one.task else Purpose.REGULAR
        # A gold answer or a second opinion has a history of its own.
        line_of_work = one.kind, None if purpose == Purpose.REGULAR else one.task_id
        before = by_id[one.replaces_id] if one.replaces_id else last.get(line_of_work)
        if one.revises_id and before and before.original.pk != one.revises_id:
            before = by_id[one.revises_id]
        last[line_of_work] = one
        found = differences.between(before.labels, one.labels) if before and one.kind != Kind.CONFIRM else []
        author = one.editor if one.change else one.author
        rows.append(
            {
                "id": one.pk,
                "kind": one.kind,
                "round": one.round,
                "purpose": purpose,
                "correction": one.correction,
                "change": one.change or None,
                "author": author and author.username,
                "accepted": one.pk in accepted,
                "current": one.pk in in_force,
                "created_at": one.created_at,
                "labels": {field_of(one.kind): one.labels}
                | ({"photo_fields": one.photo_fields} if one.photo_fields else {}),
                "earlier_photo_fields": before.photo_fields
                if before and before.photo_fields != one.photo_fields
                else None,
                "differences": [{"before": _line(old), "after": _line(new)} for old, new in found],
            }
        )
    return rows


def _line(stored: dict[str, Any] | None) -> dict[str, Any] | None:
    """Return a line, or a keyword with its mask for its points."""
    if stored is None:
        return None
    points = stored.get("points") or stored.get("mask")
    return {"text": stored["text"], "illegible": stored.get("illegible", False), "points": points} | {
        name: stored[name] for name in ("fields", "sign") if name in stored
    }


def _events(image: Image, annotations: Sequence[Annotation]) -> Iterator[dict[str, Any]]:
    """Yield everything that has happened to the image, in no order."""

    def event(
        what: str,
        at: datetime | None,
        who: User | None,
        kind: str | None = None,
        note: str = "",
        task: Task | None = None,
        label: Annotation | None = None,
    ) -> dict[str, Any]:
        purpose = task.purpose if task else Purpose.REGULAR
        return {
            "what": what,
            "at": at,
            "who": who and who.username,
            "kind": kind,
            "purpose": purpose,
            "note": note,
            "annotation": label and label.pk,
        }

    yield event("added", image.created_at, image.added_by)
    marks = image.project.audit_log.filter(
        action__in=("cover_added", "cover_removed"), details__image_id=image.pk
    )
    for entry in marks.select_related("actor"):
        yield event(entry.action, entry.created_at, entry.actor)
    for created_at in image.suggestions.values_list("created_at", flat=True):
        yield event("suggested", created_at, None)
    for lease in Lease.objects.filter(task__image=image, ending=Ending.SKIPPED).select_related(
        "user", "task"
    ):
        yield event("skipped", lease.ended_at, lease.user, lease.task.kind, lease.skip_reason, lease.task)
    for label in annotations:
        if label.revises_id or label.change:
            # A revision that adds confirmed boxes keeps the label's author, who had no hand in it.
            what, who = "revised", label.author if label.correction else label.editor
        else:
            what, who = "labelled", label.author
        if label.change != Change.COPIED:
            yield event(what, label.created_at, who, label.kind, task=label.task, label=label)
    for sent in SendBack.objects.filter(annotation__image=image).select_related("by", "annotation"):
        yield event(f"sent_to_{sent.to}", sent.created_at, sent.by, sent.annotation.kind, sent.remark)
    for item in CheckItem.objects.filter(annotation__image=image).exclude(decided_at=None):
        remarks = "; ".join(fault.remark for fault in item.faults.all() if fault.remark)
        yield event(
            "found_wrong" if item.wrong else "found_right",
            item.decided_at,
            item.reviewer,
            item.annotation.kind,
            remarks,
        )
    for dispute in Dispute.objects.filter(fault__item__annotation__image=image):
        label = dispute.fault.item.annotation
        yield event("disputed", dispute.created_at, label.author, label.kind, dispute.reason)
    for accepted in image.accepted_labels.all():
        yield event("accepted", accepted.accepted_at, None, accepted.kind)
