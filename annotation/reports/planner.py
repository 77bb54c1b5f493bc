"""Planning the mix of labels for a budget, and predicting the F-score that it brings."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from annotation.costs import pricing
from annotation.costs.selectors import spent_cents
from annotation.images.models import Split
from annotation.labeling.models import UNFINISHED, Kind, Purpose
from annotation.learning import autopilot
from annotation.learning import selectors as learning
from annotation.learning.models import ModelVersion
from annotation.projects.models import Project
from annotation.reports import dashboard
from annotation.selection import scoring, timing
from annotation.selection.chooser import Chooser, Chosen
from annotation.selection.eligibility import free_images
from mlcore.messages import InputError
from mlcore.selection import learning_curve
from mlcore.selection.ranking import Floats

PAPER_WEAK_SHARE = 960 / (960 + 6600)
"""Of the C-SVT campaign's man-hours."""
MOST_FOR_CONFIRMING = 0.1
ROUNDING = 1e-6


@dataclass(frozen=True, slots=True)
class Price:
    """The time and cost of a usual task of one kind, with rework and review."""

    seconds: float
    cents: float
    assumed: bool


def learning_status(project: Project) -> dict[str, Any]:
    """Return the learning curve so far, and the state of scoring and the autopilot."""
    versions = _comparable(list(project.model_versions.order_by("number")))
    active = learning.number_of(learning.active_version(project))
    counts = free_images(project).aggregate(
        free=Count("pk"), scored=Count("pk", filter=Q(score__model_version=active))
    )
    return counts | {
        "network": versions[-1].network if versions else "",
        "curve": [
            {
                "version": version.number,
                "hours": version.seconds_of_work / 3600,
                "f": scores["end_to_end_f"] if scores["images"] else None,
                "keywords_read": scores["keywords_read"] if scores["weak_images"] else None,
            }
            for version in versions
            if (scores := version.val_scores)["images"] or scores["weak_images"]
        ],
        "weak_only": _has_work(project, Kind.WEAK) and not _has_work(project, Kind.FULL),
        "new_lines": autopilot.new_lines(project),
    }


