"""A project's progress, and the work that waits for a person."""

from typing import Any

import numpy as np
from django.db.models import Aggregate, Count, Q, QuerySet

from annotation.accounts.models import User
from annotation.costs.selectors import is_out_of_budget
from annotation.images import visibility
from annotation.images.models import Image, Split
from annotation.labeling import selectors as labeling
from annotation.labeling.models import UNFINISHED, Kind, Purpose, Suggestion, TaskState
from annotation.labeling.queues import TaskQueue, tasks_in
from annotation.projects.models import Project, Role
from annotation.projects.selectors import may_contribute
from annotation.reports import statistics
from annotation.reports.aggregates import Ids, Joined, ids_in, parse_ids
from annotation.review import selectors as review
from annotation.review.models import Queue


def waiting_for(project: Project, user: User, role: Role) -> dict[str, Any]:
    """Count the tasks and reviews that a person could take, and say whether they may work."""
    queues = []
    for kind in Kind:
        own, shared = (tasks_in(queue, project, user, kind) for queue in TaskQueue)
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


def stages(project: Project, **more: Aggregate) -> list[dict[str, Any]]:
    """Count the unfinished tasks of each kind, and compute `more` aggregates of them in the same pass.

    Confirm tasks are listed once there have been any.
    """
    regular, unsubmitted = project.tasks.filter(purpose=Purpose.REGULAR), ~Q(state=TaskState.SUBMITTED)
    return [
        {"kind": kind.value}
        | regular.filter(kind=kind, state__in=UNFINISHED).aggregate(
            to_label=Count("pk", filter=unsubmitted & Q(round=1)),
            rework=Count("pk", filter=unsubmitted & Q(round__gt=1)),
            in_review=Count("pk", filter=~unsubmitted),
            **more,
        )
        for kind in Kind
        if kind != Kind.CONFIRM or regular.filter(kind=kind).exists()
    ]


def progress(project: Project) -> dict[str, Any]:
    """Count the project's images by stage and split.

    `untouched` and `promotable` count what `images_needing_label` selects, and `confirmable` and `flagged`
    what the selectors of those names do. They are worked out from arrays of ids, since those queries take
    several lookups for each image.
    """
    # Each of these reads only an index, which `project.images` can't on SQLite.
    ever_added = Image.even_erased.filter(project=project)
    images = _without(ids_in(ever_added, "pk"), ids_in(ever_added.filter(erased=True), "pk"))
    splits = _images_by_split(project, images)
    # Tasks are read first, so that one that is accepted meanwhile is not missed by both queries.
    unfinished = stages(project, images=Joined("image"))
    joined = {stage["kind"]: stage.pop("images") for stage in unfinished}
    full_tasks, weak_tasks, confirm_tasks = (parse_ids(joined.get(kind)) for kind in Kind)
    accepted, weak_labels = _accepted(project)
    weak_images = accepted[Kind.WEAK]
    needing_full = _without(images, full_tasks, accepted[Kind.FULL])

    def matched(suggestions: QuerySet[Suggestion]) -> Ids:
        """Return the images that need a full label, and whose accepted weak label has such a suggestion."""
        with_one = weak_images[np.isin(weak_labels, ids_in(suggestions, "weak_label"))]
        return with_one[np.isin(with_one, needing_full)]

    held_out = ids_in(Image.objects.filter(group__in=project.duplicate_groups.filter(held_out=True)), "pk")
    without_label = _without(needing_full, accepted[Kind.WEAK])
    untouched = _without(without_label, weak_tasks)
    return {
        "images": len(images),
        "blurring": project.images.filter(visibility.waiting()).count(),
        "tags": statistics.tags(project),
        "untouched": len(untouched),
        "untouched_for_weak": len(_without(untouched, splits[Split.VAL], splits[Split.TEST])),
        "promotable": len(needing_full) - len(without_label),
        "confirmable": len(
            _without(matched(Suggestion.objects.filter(unconfirmed__gt=0)), confirm_tasks, held_out)
        ),
        "flagged": len(matched(labeling.newest_suggestions().filter(unmatched__gt=0))),
        "splits": {split: len(splits[split]) for split in Split.values},
        "stages": [stage | {"accepted": len(accepted[stage["kind"]])} for stage in unfinished],
    }


def _accepted(project: Project) -> tuple[dict[str, Ids], Ids]:
    """Return the images with an accepted label of each kind, and the weak ones' annotations in that order."""
    labels = project.accepted_labels
    found = labels.filter(kind=Kind.WEAK).aggregate(weak=Joined("image"), annotations=Joined("annotation"))
    found |= labels.exclude(kind=Kind.WEAK).aggregate(
        full=Joined("image", filter=Q(kind=Kind.FULL)), confirm=Joined("image", filter=Q(kind=Kind.CONFIRM))
    )
    return {kind: parse_ids(found[kind]) for kind in Kind}, parse_ids(found["annotations"])


def _images_by_split(project: Project, images: Ids) -> dict[str, Ids]:
    """Return the images of each split, and under "" those with none. The largest is the remainder."""
    groups = {split: project.duplicate_groups.filter(split=split) for split in (*Split.values, "")}
    largest = max(groups, key=lambda split: groups[split][: len(images) // 2].count())
    others = {
        split: ids_in(Image.objects.filter(group__in=groups[split]), "pk")
        for split in groups
        if split != largest
    }
    return others | {largest: _without(images, *others.values())}


def _without(ids: Ids, *others: Ids) -> Ids:
    return ids[np.isin(ids, np.concatenate(others), invert=True)]
