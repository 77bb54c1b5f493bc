"""Sending accepted labels to review or to rework, with a remark."""

from collections.abc import Sequence

from annotation import events
from annotation.accounts.models import User
from annotation.labeling import current
from annotation.labeling.current import CurrentLabel, LabelState
from annotation.labeling.models import AcceptedLabel, Annotation, Change
from annotation.labeling.services import edits, outcomes
from annotation.projects.models import Project, Role
from annotation.projects.selectors import role_of
from annotation.review.models import CheckItem, Destination, Queue, SendBack
from annotation.review.services import gold


@events.atomic()
def send(
    *, project: Project, by: User, kind: str, image_ids: Sequence[int], to: Destination, remark: str
) -> int:
    """Send the images' accepted labels of this kind, and return how many were sent."""
    labels = current.locked(project, kind, image_ids).values()
    accepted = [label for label in labels if label.state == LabelState.ACCEPTED]
    sent = _to_review(project, by, accepted) if to == Destination.REVIEW else _to_rework(project, accepted)
    SendBack.objects.bulk_create(SendBack(annotation=one, to=to, by=by, remark=remark) for one in sent)
    gold.withdraw_stale_tasks(project, kind)
    return len(sent)


def _to_review(project: Project, by: User, labels: list[CurrentLabel]) -> list[Annotation]:
    """Queue the labels for a reviewer. They stay accepted until a verdict says otherwise."""
    originals = [label.annotation.original for label in labels]
    queued = CheckItem.objects.filter(annotation__in=originals, queue=Queue.REQUESTED, due=True)
    waiting = set(queued.values_list("annotation", flat=True))
    labels = [label for label in labels if label.annotation.original.pk not in waiting]
    # Faults refer to an original's lines, so a revision is first copied into one.
    revised = [edits.Edit(one, one.annotation.content) for one in labels if one.annotation.revises_id]
    sent = [one.annotation for one in labels if not one.annotation.revises_id]
    sent += edits.store(project, revised, Change.COPIED, by)
    # A reviewer who could take them would be making paid work for themselves.
    sender = None if role_of(by, project.pk) == Role.ADMIN else by
    CheckItem.objects.bulk_create(
        CheckItem(project=project, queue=Queue.REQUESTED, annotation=one, closed_to=sender) for one in sent
    )
    return sent


def _to_rework(project: Project, labels: list[CurrentLabel]) -> list[Annotation]:
    ids = [label.annotation.pk for label in labels]
    outcomes.take_back(project, AcceptedLabel.objects.filter(annotation__in=ids))
    return [label.annotation.original for label in labels]
