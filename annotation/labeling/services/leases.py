"""Handing tasks out, and taking them back."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.labeling import prechecks, selectors
from annotation.labeling.models import ChunkState, Ending, ImageExposure, Kind, Lease, Task, TaskState
from annotation.labeling.queues import QueuedTask, TaskQueue, lock_next
from annotation.labeling.services import chunks, holdouts, tasks
from annotation.projects.models import Project
from annotation.queries import built_once

SLOTS: dict[str, int] = {Kind.FULL: 2, Kind.WEAK: 2, Kind.CONFIRM: 20}
"""What one person may hold: the open task and a prefetched one, or a sheet."""


def expiry(project: Project) -> datetime:
    return timezone.now() + timedelta(minutes=project.lease_minutes)


def claim(*, project: Project, user: User, kind: str, count: int, queues: Iterable[TaskQueue]) -> list[Lease]:
    """Return the person's leases, topped up to `count` from these queues, oldest first.

    Asking twice changes nothing. The caller holds the person's lock.
    """
    found = prechecks.before_claim(project.pk, user.pk, kind)
    held = _renew_or_release(project, user, kind) if found.own_leases else []
    if len(held) < count and found.lapsed_leases:
        end(selectors.lapsed_leases(project), Ending.EXPIRED)
    free_slots = [slot for slot in range(SLOTS[kind]) if slot not in {lease.slot for lease in held}]
    for queue in queues:
        wanted = min(count - len(held), len(free_slots))
        if wanted > 0 and (queue != TaskQueue.RESERVED or found.reserved_tasks):
            for queued in lock_next(queue, project, user, kind, wanted):
                held.append(_lease(project, queued, user, free_slots.pop(0)))
    return held[:count]


def _renew_or_release(project: Project, user: User, kind: str) -> list[Lease]:
    """Renew and return the person's leases of this kind, and release their others."""
    renew(project, user)
    own = _live_leases_of(project.pk, user.pk)
    held = list(own.select_related("task__image", "task__prefill_holdout").order_by("pk"))
    if any(lease.task.kind != kind for lease in held):
        end(own.exclude(task__kind=kind), Ending.RELEASED)
    return [lease for lease in held if lease.task.kind == kind]


@built_once
def _live_leases_of(project_id: int, user_id: int) -> QuerySet[Lease]:
    return Lease.objects.filter(project=project_id, user=user_id, ended_at=None)


def _lease(project: Project, queued: QueuedTask, user: User, slot: int) -> Lease:
    task = queued.task
    task.state = TaskState.LEASED
    task.save(update_fields=["state"])
    record_exposure(task.image_id, user, task)
    if queued.has_model_prefill:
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
    """Extend all the person's leases, the prefetched one too. The caller holds the person's lock."""
    _live_leases_of(project.pk, user.pk).update(expires_at=expiry(project))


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
