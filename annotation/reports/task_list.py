"""A project's tasks as an admin lists them: where each stands, and who has it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from annotation.labeling.models import Kind, Lease, Task, TaskState
from annotation.projects.models import Project


def matching(project: Project, kind: str | None, state: str | None) -> QuerySet[Task]:
    """Return the tasks of the kind and state. Without a state, withdrawn tasks are left out."""
    states = [state] if state else [one for one in TaskState.values if one != TaskState.CANCELLED]
    # Naming every kind lets the queue's index find a rare state.
    found = project.tasks.filter(kind__in=[kind] if kind else Kind.values, state__in=states)
    return found.select_related("image", "reserved_for", "latest__author").defer("latest__labels")


def rows(tasks: Sequence[Task]) -> list[dict[str, Any]]:
    holders = dict(Lease.objects.filter(task__in=tasks, ended_at=None).values_list("task", "user__username"))
    return [
        {
            "id": task.pk,
            "image": task.image_id,
            "name": task.image.name,
            "kind": task.kind,
            "purpose": task.purpose,
            "state": task.state,
            "round": task.round,
            "username": holders.get(task.pk) or _person_without_lease(task),
        }
        for task in tasks
    ]


def _person_without_lease(task: Task) -> str | None:
    user = task.reserved_for if task.state == TaskState.OPEN else task.latest and task.latest.author
    return user.username if user else None
