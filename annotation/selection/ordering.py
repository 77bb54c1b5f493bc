"""Ordering the open weak tasks, the most informative first."""

from collections import defaultdict

import numpy as np

from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind, Purpose, Reason, Task, TaskState
from annotation.selection.pool import Pool
from mlcore.batching import batches
from mlcore.selection import ranking

LEVELS = 200
"""The number of distinct priorities. With few, a long queue takes few statements."""


def order_queue(attempt: Attempt) -> int:
    """Set the open weak tasks' priorities, from 0 down to -1, and return how many were set.

    Rework and tasks that an admin adds later have 0, and so go first.
    """
    project = attempt.project
    queue = project.tasks.filter(
        kind=Kind.WEAK, purpose=Purpose.REGULAR, state=TaskState.OPEN, round=1, reserved_for=None
    )
    pool = Pool(project, project.images.filter(pk__in=queue.values("image")))
    if not (by_model := pool.scored & ~pool.by_chance).any():
        return 0
    rng = np.random.default_rng(attempt.job.parameters.get("seed"))
    order = ranking.interleave_random(
        pool.rank(by_model), np.flatnonzero(~by_model), 1 - by_model.mean(), rng
    )
    task_ids = dict(queue.values_list("image", "pk"))
    groups: dict[tuple[int, Reason], list[int]] = defaultdict(list)
    for place, (image_id, ranked) in enumerate(zip(pool.ids[order].tolist(), by_model[order], strict=True)):
        if image_id in task_ids:
            reason = Reason.UNCERTAIN if ranked else Reason.CHANCE
            groups[place * LEVELS // len(order), reason].append(task_ids[image_id])
    return sum(
        _set_priority(attempt, batch, -(level + 1) / LEVELS, reason)
        for (level, reason), members in groups.items()
        for batch in batches(members)
    )


def _set_priority(attempt: Attempt, task_ids: list[int], priority: float, reason: Reason) -> int:
    """Update the tasks that are open and not locked, in a short transaction that holds up no claim."""
    free = Task.objects.filter(pk__in=task_ids).select_for_update(skip_locked=True, no_key=True)
    with attempt.batch_transaction():
        # By ids alone, or SQLite would walk the queue's index.
        locked = [pk for pk, state in free.values_list("pk", "state") if state == TaskState.OPEN]
        return Task.objects.filter(pk__in=locked).update(priority=priority, reason=reason)
