"""What a person is shown with a task. Nothing here tells a task's purpose or another person's answer."""

from dataclasses import asdict
from typing import Any

from django.db.models import Count

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.images.serializers import PhotoSerializer
from annotation.labeling import selectors as labeling
from annotation.labeling import serializers, visible
from annotation.labeling.models import Annotation, Kind, Lease
from annotation.labeling.services import trials
from annotation.projects.models import Role
from annotation.review import findings
from annotation.review import selectors as review
from annotation.review.models import CheckItem


def assignment(lease: Lease) -> dict[str, Any]:
    task = lease.task
    returned = task.latest if lease.round > 1 else None
    weak = labeling.accepted(task.image, Kind.WEAK) if task.kind == Kind.FULL else None
    source, content = _starting_point(lease)
    return {
        "lease": lease.pk,
        "kind": task.kind,
        "round": lease.round,
        "expires_at": lease.expires_at,
        "photo": PhotoSerializer(task.image).data,
        "began_from": source,
        "labels": content,
        "hints": [keyword.text for keyword in visible.keywords_of(weak, task.image.covers)] if weak else [],
        "returned": serializers.shown(returned) if returned else None,
        "faults": [uncovered(asdict(one), returned) for one in review.findings_in(returned)]
        if returned
        else [],
    }


def _starting_point(lease: Lease) -> tuple[str, dict[str, Any]]:
    """A person's own edits come before the returned label, as corrected, and both before any suggestion."""
    task, covers = lease.task, lease.task.image.covers
    if draft := labeling.draft_of(lease):
        return "draft", draft.content
    if lease.round > 1 and task.latest:
        mended = findings.corrected(task.kind, task.latest.labels, review.findings_in(task.latest))
        began_from = task.latest.suggestion
        return "rework", {
            serializers.field_of(task.kind): visible.labels(task.kind, mended, covers),
            "suggestion": began_from and began_from.key,
        }
    if task.kind == Kind.FULL and (suggestion := trials.offered(task)):
        return "suggestion", {"lines": visible.prefill(suggestion, covers), "suggestion": suggestion.key}
    if task.kind == Kind.CONFIRM:
        return "suggestion", {"boxes": labeling.boxes_to_confirm(task)}
    return "nothing", {serializers.field_of(task.kind): []}


def review_item(item: CheckItem, reviewer: User) -> dict[str, Any]:
    if check := item.spot_check:
        place = check.items.aggregate(done=Count("decided_at"), total=Count("pk"))
    else:
        place = {"done": 0, "total": review.reviewable(item.project, reviewer, item.queue).count()}
    return place | {
        "id": item.pk,
        "chunk": check and check.chunk_id,
        "kind": item.annotation.kind,
        "round": check.round if check else item.annotation.round,
        "photo": PhotoSerializer(item.annotation.image).data,
        "labels": serializers.shown(item.annotation),
        "line": item.line,
        "proposals": [uncovered(one, item.annotation) for one in item.proposals],
    }


def uncovered(fault: dict[str, Any], label: Annotation) -> dict[str, Any]:
    """The fault, without a correction that would spell out what a blur covers."""
    if not (label.image.covers and fault["correction"] and "text" in fault["correction"]):
        return fault
    line = {"points": fault["points"]} if fault["line"] is None else label.labels[fault["line"]]
    corrected = {key: value for key, value in (line | fault["correction"]).items() if value is not None}
    return fault | {"correction": {}} if visible.covered([corrected], label.image.covers)[0] else fault


def may_see(user: User, role: Role, image: Image) -> bool:
    """Admins see every photo; others those they were given to label or to review."""
    return role == Role.ADMIN or (bool(image.served) and image.sightings.filter(user=user).exists())
