"""How long the project's recent tasks of a kind took, by its ledger."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Sum

from annotation.costs.models import PAPER_SECONDS
from annotation.labeling.models import Kind, Purpose, TaskState
from annotation.projects.models import Project
from mlcore.selection.ranking import Floats

RECENT = 2000
MIN_TIMED = 10
"""The timed tasks needed to trust their mean. Fewer may be an admin trying the editor out."""
ASSUMED = PAPER_SECONDS | {Kind.CONFIRM.value: 3.0}


@dataclass(frozen=True, slots=True)
class TaskTimes:
    usual: float
    """The mean seconds of a task's first round."""
    assumed: bool
    """Whether too few have been timed, so that the paper's figure stands in."""
    boxes: Floats
    seconds: Floats
    """The seconds of each task whose image has a score. `boxes` has its clear and faint box counts."""


def task_times(project: Project, kind: str) -> TaskTimes:
    done = project.tasks.filter(
        kind=kind, purpose=Purpose.REGULAR, state__in=(TaskState.SUBMITTED, TaskState.ACCEPTED)
    )
    entries = project.time_entries.filter(round=1, task__in=done.order_by("-latest").values("pk")[:RECENT])
    boxes = ("task__image__score__boxes", "task__image__score__faint")
    rows = np.array(entries.values_list("task", *boxes).annotate(Sum("milliseconds")), float).reshape(-1, 4)
    if len(rows) < MIN_TIMED:
        return TaskTimes(ASSUMED[kind], True, np.zeros((0, 2)), np.zeros(0))
    scored = rows[~np.isnan(rows[:, 1])]
    return TaskTimes(float(rows[:, 3].mean()) / 1000, False, scored[:, 1:3], scored[:, 3] / 1000)
