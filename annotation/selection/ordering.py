"""Ordering the open tasks, the most informative first."""

from collections import defaultdict

import numpy as np
from django.db.models import Case, Expression, F, Value, When

from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind, Purpose, Task, TaskState
from annotation.selection.pool import Pool
from mlcore.batching import batches
from mlcore.selection import ranking

LEVELS = 200
"""The number of distinct priorities. With few, a long queue takes few statements."""


def order_queue(attempt: Attempt, *, keep_reasons: bool = False) -> int:
    """Set the open tasks' priorities, from 0 down to -1, and return how many were set.

    Rework and tasks that an admin adds later have 0, and so go first. With `keep_reasons`, a task that the
    model has just chosen keeps the reason that set it apart from the pool.
    """
    project, count = attempt.project, 0
    rng = np.random.default_rng(attempt.job.parameters.get("seed"))
    for kind in (Kind.FULL, Kind.WEAK):
        queue = project.tasks.filter(kind=kind, purpose=Purpose.REGULAR, state=TaskState.OPEN)
        queue = queue.filter(round=1, reserved_for=None)
        pool = Pool(project, project.images.filter(pk__in=queue.values("image")))
        task_ids = dict(queue.values_list("image", "pk"))
        if not (by_model := pool.scored & ~pool.by_chance).any():
            continue
        ranked, reasons = pool.rank(kind, by_model, pool.seconds(kind), rng)
        order = ranking.interleave_random(ranked, np.flatnonzero(~by_model), 1 - by_model.mean(), rng)
        groups: dict[tuple[int, str], list[int]] = defaultdict(list)
        for place, (image_id, reason) in enumerate(
            zip(pool.ids[order].tolist(), reasons[order].tolist(), strict=True)
        ):
            if image_id in task_ids:
                groups[place * LEVELS // len(order), reason].append(task_ids[image_id])
        for (level, reason), members in groups.items():
            why: Expression = Value(reason)
            if keep_reasons:
                why = Case(When(reason__in=ranking.REASONS, then=F("reason")), default=why)
            for batch in batches(members):
                count += _set_priority(attempt, batch, -(level + 1) / LEVELS, why)
    return count


def _set_priority(attempt: Attempt, task_ids: list[int], priority: float, reason: Expression) -> int:
    """Update the tasks that are open and not locked, in a short transaction that holds up no claim."""
    free = Task.objects.filter(pk__in=task_ids).select_for_update(skip_locked=True, no_key=True)
    with attempt.batch_transaction():
        # By ids alone, or SQLite would walk the queue's index.
        locked = [pk for pk, state in free.values_list("pk", "state") if state == TaskState.OPEN]
        return Task.objects.filter(pk__in=locked).update(priority=priority, reason=reason)
