"""Starting the job that chooses tasks."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job
from annotation.projects import services as projects
from annotation.projects.models import Project

MAX_HOURS = 10**6


@transaction.atomic
def start_selection(*, project: Project, by: User | None, here: bool = False, **wanted: Any) -> Job:
    """Create the select job.

    `wanted` has for each kind a count, such as `full_count`, or hours and a limit: `full_hours`, `full_most`.
    """
    refuse_second_selection(project)
    return jobs.create(project=project, kind=JobKind.SELECT, by=by, here=here, **wanted)


def refuse_second_selection(project: Project) -> None:
    jobs.cancel_stale(project=project, kind=JobKind.SELECT)
    projects.lock(project)
    if project.jobs.filter(kind=JobKind.SELECT, state__in=UNFINISHED).exists():
        raise Conflict("selecting", _("Tasks are already being chosen. Wait for that job to finish."))
