"""What a person is shown with a task. Nothing here tells a task's purpose or another person's answer."""

from typing import Any

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.images.serializers import PhotoSerializer
from annotation.labeling import labels, serializers
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Kind, Lease
from annotation.projects.models import Role
from annotation.review import selectors as review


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
        "faults": list(review.faults_in(returned).values("kind", "line", "points", "remark"))
        if returned
        else [],
    }


def _starting_point(lease: Lease) -> tuple[str, dict[str, Any]]:
    """A person's own edits come before their returned label, and both before any suggestion."""
    task = lease.task
    if draft := labeling.draft_of(lease):
        return "draft", draft.content
    if lease.round > 1 and task.latest:
        return "rework", serializers.shown(task.latest) | {"suggestion": task.latest.suggestion_id}
    if task.kind == Kind.FULL and (suggestion := labeling.suggestion_for(task.image)):
        lines = [
            line | {"status": "matched" if "score" in line else "confirmed"} for line in suggestion.matches
        ]
        lines += [line | {"status": "suggested"} for line in suggestion.readings]
        return "suggestion", {"lines": lines, "suggestion": suggestion.pk}
    if task.kind == Kind.CONFIRM:
        return "suggestion", {"boxes": labeling.boxes_to_confirm(task), "suggestion": task.suggestion_id}
    return "nothing", {serializers.field_of(task.kind): []}


def may_see(user: User, role: Role, image: Image) -> bool:
    """Admins see every photo; others those they were given, and reviewers also the sampled ones."""
    return (
        role == Role.ADMIN
        or labeling.has_held(user, image)
        or (role == Role.REVIEWER and review.is_sampled(image))
    )
