"""Running one attempt at a job."""

import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from annotation import events
from annotation.jobs import services
from annotation.jobs.kinds import HANDLERS, JobKind
from annotation.jobs.models import Job, JobState
from annotation.transactions import pause_for_other_writers
from mlcore.messages import InputError

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
REPORT_SECONDS = 0.5
GRACE_SECONDS = 10


class JobSuperseded(Exception):
    """The job was cancelled, or given to another attempt."""


class Attempt:
    """One run of a job, through which its handler reports progress and stores results."""

    def __init__(self, job: Job, watch: Callable[[float], object] | None = None) -> None:
        self.job = job
        self.project = job.project
        self._watch = watch
        self._reported_at = 0.0

    def progress(self, share: float, report: dict[str, Any] | None = None) -> None:
        """Record the share done, and the report if given. Raises `JobSuperseded` if the job was cancelled."""
        if self._watch:
            self._watch(share)
        if report is None and time.monotonic() - self._reported_at < REPORT_SECONDS:
            return
        self._reported_at = time.monotonic()
        fields = {} if report is None else {"report": report}
        if not services.owned(self.job).update(progress=share, heartbeat_at=timezone.now(), **fields):
            raise JobSuperseded

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Open a transaction, or raise `JobSuperseded` if this attempt no longer owns the job."""
        with events.atomic():
            if not services.owned(self.job).update(heartbeat_at=timezone.now()):
                raise JobSuperseded
            yield

    @contextmanager
    def batch_transaction(self) -> Iterator[None]:
        """As `transaction`, for one of many transactions in a row."""
        with pause_for_other_writers(), self.transaction():
            yield


def deliver(job_id: int) -> None:
    """Claim and run the job that a worker's message names."""
    if job := services.claim(job_id):
        (_run_isolated if HANDLERS[job.kind].isolated else run)(job)


def run(job: Job, watch: Callable[[float], object] | None = None) -> Job:
    """Run a claimed job in this process, and return its row as it ended."""
    with translation.override(job.language), _heartbeat(job):
        try:
            report = import_string(HANDLERS[job.kind].function)(Attempt(job, watch))
        except JobSuperseded:
            pass
        except KeyboardInterrupt:
            services.finish(job, JobState.CANCELLED)
            raise
        except (OperationalError, InterfaceError) as error:
            # The row stays as it is. Its heartbeat stops, and so the sweep queues it again.
            logger.error("Job %s lost the database: %s", job.pk, error)
            connection.close()
            with suppress(DatabaseError):
                services.owned(job).update(error=str(error))
            return job
        except (InputError, OSError) as error:
            services.finish(job, JobState.FAILED, error=str(error))
        except Exception as error:
            logger.exception("Job %s failed", job.pk)
            services.finish(job, JobState.FAILED, error=f"{type(error).__name__}: {error}")
        else:
            services.finish(job, JobState.DONE, progress=1, report=report)
    if (ended := Job.objects.filter(pk=job.pk).first()) is None:  # It was deleted with its project.
        job.state, ended = JobState.DONE if job.kind == JobKind.DELETE else JobState.CANCELLED, job
    fields = {"job": job.pk, "kind": job.kind, "project": job.project_id, "attempt": job.attempt}
    logger.info("job", extra={"fields": fields | {"state": ended.state, "error": ended.error}})
    return ended


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            try:
                services.owned(job).update(heartbeat_at=timezone.now())
            except DatabaseError as error:
                logger.warning("Job %s missed a heartbeat: %s", job.pk, error)
            finally:
                connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _run_isolated(job: Job) -> None:
    """Run the job in a subprocess, since a worker's threads can't fork data loaders or release a GPU."""
    command = [sys.executable, "-P", "-m", "django", "run_attempt", str(job.pk), str(job.attempt)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as child:
        while not _ends_within(child, HEARTBEAT_SECONDS):
            # It stops by itself at its next report; this is for one that is stuck between two.
            if not _is_owned(job) and not _ends_within(child, GRACE_SECONDS):
                child.kill()
    if child.returncode in (-signal.SIGTERM, -signal.SIGINT):
        services.owned(job).update(state=JobState.QUEUED, sent_at=None)
    elif child.returncode:
        with translation.override(job.language):
            error = _("The job's process ended with status %(status)d. It may have run out of memory.")
        services.finish(job, JobState.FAILED, error=error % {"status": child.returncode})


def _is_owned(job: Job) -> bool:
    """Whether this attempt still owns the job. It is assumed to while the database is down."""
    try:
        return services.owned(job).exists()
    except (OperationalError, InterfaceError):
        connection.close()
        return True


def _ends_within(child: subprocess.Popen[bytes], seconds: float) -> bool:
    try:
        child.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True
