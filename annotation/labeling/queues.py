"""Which tasks a person could be given, and in what order."""

from enum import Enum

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from annotation import sql
from annotation.accounts.models import User
from annotation.images import visibility
from annotation.labeling.models import Task, TaskState
from annotation.labeling.selectors import live_leases
from annotation.projects.models import Project


class TaskQueue(Enum):
    """In the order in which they are served."""

    RESERVED = "reserved"
    """The tasks that are kept for one person: their rework and gold tasks."""
    SHARED = "shared"


_NOT_SKIPPED = """
    NOT EXISTS (SELECT 1 FROM labeling_lease skip
        WHERE skip.task_id = labeling_task.id AND skip.round = labeling_task.round
            AND skip.user_id = %(user)s AND skip.ending = 'skipped')
"""
_LEASE_ON_SAME_IMAGE = """
    SELECT 1 FROM labeling_task other JOIN labeling_lease own ON own.task_id = other.id
    WHERE other.image_id = labeling_task.image_id AND other.id <> labeling_task.id AND own.user_id = %(user)s
"""
# A second opinion is blind: its author has not seen the image, and never holds the rework of the first.
_KEEPS_OPINIONS_BLIND = f"""
    (labeling_task.purpose <> 'second_opinion' OR NOT (
        EXISTS ({_LEASE_ON_SAME_IMAGE})
        OR EXISTS (SELECT 1 FROM labeling_sighting reviewed
            WHERE reviewed.image_id = labeling_task.image_id AND reviewed.user_id = %(user)s)
        OR EXISTS (SELECT 1 FROM labeling_task rework
            WHERE rework.image_id = labeling_task.image_id
                AND rework.round > 1 AND rework.state IN ('open', 'leased'))))
    AND (labeling_task.round = 1 OR NOT EXISTS ({_LEASE_ON_SAME_IMAGE} AND own.ended_at IS NULL))
"""
_MAY_TAKE = {
    TaskQueue.RESERVED: f"labeling_task.reserved_for_id = %(user)s AND {_NOT_SKIPPED}",
    TaskQueue.SHARED: f"labeling_task.reserved_for_id IS NULL AND {_NOT_SKIPPED} AND {_KEEPS_OPINIONS_BLIND}",
}


def first_in(queue: TaskQueue) -> str:
    """Return the SQL that selects the id of a queue's first task, for a `project`, `user` and `kind`."""
    # Ordering by `reserved_for_id`, which is the same throughout, lets PostgreSQL read the index in order.
    return f"""
        SELECT labeling_task.id
        FROM labeling_task JOIN images_image ON images_image.id = labeling_task.image_id
        WHERE labeling_task.project_id = %(project)s AND labeling_task.kind = %(kind)s
            AND labeling_task.state = 'open' AND {visibility.VISIBLE_SQL} AND {_MAY_TAKE[queue]}
        ORDER BY labeling_task.reserved_for_id, labeling_task.priority DESC, labeling_task.id
        LIMIT 1
    """


def tasks_in(queue: TaskQueue, project: Project, user: User, kind: str) -> QuerySet[Task]:
    """Return all that the person may take from a queue. It can't serve as a subquery."""
    may_take = RawSQL(_MAY_TAKE[queue] % {"user": int(user.pk)}, (), BooleanField())
    return project.tasks.filter(visibility.visible("image"), may_take, kind=kind, state=TaskState.OPEN)


def has_work(project: Project, user: User, kind: str) -> bool:
    """Whether the person holds a task of this kind, or could take one."""
    heads = (
        sql.first(first_in(queue), project=project.pk, user=user.pk, kind=kind)
        for queue in reversed(TaskQueue)
    )
    return any(heads) or live_leases(project).filter(user=user, task__kind=kind).exists()


def has_failed_work(project: Project, user: User, kind: str) -> bool:
    """Whether tasks of a failed chunk are left for this person."""
    held = live_leases(project).filter(user=user, task__kind=kind, task__failures__gt=0)
    return held.exists() or tasks_in(TaskQueue.SHARED, project, user, kind).filter(failures__gt=0).exists()
