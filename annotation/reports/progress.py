"""How far a project is, and what waits for a person."""

from typing import Any

from django.db.models import Count, Q

from annotation.accounts.models import User
from annotation.costs.selectors import is_out_of_budget
from annotation.images import visibility
from annotation.images.models import Split
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Kind, Purpose, TaskState
from annotation.labeling.queues import queues_for
from annotation.projects.models import Project, Role
from annotation.projects.selectors import may_contribute
from annotation.reports import statistics
from annotation.review import selectors as review
from annotation.review.models import Queue


def waiting_for(project: Project, user: User, role: Role) -> dict[str, Any]:
    queues = []
    for kind in Kind:
        own, shared = queues_for(project.pk, user.pk, kind)
        # A count that stood still would give the next task away as gold.
        own = own.exclude(purpose=Purpose.GOLD)
        held = (
            labeling.live_leases(project)
            .filter(user=user, task__kind=kind)
            .exclude(task__purpose=Purpose.GOLD)
        )
        # The next claim takes these from their holders.
        lapsed = labeling.lapsed_leases(project).filter(
            visibility.visible("task__image"), task__kind=kind, task__reserved_for=None
        )
        returned = own.filter(round__gt=1).count() + held.filter(round__gt=1).count()
        queues.append(
            {
                "kind": kind,
                "rework": returned,
                "tasks": own.count() + shared.count() + held.count() + lapsed.exclude(user=user).count(),
            }
        )
    pause = (
        labeling.paused_members().filter(project=project, user=user).values_list("paused", flat=True).first()
    )
    return {
        "queues": queues,
        "reviews": [
            {"queue": queue, "items": review.reviewable(project, user, queue).count()}
            for queue in Queue.values
            if role.covers(Role.REVIEWER)
        ],
        "may_contribute": may_contribute(project, user),
        "out_of_budget": is_out_of_budget(project),
        "paused": bool(pause),
        "paused_for": pause or "",
    }


def stages(project: Project) -> list[dict[str, Any]]:
    """The unfinished tasks of each kind. Confirm tasks are listed once there have been any."""
    in_hand = Q(state__in=(TaskState.BLURRING, TaskState.OPEN, TaskState.LEASED))
    tasks = (
        project.tasks.filter(purpose=Purpose.REGULAR)
        .values("kind")
        .annotate(
            to_label=Count("pk", filter=in_hand & Q(round=1)),
            rework=Count("pk", filter=in_hand & Q(round__gt=1)),
            in_review=Count("pk", filter=Q(state=TaskState.SUBMITTED)),
        )
    )
    found: dict[str, dict[str, Any]] = {
        kind: {"kind": kind, "to_label": 0, "rework": 0, "in_review": 0} for kind in (Kind.FULL, Kind.WEAK)
    }
    return list((found | {row["kind"]: dict(row) for row in tasks}).values())


def progress(project: Project) -> dict[str, Any]:
    accepted = dict(project.accepted_labels.values_list("kind").annotate(Count("pk")))
    splits = dict(project.images.values_list("group__split").annotate(Count("pk")))
    return {
        "images": sum(splits.values()),
        "blurring": project.images.filter(visibility.waiting()).count(),
        "tags": statistics.tags(project),
        **labeling.images_needing_label(project, Kind.WEAK).aggregate(
            untouched=Count("pk"),
            untouched_for_weak=Count("pk", filter=~Q(group__split__in=(Split.VAL, Split.TEST))),
        ),
        "promotable": labeling.images_needing_label(project, Kind.FULL)
        .filter(accepted_labels__kind=Kind.WEAK)
        .count(),
        "confirmable": labeling.confirmable(project).count(),
        "flagged": labeling.flagged(project).count(),
        "splits": {split: splits.get(split, 0) for split in Split.values},
        "stages": [stage | {"accepted": accepted.get(stage["kind"], 0)} for stage in stages(project)],
    }
