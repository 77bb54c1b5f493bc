"""Deleting a project, with all its rows and files."""

import logging
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import Invitation, User
from annotation.costs import selectors as costs
from annotation.datasets.models import Entry
from annotation.errors import Conflict
from annotation.images import store
from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors as labeling
from annotation.learning import services as learning
from annotation.names.models import NameList
from annotation.projects.models import Project
from annotation.workflows import archiving
from mlcore.batching import batches
from mlcore.messages import InputError

logger = logging.getLogger(__name__)

ROWS_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Stakes:
    """What would be lost with a project."""

    photos: int
    labels: int
    releases: int
    models: int
    unpaid_cents: int
    """Earned since the last pay period was closed."""
    unpaid_seconds: float
    awaiting_review: int

    @property
    def has_unpaid_work(self) -> bool:
        return bool(self.unpaid_cents or self.unpaid_seconds or self.awaiting_review)


def stakes(project: Project) -> Stakes:
    since = costs.first_open_day(project)
    work = project.pay_lines.filter(day__gte=since).aggregate(
        earned=Sum("cents", default=0), time=Sum("milliseconds", default=0)
    )
    adjusted = project.adjustments.filter(day__gte=since).aggregate(all=Sum("cents", default=0))["all"]
    return Stakes(
        project.images.count(),
        project.accepted_labels.count(),
        project.releases.count(),
        project.model_versions.count(),
        work["earned"] + adjusted,
        work["time"] / 1000,
        labeling.unreviewed(project).exclude(latest__author=None).count(),
    )


@events.atomic()
def start(*, project: Project, by: User, name: str, despite_unpaid: bool) -> Job:
    """Archive the project for good, and return the job that deletes it."""
    if name.strip() != project.name:
        raise InputError(_("To delete the project, type its name exactly."))
    archiving.archive(project=project, by=by)
    if not (despite_unpaid or project.deleting) and stakes(project).has_unpaid_work:
        raise Conflict("unpaid", _("Some work has not been paid, and its record would be deleted too."))
    unfinished = project.jobs.filter(state__in=UNFINISHED)
    unfinished.exclude(kind=JobKind.DELETE).update(state=JobState.CANCELLED, finished_at=timezone.now())
    project.deleting = True
    project.save(update_fields=["deleting"])
    logger.warning("%s deletes the project %s (%r)", by.username, project.pk, project.name)
    return unfinished.first() or jobs.create(project=project, kind=JobKind.DELETE, by=by)


def run(attempt: Attempt) -> dict[str, Any]:
    """Delete the rows, then the files, and last the project, with this job. So it can go on after a crash."""
    project = attempt.project
    # Each of these refers only to what comes after it, or to what its own deletion takes along.
    tables: list[QuerySet[Any]] = [
        Entry.objects.filter(release__project=project),
        project.releases.all(),
        project.time_entries.all(),
        project.pieces.all(),
        Image.even_erased.filter(project=project),
        project.duplicate_groups.all(),
        project.chunks.all(),
        project.replacements.all(),
        project.model_versions.all(),
        project.uploads.all(),
        project.fonts.all(),
        NameList.objects.filter(project=project),
        Invitation.objects.filter(offer__project=project),
        project.audit_log.all(),
        project.jobs.exclude(pk=attempt.job.pk),
    ]
    total, done = sum(rows.count() for rows in tables) + 1, 0
    for rows in tables:
        for batch in batches(list(rows.values_list("pk", flat=True)), ROWS_AT_ONCE):
            with attempt.batch_transaction():
                rows.model._base_manager.filter(pk__in=batch).delete()
            attempt.progress((done := done + len(batch)) / total)
    store.delete_folder(f"projects/{project.pk}")
    learning.delete_checkpoints(project)
    with attempt.transaction():
        Project.objects.filter(pk=project.pk).delete()
    return {}
