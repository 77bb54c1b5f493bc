"""Which tasks a person could be given, and in what order."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.accounts.models import User
from annotation.images import visibility
from annotation.labeling.models import Ending, ImageExposure, Lease, Purpose, Task, TaskState
from annotation.labeling.selectors import live_leases
from annotation.prepared import Prepared
from annotation.projects.models import Project


def queues_for(project_id: int, user_id: int, kind: str) -> tuple[QuerySet[Task], QuerySet[Task]]:
    """The tasks that are kept for this person, and everybody's."""
    skipped = Lease.objects.filter(
        task=OuterRef("pk"), round=OuterRef("round"), user=user_id, ending=Ending.SKIPPED
    )
    waiting = Task.objects.filter(
        visibility.visible("image"), ~Exists(skipped), project=project_id, kind=kind, state=TaskState.OPEN
    ).order_by("-priority", "pk")
    # Ordering by a column that is null throughout lets PostgreSQL read the rest in the index's order.
    shared = waiting.filter(reserved_for=None).order_by("reserved_for_id", "-priority", "pk")
    # A second opinion is blind, so it is never in the same hands as the rework of the first.
    image = OuterRef("image")
    seen = ImageExposure.objects.filter(image=image, user=user_id).exclude(task=OuterRef("pk"))
    reworking = Task.objects.filter(image=image, round__gt=1, state__in=(TaskState.OPEN, TaskState.LEASED))
    holding = Lease.objects.filter(task__image=image, user=user_id, ended_at=None)
    blind = ~Q(purpose=Purpose.SECOND_OPINION) | (~Exists(seen) & ~Exists(reworking))
    return waiting.filter(reserved_for=user_id), shared.filter(blind, Q(round=1) | ~Exists(holding))


@Prepared
def lock_next(project_id: int, user_id: int, kind: str, *, queue: int, count: int) -> QuerySet[Task]:
    """The head of one of the two queues, past the tasks that others are taking at this moment."""
    tasks = queues_for(project_id, user_id, kind)[queue].select_related("image")
    return tasks.select_for_update(skip_locked=True, no_key=True, of=("self",))[:count]


@Prepared
def _head(project_id: int, user_id: int, kind: str, *, queue: int) -> QuerySet[Task, Any]:
    """Unlike `exists`, this keeps the order, which holds the database to the queue's index."""
    return queues_for(project_id, user_id, kind)[queue].values_list("pk")[:1]


def has_work(project: Project, user: User, kind: str) -> bool:
    return (
        any(_head(project.pk, user.pk, kind, queue=queue) for queue in (1, 0))
        or live_leases(project).filter(user=user, task__kind=kind).exists()
    )


def has_failed_work(project: Project, user: User, kind: str) -> bool:
    """Whether tasks of a failed chunk are left for this person."""
    held = live_leases(project).filter(user=user, task__kind=kind, task__failures__gt=0)
    return held.exists() or queues_for(project.pk, user.pk, kind)[1].filter(failures__gt=0).exists()
