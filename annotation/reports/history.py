"""One image's labels, with nothing hidden, and its history, for admins."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from annotation.accounts.models import User
from annotation.images.links import photo_link
from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Ending, ImageScore, Lease, Purpose, Task, TaskState
from annotation.labeling.visible import field_of
from annotation.reports import gallery
from annotation.review.models import CheckItem, Dispute

EVENTS = (
    "added", "cover_added", "cover_removed", "suggested", "skipped", "labelled", "revised",
    "found_right", "found_wrong", "disputed", "accepted",
)  # fmt: skip


def detail(image: Image) -> dict[str, Any]:
    """Describe an image: its gallery card, blurs, annotations, suggestion and history."""
    accepted = set(image.accepted_labels.values_list("annotation_id", flat=True))
    suggestion = labeling.suggestion_for(image)
    return gallery.cards([image])[0] | {
        "photo": photo_link(image),
        "covers": image.covers,
        "near_duplicates": list(image.group.images.exclude(pk=image.pk).values_list("name", flat=True)[:20]),
        "annotations": [
            {
                "id": annotation.pk,
                "kind": annotation.kind,
                "round": annotation.round,
                "purpose": annotation.task.purpose if annotation.task else Purpose.REGULAR,
                "correction": annotation.correction,
                "author": annotation.author and annotation.author.username,
                "accepted": annotation.pk in accepted,
                "created_at": annotation.created_at,
                "labels": {field_of(annotation.kind): annotation.labels},
            }
            for annotation in image.annotations.select_related("author", "task").order_by("-pk")
        ],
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
        "history": sorted(_events(image), key=lambda event: event["at"]),
    }


def _events(image: Image) -> Iterator[dict[str, Any]]:
    """Yield everything that has happened to the image, in no order."""

    def event(
        what: str,
        at: datetime | None,
        who: User | None,
        kind: str | None = None,
        note: str = "",
        task: Task | None = None,
    ) -> dict[str, Any]:
        purpose = task.purpose if task else Purpose.REGULAR
        return {
            "what": what,
            "at": at,
            "who": who and who.username,
            "kind": kind,
            "purpose": purpose,
            "note": note,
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
    for label in image.annotations.select_related("author", "task"):
        if label.revises_id is None:
            yield event("labelled", label.created_at, label.author, label.kind, task=label.task)
        else:
            # A revision that adds confirmed boxes keeps the label's author, who had no hand in it.
            yield event("revised", label.created_at, label.author if label.correction else None, label.kind)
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
