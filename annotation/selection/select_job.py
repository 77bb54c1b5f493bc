"""The select job: create a number, or some hours, of tasks of each kind on the most informative images."""

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

from annotation.images import splits
from annotation.images.models import Image, Split, SplitReason
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind, Reason, Route
from annotation.labeling.services import tasks
from annotation.projects import services as projects
from annotation.selection import ordering, scoring, timing
from annotation.selection.chooser import KIND_ORDER, Chooser, Chosen
from annotation.selection.pool import Pool
from mlcore.batching import batches

SCORING_SECONDS = 30
"""The time spent scoring images that lack a current score. The score job does the rest afterwards."""


def run(attempt: Attempt) -> dict[str, Any]:
    project, asked = attempt.project, attempt.job.parameters
    # An earlier attempt's tasks stay, and count towards what was asked for.
    report: dict[str, Any] = {f"{kind}{what}": 0 for kind in Kind.values for what in ("", "_hours")}
    report |= attempt.job.report
    if project.selects:
        scored = scoring.score(attempt, lambda seconds: seconds > SCORING_SECONDS)
        if scored["left"]:
            jobs.ensure_queued(project=project, kind=JobKind.SCORE)
    chooser = Chooser(project, asked.get("seed"))
    seconds = {kind: timing.task_time(project, kind).usual for kind in KIND_ORDER}
    chosen = {kind: _choose(chooser, kind, seconds[kind], asked, report) for kind in KIND_ORDER}
    _keep_weak_in_train(attempt, chooser.pool, chosen)
    for kind in KIND_ORDER:
        _create(attempt, kind, chosen[kind], seconds[kind], int(chooser.pool.groups.max(initial=0)), report)
    report["missing"] = sum(max(asked.get(f"{kind}_count", 0) - report[kind], 0) for kind in Kind.values)
    with attempt.transaction():
        for kind in Kind:
            if report[kind]:
                projects.audit(
                    project, attempt.job.created_by, "tasks_created", kind=kind, count=report[kind]
                )
    if project.selects:
        ordering.order_queue(attempt)
    return report


def _choose(
    chooser: Chooser, kind: Kind, seconds: float, asked: Mapping[str, Any], made: Mapping[str, Any]
) -> Chosen:
    """Choose the images for one kind, whose tasks take so many seconds each.

    A count is met while any image can take the task, whatever its score.
    """
    if counted := f"{kind}_count" in asked:
        most = asked[f"{kind}_count"] - made[kind]
    else:
        most = round(3600 * (asked.get(f"{kind}_hours", 0) - made[f"{kind}_hours"]) / seconds)
        most = min(most, asked.get(f"{kind}_most", math.inf) - made[kind])
    if most <= 0:
        return {}
    if kind == Kind.CONFIRM:
        return chooser.take_confirm(most)
    leaving = max(asked.get("weak_count", 0) - made[Kind.WEAK], 0) if kind == Kind.FULL else 0
    return chooser.take(kind, most, even_sure=counted, leaving=leaving)


def _keep_weak_in_train(attempt: Attempt, pool: Pool, chosen: Mapping[Kind, Chosen]) -> None:
    """Put groups chosen for both a weak and a full task in train, or the full task could put them in val."""
    full, weak = (
        set(pool.groups[pool.among(chain(*chosen[kind].values()))].tolist())
        for kind in (Kind.FULL, Kind.WEAK)
    )
    with attempt.transaction():
        projects.lock(attempt.project)
        splits.assign(full & weak, Split.TRAIN, SplitReason.WEAK)


def _create(
    attempt: Attempt, kind: str, chosen: Chosen, seconds: float, last_group: int, report: dict[str, Any]
) -> None:
    """Create the chosen tasks, the random share first, so that it is an unbiased sample of the pool."""
    for route, image_ids in chosen.items():
        reason = Reason.CHANCE if route == Route.DRAWN else Reason.UNCERTAIN
        for batch in batches(image_ids):
            with attempt.batch_transaction():
                if route == Route.UNREAD:
                    projects.lock(attempt.project)
                    splits.record_selection(attempt.project, last_group)
                    if kind == Kind.FULL:
                        groups = Image.objects.filter(pk__in=batch).values_list("group", flat=True)
                        splits.assign(groups, Split.TRAIN, SplitReason.SELECTED)
                count = len(tasks.add(attempt.project, kind, batch, route, reason))
                report[kind] += count
                report[f"{kind}_hours"] += count * seconds / 3600
                attempt.progress(1, report)
