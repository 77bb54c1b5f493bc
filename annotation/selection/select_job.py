"""The select job: create a number, or some hours, of tasks of each kind on the most informative images."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from annotation.images import splits
from annotation.images.models import Image, Split, SplitReason
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind, Route
from annotation.labeling.services import tasks
from annotation.projects import services as projects
from annotation.selection import ordering, scoring
from annotation.selection.chooser import KIND_ORDER, Choice, Chooser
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
    chosen = {kind: _choose(chooser, kind, asked, report) for kind in KIND_ORDER}
    _keep_weak_in_train(attempt, chooser.pool, chosen)
    for kind in KIND_ORDER:
        _create(attempt, kind, chosen[kind], int(chooser.pool.groups.max(initial=0)), report)
    report["missing"] = sum(max(asked.get(f"{kind}_count", 0) - report[kind], 0) for kind in Kind.values)
    with attempt.transaction():
        for kind in Kind:
            if report[kind]:
                projects.audit(
                    project, attempt.job.created_by, "tasks_created", kind=kind, count=report[kind]
                )
    if project.selects:
        ordering.order_queue(attempt, keep_reasons=True)
    return report


def _choose(chooser: Chooser, kind: Kind, asked: Mapping[str, Any], made: Mapping[str, Any]) -> list[Choice]:
    """Choose the images for one kind.

    A count is met while any image can take the task, whatever its score.
    """
    counted = f"{kind}_count" in asked
    most = asked.get(f"{kind}_count", asked.get(f"{kind}_most", 10**9)) - made[kind]
    seconds = math.inf if counted else 3600 * (asked.get(f"{kind}_hours", 0) - made[f"{kind}_hours"])
    if most <= 0 or seconds <= 0:
        return []
    if kind == Kind.CONFIRM:
        offered = chooser.to_confirm()
    elif kind == Kind.FULL:
        offered = chooser.to_full(leaving=max(asked.get("weak_count", 0) - made[Kind.WEAK], 0))
    else:
        offered = chooser.to_weak(even_well_read=counted)
    chosen = list(islice(_take_for_seconds(seconds, offered), most))
    chooser.take(kind, chosen)
    return chosen


def _take_for_seconds(seconds: float, offered: Iterator[Choice]) -> Iterator[Choice]:
    """Yield the first choices, as many as bring their total time nearest to `seconds`."""
    for choice in offered:
        if seconds < choice.seconds / 2:
            return
        seconds -= choice.seconds
        yield choice


def _keep_weak_in_train(attempt: Attempt, pool: Pool, chosen: Mapping[Kind, list[Choice]]) -> None:
    """Put groups chosen for both a weak and a full task in train, or the full task could put them in val."""
    full, weak = (
        set(pool.groups[pool.among(choice.image_id for choice in chosen[kind])].tolist())
        for kind in (Kind.FULL, Kind.WEAK)
    )
    with attempt.transaction():
        projects.lock(attempt.project)
        splits.assign(full & weak, Split.TRAIN, SplitReason.WEAK)


def _create(
    attempt: Attempt, kind: str, chosen: list[Choice], last_group: int, report: dict[str, Any]
) -> None:
    """Create the chosen tasks, the random share first, so that it is an unbiased sample of the pool."""
    alike: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for choice in sorted(chosen, key=lambda choice: choice.route != Route.DRAWN):
        alike[choice.route, choice.reason][choice.image_id] = choice.seconds
    for (route, reason), seconds in alike.items():
        for batch in batches(seconds):
            with attempt.batch_transaction():
                if route not in (Route.DRAWN, Route.DOUBTFUL):
                    projects.lock(attempt.project)
                    splits.record_selection(attempt.project, last_group)
                    if kind == Kind.FULL:
                        groups = Image.objects.filter(pk__in=batch).values_list("group", flat=True)
                        splits.assign(groups, Split.TRAIN, SplitReason.SELECTED)
                new = tasks.add(attempt.project, kind, batch, route, reason)
                report[kind] += len(new)
                report[f"{kind}_hours"] += sum(seconds[task.image_id] for task in new) / 3600
                attempt.progress(1, report)
