"""Queueing, cancelling and recovering jobs. `runner` runs them."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.jobs.kinds import HANDLERS, WHILE_ARCHIVED, JobKind
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.projects.models import Project
from annotation.projects.selectors import archived_error

logger = logging.getLogger(__name__)

STALE_AFTER = timedelta(seconds=60)
RESEND_AFTER = timedelta(minutes=5)
MAX_LOST_ATTEMPTS = 3


def create(*, project: Project, kind: JobKind, by: User | None, here: bool = False, **parameters: Any) -> Job:
    """Create a job, sent to a worker once the transaction commits. With `here`, the caller runs it."""
    if not _may_run(project, kind):
        raise archived_error()
    job = Job(
        project=project,
        kind=kind,
        parameters=parameters,
        created_by=by,
        language=translation.get_language() or "en",
    )
    if here:
        job.state, job.attempt, job.heartbeat_at = JobState.RUNNING, 1, timezone.now()
    job.save()
    if not here:
        transaction.on_commit(partial(send, job))
    return job


def _may_run(project: Project, kind: str) -> bool:
    return kind == JobKind.DELETE if project.deleting else not project.archived_at or kind in WHILE_ARCHIVED


def ensure_queued(*, project: Project, kind: JobKind) -> None:
    """Queue a job of the kind unless one is already waiting. It suits jobs that find their own work."""
    if not _may_run(project, kind):
        return
    # The lock keeps the waiting job from starting before the caller's changes are committed.
    with transaction.atomic():
        if not project.jobs.select_for_update().filter(kind=kind, state=JobState.QUEUED).first():
            create(project=project, kind=kind, by=None)


def send(job: Job) -> None:
    try:
        current_app.send_task("annotation.jobs.tasks.run", [job.pk], queue=HANDLERS[job.kind].queue)
    except Exception as error:  # each broker fails in its own way, and the sweep tries again
        logger.warning("Job %s waits until the broker is back: %s", job.pk, error)
    else:
        Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())


def claim(job_id: int) -> Job | None:
    """Start the job's next attempt, unless a second delivery of its message already has."""
    with transaction.atomic():
        waiting = Job.objects.filter(pk=job_id, state=JobState.QUEUED)
        if waiting.update(
            state=JobState.RUNNING, attempt=F("attempt") + 1, heartbeat_at=timezone.now(), error=""
        ):
            return Job.objects.get(pk=job_id)
    return None


def owned(job: Job) -> QuerySet[Job]:
    """The job's row, if this attempt still owns it."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=JobState.RUNNING)


def finish(job: Job, state: JobState, **fields: Any) -> None:
    owned(job).update(state=state, finished_at=timezone.now(), **fields)


def cancel(job: Job) -> None:
    unfinished = Job.objects.filter(pk=job.pk, state__in=UNFINISHED)
    if not unfinished.update(state=JobState.CANCELLED, finished_at=timezone.now()):
        raise Conflict("job_ended", _("The job has already ended."))


@transaction.atomic
def retry(job: Job) -> None:
    if not _may_run(job.project, job.kind):
        raise archived_error()
    ended = Job.objects.filter(pk=job.pk, state__in=(JobState.FAILED, JobState.CANCELLED))
    if (guard := HANDLERS[job.kind].guard) and ended.exists():
        guard(job.project)
    if not ended.update(state=JobState.QUEUED, error="", lost_attempts=0, sent_at=None, finished_at=None):
        raise Conflict("job_not_failed", _("Only a failed or cancelled job can be tried again."))
    transaction.on_commit(partial(send, job))


@transaction.atomic
def retry_here(job: Job) -> Job:
    """Retry the job and claim it for the caller to run. The worker that gets its message does nothing."""
    retry(job)
    claimed = claim(job.pk)
    assert claimed
    return claimed


def cancel_stale(*, project: Project, kind: JobKind) -> None:
    """Cancel jobs of the kind whose heartbeat has stopped.

    Without a running server, no sweep recovers the job of a killed command.
    """
    _stale().filter(project=project, kind=kind).update(state=JobState.CANCELLED, finished_at=timezone.now())


def running_with_heartbeat(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state=JobState.RUNNING, heartbeat_at__gte=timezone.now() - STALE_AFTER)


def _stale() -> QuerySet[Job]:
    return Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=timezone.now() - STALE_AFTER)


def sweep() -> None:
    """Requeue jobs whose worker died, and send those whose message never left or may be lost."""
    now = timezone.now()
    with transaction.atomic():
        # A locked row is that of a job in a long transaction, and must not hold up the others' recovery.
        for job in _stale().select_for_update(skip_locked=True, no_key=True):
            if job.lost_attempts < MAX_LOST_ATTEMPTS - 1:
                owned(job).update(state=JobState.QUEUED, sent_at=None, lost_attempts=job.lost_attempts + 1)
                continue
            with translation.override(job.language):
                finish(
                    job,
                    JobState.FAILED,
                    error=job.error or _("The worker stopped each time it ran this job."),
                )
    for job in Job.objects.filter(Q(sent_at=None) | Q(sent_at__lt=now - RESEND_AFTER), state=JobState.QUEUED):
        send(job)
