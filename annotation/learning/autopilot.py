"""Training again whenever enough has been accepted. A better model refreshes the pre-fill and the order."""

from functools import reduce
from operator import add

from django.db import transaction
from django.db.models import Case, F, IntegerField, Sum, When

from annotation.errors import Conflict
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, JobState
from annotation.labeling.models import Kind
from annotation.learning import selectors, services
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.directions import DIRECTIONS
from mlcore.networks.registry import NETWORKS, PRESETS

WAITING_NOTICE = "autopilot_waits"


def new_lines(project: Project) -> int:
    """Count the lines accepted since the last run started.

    A failed run counts too, or it would be started again and again.
    """
    labels = project.accepted_labels.exclude(kind=Kind.CONFIRM)
    if last := project.jobs.filter(kind=JobKind.TRAIN).only("project", "created_at").last():
        labels = labels.filter(accepted_at__gt=last.created_at)
    legible = reduce(add, map(F, DIRECTIONS))
    lines = Case(When(kind=Kind.WEAK, then=1), default=legible, output_field=IntegerField())
    return int(labels.aggregate(all=Sum(lines, default=0))["all"])


def sweep() -> None:
    for project in Project.objects.filter(autopilot=True, archived_at=None):
        train_if_due(project)


def train_if_due(project: Project) -> None:
    last = project.jobs.filter(kind=JobKind.TRAIN).last()
    if last and last.state == JobState.FAILED:
        projects.notify(project, "run_failed", f"{last.pk}-{last.attempt}", cause=last.error)
    if (last and last.state in UNFINISHED) or new_lines(project) < project.autopilot_lines:
        return
    like = selectors.active_version(project) or project.model_versions.order_by("number").last()
    try:
        with transaction.atomic():
            services.start_training(
                project=project,
                by=None,
                minutes=project.autopilot_minutes,
                network=like.network if like else NETWORKS[0],
                preset=like.preset if like and PRESETS[like.network] else None,
            )
            for code in (WAITING_NOTICE, "run_failed"):
                projects.withdraw_notice(project, code)
    except Conflict as refusal:
        if refusal.code != "training":
            projects.notify(project, WAITING_NOTICE)