def plan(
    project: Project, *, hours: float | None = None, money: Decimal | None = None, weak_only: bool = False
) -> dict[str, Any]:
    """Count the tasks that the select job would create for the budget, and describe them."""
    prices = {kind: _price(project, kind) for kind in Kind}
    costs = {kind: price.seconds if money is None else price.cents for kind, price in prices.items()}
    if not (costs[Kind.WEAK] and (weak_only or costs[Kind.FULL])):
        raise InputError(
            _("Full and weak labels have no pay rate yet. Set one, or give the budget in hours.")
        )
    budget = (3600 * (hours or 0) if money is None else 100 * float(money)) + ROUNDING
    # The same plan gets the same seed, and the one after its tasks another.
    seed = project.tasks.count()
    chooser, gain = Chooser(project, seed), _ScorePredictor.of(project)

    most = int(MOST_FOR_CONFIRMING * budget / (costs[Kind.CONFIRM] or costs[Kind.WEAK]))
    confirm = _count(chooser.take_confirm(most))
    budget -= confirm * costs[Kind.CONFIRM]
    if weak_only:
        full, weak = 0, int(budget // costs[Kind.WEAK])
    else:
        weak = _best_weak_count(budget, costs, chooser, gain)
        most = max(int((budget - weak * costs[Kind.WEAK]) // costs[Kind.FULL]), 0)
        full = _count(chooser.take(Kind.FULL, most, leaving=weak))
    weak = min(weak, chooser.supply(Kind.WEAK))

    counts = {Kind.FULL: full, Kind.WEAK: weak, Kind.CONFIRM: confirm}
    in_hand = dashboard.completion_forecast(project, spent_cents(project))
    return {
        "kinds": [
            {
                "kind": kind.value,
                "images": count,
                "hours": count * prices[kind].seconds / 3600,
                "cost": pricing.money(round(count * prices[kind].cents)),
                "seconds_per_image": prices[kind].seconds,
                "assumed": prices[kind].assumed,
            }
            for kind, count in counts.items()
        ],
        "selection": {f"{kind}_count": count for kind, count in counts.items()} | {"seed": seed},
        "hours_in_hand": in_hand["seconds"] / 3600,
        "budget_left": None
        if project.budget is None
        else pricing.money(max(round(100 * (project.budget - Decimal(in_hand["total_cost"]))), 0)),
        "takes_all_photos": weak == chooser.free(Kind.WEAK if weak_only else Kind.FULL),
        "unscored": _unscored(project),
        "expected_f": gain and gain.interval(full, weak),
        "least_runs": learning_curve.MIN_RUNS,
    }


@dataclass(frozen=True, slots=True)
class _ScorePredictor:
    """Predicts the F-score after more full and weak labels, from the project's training runs."""

    fitted: learning_curve.LearningCurve
    full: int
    weak: int
    train_share: float

    @classmethod
    def of(cls, project: Project) -> "_ScorePredictor | None":
        versions = _comparable(list(project.model_versions.order_by("number")))
        runs = [run for run in map(_run, versions) if run.val_images]
        if not learning_curve.has_enough_runs(runs):
            return None
        return cls(learning_curve.LearningCurve(runs), *_in_train(project), _train_share(project))

    def expected(self, full: Floats, weak: Floats) -> Floats:
        return self.fitted.expected(self.full + full * self.train_share, self.weak + weak)

    def interval(self, full: int, weak: int) -> dict[str, float]:
        low, high = self.fitted.span(self.full + full * self.train_share, self.weak + weak)
        return {
            "value": float(self.expected(np.array([full]), np.array([weak]))[0]),
            "low": low,
            "high": high,
        }


def _best_weak_count(
    budget: float, costs: dict[Kind, float], chooser: Chooser, gain: _ScorePredictor | None
) -> int:
    """Return the number of weak tasks in the best mix, or in the paper's if there are too few runs."""
    shares = np.linspace(0, 1, 101) if gain else np.array([PAPER_WEAK_SHARE])
    weak = np.minimum(shares * budget // costs[Kind.WEAK], chooser.supply(Kind.WEAK))
    full = np.minimum((budget - weak * costs[Kind.WEAK]) // costs[Kind.FULL], chooser.supply(Kind.FULL))
    weak = np.minimum(weak, chooser.free(Kind.FULL) - full)
    return int(weak[gain.expected(full, weak).argmax() if gain else 0])


def _count(chosen: Chosen) -> int:
    return sum(map(len, chosen.values()))


def _price(project: Project, kind: str) -> Price:
    timed, done = timing.task_time(project, kind), dashboard.finished_work(project, kind)
    seconds = timed.usual + (0 if timed.assumed else done.rework_and_review_seconds)
    return Price(seconds, done.cents(seconds, 1), timed.assumed)


def _has_work(project: Project, kind: str) -> bool:
    tasks = project.tasks.filter(kind=kind, state__in=UNFINISHED)
    return tasks.exists() or project.accepted_labels.filter(kind=kind).exists()


def _unscored(project: Project) -> int:
    if not project.selects:
        return 0
    stale = scoring.stale(project, learning.number_of(learning.active_version(project)))
    return (stale & free_images(project)).count()


def _comparable(versions: list[ModelVersion]) -> list[ModelVersion]:
    """Keep the versions that have the last one's network and preset, and were trained here."""
    versions = [one for one in versions if not one.copied_from]
    return [
        one for one in versions if (one.network, one.preset) == (versions[-1].network, versions[-1].preset)
    ]


def _run(version: ModelVersion) -> learning_curve.Run:
    scores = version.val_scores
    return learning_curve.Run(
        version.full_images, version.weak_images, scores["end_to_end_f"], scores["images"]
    )


def _in_train(project: Project) -> tuple[int, int]:
    """Count the full and weak labels that train will have once the present tasks are done."""
    in_train = Q(image__group__split=Split.TRAIN, image__group__held_out=False)
    in_hand = project.tasks.filter(in_train, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    counts = [
        dict(rows.values_list("kind").annotate(Count("pk")))
        for rows in (project.accepted_labels.filter(in_train), in_hand)
    ]
    full, weak = (sum(each.get(kind, 0) for each in counts) for kind in (Kind.FULL, Kind.WEAK))
    return full, weak


def _train_share(project: Project) -> float:
    """Return the share of new full labels that go to train. Some random ones go to val and test."""
    held_out = project.val_parts + project.test_parts
    return 1 - project.fair_percent / 100 * held_out / (held_out + project.train_parts)
