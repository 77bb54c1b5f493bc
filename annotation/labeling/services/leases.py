"""Handing tasks out, and taking them back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.labeling import selectors
from annotation.labeling.models import ChunkState, Ending, ImageExposure, Kind, Lease, Task, TaskState
from annotation.labeling.queues import lock_next
from annotation.labeling.services import chunks, holdouts, tasks
from annotation.prepared import Prepared
from annotation.projects.models import Project

SLOTS: dict[str, int] = {Kind.FULL: 2, Kind.WEAK: 2, Kind.CONFIRM: 20}
"""What one person may hold: the open task and a prefetched one, or a sheet."""


def expiry(project: Project) -> datetime:
    return timezone.now() + timedelta(minutes=project.lease_minutes)


def claim(*, project: Project, user: User, kind: str, count: int = 1, queues: int = 2) -> list[Lease]:
    """The leases that the person holds, topped up to `count`, oldest first. Asking twice changes nothing.

    New ones come from so many `queues`: none, the tasks kept for this person, or also everybody's.
    The caller holds the person's lock.
    """
    mine, held = selectors.live_leases(project).filter(user=user), []
    # Mostly the person holds nothing and no lease has lapsed, and one look spares four queries.
    if holders := set(_unsettled(project.pk, user.pk, timezone.now())):
        end(mine.exclude(task__kind=kind), Ending.RELEASED)
        renew(project, user)
        held = list(mine.select_related("task__image").order_by("pk"))
    if len(held) < count and holders - {user.pk}:
        end(selectors.lapsed_leases(project), Ending.EXPIRED)
    free_slots = [slot for slot in range(SLOTS[kind]) if slot not in {lease.slot for lease in held}]
    for queue in range(queues):
        if (wanted := min(count - len(held), len(free_slots))) > 0:
            for task in lock_next(project.pk, user.pk, kind, queue=queue, count=wanted):
                held.append(_lease(project, task, user, free_slots.pop(0)))
    return held[:count]


@Prepared
def _unsettled(project_id: int, user_id: int, now: datetime) -> QuerySet[Lease, int]:
    """Who holds the leases that are this person's, or have lapsed."""
    live = Lease.objects.filter(project=project_id, ended_at=None)
    return live.filter(Q(user=user_id) | Q(expires_at__lt=now)).values_list("user", flat=True)


def _lease(project: Project, task: Task, user: User, slot: int) -> Lease:
    task.state = TaskState.LEASED
    task.save(update_fields=["state"])
    record_exposure(task.image_id, user, task)
    holdouts.randomise(project, task)
    return Lease.objects.create(
        project=project,
        task=task,
        user=user,
        round=task.round,
        slot=slot,
        started_at=timezone.now(),
        expires_at=expiry(project),
    )


def record_exposure(image_id: int, user: User, task: Task | None = None) -> None:
    ImageExposure.objects.bulk_create(
        [ImageExposure(image_id=image_id, user=user, task=task)], ignore_conflicts=True
    )


def renew(project: Project, user: User) -> None:
    """Work on one task also keeps the prefetched one. The caller holds the person's lock."""
    selectors.live_leases(project).filter(user=user).update(expires_at=expiry(project))


def end(leases: QuerySet[Lease], ending: Ending, skip_reason: str = "") -> None:
    """Put the tasks back in the queue. An expired lease that is in use just now is left to its holder."""
    live = leases.filter(ended_at=None).select_related("task").order_by("task_id")
    ended = live.select_for_update(skip_locked=ending == Ending.EXPIRED, no_key=True, of=("self", "task"))
    if ids := {lease.pk: lease.task_id for lease in ended}:
        Lease.objects.filter(pk__in=ids).update(
            ended_at=timezone.now(), ending=ending, skip_reason=skip_reason
        )
        Task.objects.filter(pk__in=ids.values()).update(state=TaskState.OPEN)


@transaction.atomic
def release(*, project: Project, user: User) -> None:
    accounts.lock(user)
    end(selectors.live_leases(project).filter(user=user), Ending.RELEASED)


def skip(*, lease: Lease, reason: str) -> None:
    """Give the task up for good. Skipped rework goes to anyone, which may complete its chunk.

    The caller holds the person's lock.
    """
    chunk = chunks.locked(lease.task.chunk_id) if lease.task.chunk_id else None
    end(Lease.objects.filter(pk=lease.pk), Ending.SKIPPED, reason)
    # A lease that had already lapsed is still a skip: the task must not come back to this person.
    lapsed = Lease.objects.filter(pk=lease.pk, ending__in=(Ending.EXPIRED, Ending.RELEASED))
    lapsed.update(ending=Ending.SKIPPED, skip_reason=reason)
    reserved = Task.objects.filter(
        pk=lease.task_id, round=lease.round, state=TaskState.OPEN, reserved_for=lease.user
    )
    if tasks.offer_to_anyone(reserved) and chunk:
        chunks.record_work(chunk)


def dismiss(project: Project, user: User) -> None:
    """Free all that somebody who has left holds or is owed, and close their chunks."""
    accounts.lock(user)
    chunks.close_all(project.chunks.filter(annotator=user))
    end(selectors.live_leases(project).filter(user=user), Ending.RELEASED)
    tasks.offer_to_anyone(project.tasks.filter(reserved_for=user, chunk=None, state=TaskState.OPEN))


def free_rework(project: Project, user: User) -> None:
    """Offer to anyone the rework that is kept for somebody who is paused."""
    chunks.close_all(project.chunks.filter(annotator=user, state=ChunkState.REWORK))
    tasks.offer_to_anyone(project.tasks.filter(reserved_for=user, chunk=None, round__gt=1))
