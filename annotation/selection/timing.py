"""How long the project's recent tasks of a kind took, by its ledger."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from annotation.costs.models import PAPER_SECONDS
from annotation.labeling.models import Kind, Purpose, TaskState
from annotation.projects.models import Project

RECENT = 2000
MIN_TIMED = 10
"""The timed tasks needed to trust their mean. Fewer may be an admin trying the editor out."""
ASSUMED = PAPER_SECONDS | {Kind.CONFIRM.value: 3.0}


@dataclass(frozen=True, slots=True)
class TaskTime:
    usual: float
    """The mean seconds of a task's first round."""
    assumed: bool
    """Whether too few have been timed, so that the paper's figure stands in."""


def task_time(project: Project, kind: str) -> TaskTime:
    done = project.tasks.filter(
        kind=kind, purpose=Purpose.REGULAR, state__in=(TaskState.SUBMITTED, TaskState.ACCEPTED)
    )
    entries = project.time_entries.filter(round=1, task__in=done.order_by("-latest").values("pk")[:RECENT])
    timed = entries.aggregate(tasks=Count("task", distinct=True), total=Sum("milliseconds"))
    if timed["tasks"] < MIN_TIMED or not timed["total"]:
        return TaskTime(ASSUMED[kind], assumed=True)
    return TaskTime(timed["total"] / timed["tasks"] / 1000, assumed=False)
