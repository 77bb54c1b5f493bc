"""What a person is shown with a task. Nothing here tells a task's purpose or another person's answer."""

from typing import Any

from django.db.models import Count

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.images.serializers import PhotoSerializer
from annotation.labeling import labels, serializers
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Kind, Lease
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
        "hints": [keyword.text for keyword in labels.keywords_of(weak)] if weak else [],
        "returned": serializers.shown(returned) if returned else None,
        "faults": review.findings_in(returned) if returned else [],
    }


def _starting_point(lease: Lease) -> tuple[str, dict[str, Any]]:
    """A person's own edits come before the returned label, as corrected, and both before any suggestion."""
    task = lease.task
    if draft := labeling.draft_of(lease):
        return "draft", draft.content
    if lease.round > 1 and task.latest:
        mended = findings.corrected(task.kind, task.latest.labels, review.findings_in(task.latest))
        began_from = task.latest.suggestion
        return "rework", {
            serializers.field_of(task.kind): mended,
            "suggestion": began_from and began_from.key,
        }
    if task.kind == Kind.FULL and (suggestion := labeling.suggestion_for(task.image)):
        lines = [
            line | {"status": "matched" if "score" in line else "confirmed"} for line in suggestion.matches
        ]
        lines += [line | {"status": "suggested"} for line in suggestion.readings]
        return "suggestion", {"lines": lines, "suggestion": suggestion.key}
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
        "proposals": item.proposals,
    }


def may_see(user: User, role: Role, image: Image) -> bool:
    """Admins see every photo; others those they were given to label or to review."""
    return role == Role.ADMIN or image.sightings.filter(user=user).exists()
