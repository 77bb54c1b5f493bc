"""Cheap statements that tell which of several queries would find nothing, so that those can be left out.

They decide nothing else: where one says True, the full query runs and applies the rules.
"""

from dataclasses import dataclass

from django.utils import timezone

from annotation.labeling.models import Kind, Lease, TaskState
from annotation.queries import fetch_row

_BEFORE_CLAIM = """
    SELECT
        EXISTS (SELECT 1 FROM labeling_lease
            WHERE project_id = %(project)s AND ended_at IS NULL AND user_id = %(user)s),
        EXISTS (SELECT 1 FROM labeling_lease
            WHERE project_id = %(project)s AND ended_at IS NULL AND expires_at <= %(now)s),
        (SELECT id FROM labeling_task
            WHERE project_id = %(project)s AND kind = %(kind)s AND state = %(open)s
                AND reserved_for_id = %(user)s
            ORDER BY priority DESC, id LIMIT 1)
"""
_BEFORE_ASSIGNMENT = """
    SELECT
        EXISTS (SELECT 1 FROM labeling_draft WHERE task_id = %(task)s),
        EXISTS (SELECT 1 FROM labeling_acceptedlabel WHERE image_id = %(image)s AND kind = %(weak)s)
"""


@dataclass(frozen=True, slots=True)
class BeforeClaim:
    own_leases: bool
    lapsed_leases: bool
    reserved_tasks: bool


@dataclass(frozen=True, slots=True)
class BeforeAssignment:
    drafts: bool
    weak_label: bool


def before_claim(project_id: int, user_id: int, kind: str) -> BeforeClaim:
    """Say whether the person holds leases, anybody's have lapsed, and tasks are reserved for the person."""
    # The look-up of reserved tasks is ordered, which holds the database to the queue's index.
    found = fetch_row(
        _BEFORE_CLAIM,
        project=project_id,
        user=user_id,
        kind=str(kind),
        open=TaskState.OPEN.value,
        now=timezone.now(),
    )
    return BeforeClaim(*map(bool, found))


def before_assignment(lease: Lease) -> BeforeAssignment:
    """Say whether the task has any draft, and whether its image has an accepted weak label."""
    found = fetch_row(_BEFORE_ASSIGNMENT, task=lease.task_id, image=lease.task.image_id, weak=Kind.WEAK.value)
    return BeforeAssignment(*map(bool, found))
