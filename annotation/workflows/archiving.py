"""Archiving a project, which makes it read-only and hides it from all but its admins, and undoing that."""

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.jobs import services as jobs
from annotation.jobs.kinds import WHILE_ARCHIVED, JobKind
from annotation.jobs.models import UNFINISHED, JobState
from annotation.labeling import selectors as labeling
from annotation.labeling.events import PrefillOutdated
from annotation.labeling.models import Ending
from annotation.labeling.services import leases
from annotation.projects import services as projects
from annotation.projects.models import Project

AWAITED = (JobKind.IMPORT, JobKind.TRAIN, JobKind.RELEASE, JobKind.REPLACE, JobKind.SELECT)
"""Somebody has asked for these and would lose work, so they are never cancelled unasked."""


@events.atomic()
def archive(*, project: Project, by: User) -> None:
    """Stop all work. Open tasks, drafts and labels that await review stay as they are."""
    projects.lock_all_work(project)
    project.refresh_from_db()
    if project.archived_at:
        return
    for kind in AWAITED:
        jobs.cancel_stale(project=project, kind=kind)
    unfinished = project.jobs.filter(state__in=UNFINISHED)
    if running := unfinished.filter(kind__in=AWAITED).first():
        message = _("Job %(job)d (%(kind)s) has not ended yet. Wait for it, or cancel it.")
        raise Conflict("busy", message % {"job": running.pk, "kind": running.kind})
    unfinished.exclude(kind__in=WHILE_ARCHIVED).update(state=JobState.CANCELLED, finished_at=timezone.now())
    leases.end(labeling.live_leases(project), Ending.RELEASED)
    project.archived_at = timezone.now()
    project.save(update_fields=["archived_at"])
    projects.audit(project, by, "archived")


@events.atomic()
def unarchive(*, project: Project, by: User) -> None:
    projects.lock(project)
    project.refresh_from_db()
    if project.deleting:
        raise Conflict("archived", _("This project is being deleted."))
    if project.archived_at:
        project.archived_at = None
        project.save(update_fields=["archived_at"])
        projects.audit(project, by, "unarchived")
        events.record(PrefillOutdated(project))
