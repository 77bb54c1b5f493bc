"""Which tasks a person could be given, and in what order."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.accounts.models import User
from annotation.images import visibility
from annotation.labeling.models import Ending, ImageExposure, Lease, Purpose, Task, TaskState
from annotation.labeling.selectors import PREFERRED_SUGGESTIONS, live_leases
from annotation.projects.models import Project
from annotation.queries import built_once


class TaskQueue(Enum):
    """In the order in which they are served."""

    RESERVED = "reserved"
    """The tasks that are kept for one person: their rework and gold tasks."""
    SHARED = "shared"


@dataclass(frozen=True, slots=True)
class QueuedTask:
    task: Task
    has_model_prefill: bool


def queues_for(project_id: int, user_id: int, kind: str) -> tuple[QuerySet[Task], QuerySet[Task]]:
    """Return the tasks that are reserved for this person, and the shared ones that they may take."""
    reserved, shared = (_tasks_in(queue, project_id, user_id, kind) for queue in TaskQueue)
    return reserved, shared


def lock_next(queue: TaskQueue, project: Project, user: User, kind: str, count: int) -> list[QueuedTask]:
    """Lock the head of the queue, passing over the tasks that others are taking at this moment."""
    head = _lockable_tasks_in(queue, project.pk, user.pk, kind)[:count]
    return [QueuedTask(task, task.prefill_version is not None) for task in head]


def has_work(project: Project, user: User, kind: str) -> bool:
    """Whether the person holds a task of this kind, or could take one."""
    # Unlike `exists`, a slice keeps the order, which holds the database to the queue's index.
    heads = (_tasks_in(queue, project.pk, user.pk, kind).values("pk")[:1] for queue in reversed(TaskQueue))
    return any(heads) or live_leases(project).filter(user=user, task__kind=kind).exists()


def has_failed_work(project: Project, user: User, kind: str) -> bool:
    """Whether tasks of a failed chunk are left for this person."""
    held = live_leases(project).filter(user=user, task__kind=kind, task__failures__gt=0)
    shared = _tasks_in(TaskQueue.SHARED, project.pk, user.pk, kind)
    return held.exists() or shared.filter(failures__gt=0).exists()


@built_once
def _lockable_tasks_in(queue: TaskQueue, project_id: int, user_id: int, kind: str) -> QuerySet[Any]:
    prefill = PREFERRED_SUGGESTIONS.filter(image=OuterRef("image")).values("model_version")[:1]
    tasks = _tasks_in(queue, project_id, user_id, kind).select_related("image__group", "prefill_holdout")
    return tasks.annotate(prefill_version=prefill).select_for_update(
        skip_locked=True, no_key=True, of=("self",)
    )


@built_once
def _tasks_in(queue: TaskQueue, project_id: int, user_id: int, kind: str) -> QuerySet[Task]:
    skipped = Lease.objects.filter(
        task=OuterRef("pk"), round=OuterRef("round"), user=user_id, ending=Ending.SKIPPED
    )
    waiting = Task.objects.filter(
        visibility.visible("image"), ~Exists(skipped), project=project_id, kind=kind, state=TaskState.OPEN
    )
    if queue == TaskQueue.RESERVED:
        return waiting.filter(reserved_for=user_id).order_by("-priority", "pk")
    # Ordering by a column that is null throughout lets PostgreSQL read the rest in the index's order.
    shared = waiting.filter(reserved_for=None).order_by("reserved_for_id", "-priority", "pk")
    # A second opinion is blind, so it is never in the same hands as the rework of the first.
    image = OuterRef("image")
    seen = ImageExposure.objects.filter(image=image, user=user_id).exclude(task=OuterRef("pk"))
    reworking = Task.objects.filter(image=image, round__gt=1, state__in=(TaskState.OPEN, TaskState.LEASED))
    holding = Lease.objects.filter(task__image=image, user=user_id, ended_at=None)
    blind = ~Q(purpose=Purpose.SECOND_OPINION) | (~Exists(seen) & ~Exists(reworking))
    return shared.filter(blind, Q(round=1) | ~Exists(holding))
