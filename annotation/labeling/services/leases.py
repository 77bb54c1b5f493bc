"""Renewing leases, and taking their tasks back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import sql
from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.labeling import selectors
from annotation.labeling.models import ChunkState, Ending, ImageExposure, Lease, Task, TaskState
from annotation.labeling.services import chunks, tasks
from annotation.projects.models import Project

_RENEW = f"""
    UPDATE labeling_lease SET expires_at = %(expiry)s
    WHERE project_id = %(project)s AND user_id = %(user)s AND ended_at IS NULL
    RETURNING {sql.columns(Lease)}, (SELECT kind FROM labeling_task WHERE labeling_task.id = task_id)
"""


def expiry(project: Project) -> datetime:
    return timezone.now() + timedelta(minutes=project.lease_minutes)


def record_exposure(image_id: int, reviewer: User) -> None:
    ImageExposure.objects.bulk_create(
        [ImageExposure(image_id=image_id, user=reviewer)], ignore_conflicts=True
    )


def renew(project: Project, user: User) -> dict[Lease, str]:
    """Extend all the person's leases, the prefetched one too, and return each with its task's kind.

    The caller holds the person's lock.
    """
    renewed = sql.rows(_RENEW, project=project.pk, user=user.pk, expiry=expiry(project))
    return {row.instance(Lease): row.value() for row in renewed}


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
