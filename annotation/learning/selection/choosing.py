"""The select job: spend so many hours on each kind of task, on the images that gain most from it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from annotation.images import splits
from annotation.images.models import Image, Split, SplitReason
from annotation.jobs import services as jobs
from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind, Reason, Route
from annotation.labeling.services import tasks
from annotation.learning.selection import ordering, scoring, timing
from annotation.learning.selection.pool import Mask, Pool
from annotation.learning.selection.supply import doubtful_matches, free_images
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.selection import ranking

SCORING_SECONDS = 30
"""How long it scores images that lack a current score. The score job does the rest, for the next time."""
LEAST_VAL, VAL_SHARE = 20, 0.03
"""Val is large enough with so many images, or with this share of a small project's."""
ROUTES: dict[str, tuple[str, ...]] = {
    Kind.FULL: (Route.UNDETECTED, Route.UNMATCHED),
    Kind.WEAK: (Route.UNREAD,),
    Kind.CONFIRM: (Route.DOUBTFUL,),
}


@dataclass(frozen=True, slots=True)
class Choice:
    image_id: int
    route: str
    reason: str
    seconds: float


def run(attempt: Attempt) -> dict[str, Any]:
    project, asked = attempt.project, attempt.job.parameters
    # An earlier attempt's tasks stand, and count against the hours.
    report: dict[str, Any] = {f"{kind}{what}": 0 for kind in Kind.values for what in ("", "_hours")}
    report |= attempt.job.report
    if project.selects:
        scored = scoring.score(attempt, lambda seconds: seconds > SCORING_SECONDS)
        if scored["left"]:
            jobs.ensure_queued(project=project, kind="score")
    pool, rng = Pool(project, free_images(project)), np.random.default_rng(asked.get("seed"))
    free = np.ones(len(pool.ids), bool)
    for kind in (Kind.CONFIRM, Kind.FULL, Kind.WEAK):
        if (seconds := 3600 * (asked[f"{kind}_hours"] - report[f"{kind}_hours"])) <= 0:
            continue
        wanted = _to_confirm(project) if kind == Kind.CONFIRM else _to_draw(project, pool, kind, free, rng)
        most = max(asked.get(f"{kind}_most", len(free)) - report[kind], 0)
        chosen = list(islice(_within(seconds, wanted), most))
        free &= ~pool.among(choice.image_id for choice in chosen)
        _create(attempt, kind, chosen, int(pool.scenes.max(initial=0)), report)
    with attempt.owning():
        for kind in Kind:
            if report[kind]:
                projects.audit(
                    project, attempt.job.created_by, "tasks_created", kind=kind, count=report[kind]
                )
    if project.selects:
        ordering.order_queue(attempt, keep_reasons=True)
    return report


def _within(seconds: float, wanted: Iterator[Choice]) -> Iterator[Choice]:
    """As many as come nearest to the time."""
    for choice in wanted:
        if seconds < choice.seconds / 2:
            return
        seconds -= choice.seconds
        yield choice


def _to_confirm(project: Project) -> Iterator[Choice]:
    seconds = timing.of(project, Kind.CONFIRM).usual
    for image_id in doubtful_matches(project).values_list("image", flat=True):
        yield Choice(image_id, Route.DOUBTFUL, Reason.UNCERTAIN, seconds)


def _to_draw(
    project: Project, pool: Pool, kind: str, free: Mask, rng: np.random.Generator
) -> Iterator[Choice]:
    """The model's choice with the random share mixed in, and after that the images that it hasn't scored."""
    if kind == Kind.WEAK:
        free = free & ~pool.has_weak & ~pool.held_out
    # Training needs val images, and only chance may choose those. Until they are there, the model waits.
    first = rng.permutation(np.flatnonzero(free & pool.undealt & splits.is_fair(project, pool.scenes)))
    draws = _draws_for_val(project)
    first = first if draws and kind == Kind.WEAK else first[:draws]
    free = free & ~pool.among(pool.ids[first])
    by_chance = free & pool.by_chance
    by_model, unscored = (free & ~by_chance & scored for scored in (pool.scored, ~pool.scored))
    routed = np.isin(pool.routes, ROUTES[kind])
    drawn = rng.permutation(np.flatnonzero(by_chance))
    if kind == Kind.WEAK and by_model.any():
        # A keyword teaches nothing where the model reads well, and the random share keeps its proportion.
        drawn = drawn[
            : round(len(drawn) * (by_model & routed | unscored).sum() / (by_model | unscored).sum())
        ]
        by_model &= routed
    seconds = pool.seconds(kind)
    ranked, reasons = pool.rank(kind, by_model, seconds, rng)
    # Images for which cheaper work will do come last.
    ranked = ranked[np.argsort(((pool.routes != "") & ~routed)[ranked], kind="stable")]
    if by_model.any():
        order = ranking.mixed(ranked, drawn, project.random_percent / 100, rng)
        order = np.concatenate([order, rng.permutation(np.flatnonzero(unscored))])
    else:
        order = rng.permutation(np.concatenate([drawn, np.flatnonzero(unscored)]))
    routes = np.where(by_model, np.where(routed, pool.routes, Route.RANKED.value), Route.DRAWN.value)
    return (
        Choice(int(pool.ids[at]), str(routes[at]), str(reasons[at]), float(seconds[at]))
        for at in np.concatenate([first, order])
    )


def _draws_for_val(project: Project) -> int:
    """How many more full tasks must be dealt for the val split to be large enough."""
    if not project.val_parts:
        return 0
    least = min(math.ceil(VAL_SHARE * project.images.count()), LEAST_VAL)
    parts = project.train_parts + project.val_parts + project.test_parts
    return math.ceil(
        max(least - project.scenes.filter(split=Split.VAL).count(), 0) * parts / project.val_parts
    )


def _create(
    attempt: Attempt, kind: str, chosen: list[Choice], last_scene: int, report: dict[str, Any]
) -> None:
    """Chance's come first, while all that it drew from is still a fair sample."""
    alike: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for choice in sorted(chosen, key=lambda choice: choice.route != Route.DRAWN):
        alike[choice.route, choice.reason][choice.image_id] = choice.seconds
    for (route, reason), seconds in alike.items():
        for batch in batches(seconds):
            with attempt.yielding():
                if route not in (Route.DRAWN, Route.DOUBTFUL):
                    projects.lock(attempt.project)
                    splits.note_pick(attempt.project, last_scene)
                    if kind == Kind.FULL:
                        scenes = Image.objects.filter(pk__in=batch).values_list("scene", flat=True)
                        splits.give(scenes, Split.TRAIN, SplitReason.SELECTED)
                new = tasks.add(attempt.project, kind, batch, route, reason)
                report[kind] += len(new)
                report[f"{kind}_hours"] += sum(seconds[task.image_id] for task in new) / 3600
                attempt.progress(1, report)
