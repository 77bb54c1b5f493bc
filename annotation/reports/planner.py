"""The mix of labels that a budget is best spent on, and the F that it should bring."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from annotation.costs import pricing
from annotation.costs.selectors import spent_cents
from annotation.images.models import Split
from annotation.labeling import selectors as labeling
from annotation.labeling.models import UNFINISHED, Kind, Purpose, Route
from annotation.learning import autopilot
from annotation.learning import selectors as learning
from annotation.learning.models import ModelVersion
from annotation.learning.selection import timing
from annotation.learning.selection.supply import doubtful_matches, free_images
from annotation.projects.models import Project
from annotation.reports import dashboard
from mlcore.messages import InputError
from mlcore.selection import outlook

PAPER_WEAK_SHARE = 960 / (960 + 6600)
"""Of the C-SVT campaign's man-hours."""
MOST_FOR_CONFIRMING = 0.1


@dataclass(frozen=True, slots=True)
class Price:
    """Of one image."""

    labelling: float
    seconds: float
    """With rework and review."""
    cents: float
    by_the_item: bool
    assumed: bool


def state(project: Project) -> dict[str, Any]:
    """The project's curve so far, and where scoring and the autopilot stand."""
    versions = _comparable(learning.versions(project)[::-1])
    active = learning.number_of(learning.active_version(project))
    counts = free_images(project).aggregate(
        free=Count("pk"), scored=Count("pk", filter=Q(appraisal__model_version=active))
    )
    return counts | {
        "network": versions[-1].network if versions else "",
        "curve": [
            {
                "version": version.number,
                "hours": version.seconds_of_work / 3600,
                "f": version.val_scores["end_to_end_f"],
                "flattered": version.val_prefilled > 0,
            }
            for version in versions
        ],
        "new_lines": autopilot.new_lines(project),
    }


def plan(project: Project, *, hours: float | None = None, money: Decimal | None = None) -> dict[str, Any]:
    prices = {kind: _price(project, kind) for kind in Kind.values}
    costs = {kind: price.seconds if money is None else price.cents for kind, price in prices.items()}
    if not (costs[Kind.FULL] and costs[Kind.WEAK]):
        raise InputError(
            _("Full and weak labels have no pay rate yet. Set one, or give the budget in hours.")
        )
    budget = 3600 * (hours or 0) if money is None else 100 * float(money)
    free, for_weak, doubtful = _supply(project)
    confirm = min(doubtful, int(MOST_FOR_CONFIRMING * budget / (costs[Kind.CONFIRM] or costs[Kind.WEAK])))
    budget, free = budget - confirm * costs[Kind.CONFIRM], max(free - confirm, 0)

    runs = list(map(_run, _comparable(list(project.model_versions.order_by("number")))))
    fitted = outlook.Outlook(runs) if outlook.is_enough(runs) else None
    shares = np.linspace(0, 1, 101) if fitted else np.array([PAPER_WEAK_SHARE])
    weak = np.minimum(shares * budget // costs[Kind.WEAK], for_weak)
    full = np.minimum((budget - weak * costs[Kind.WEAK]) // costs[Kind.FULL], free)
    weak = np.minimum(weak, free - full)
    best, expected = 0, None
    if fitted:
        have_full, have_weak = _in_train(project)
        totals = have_full + full * _train_share(project), have_weak + weak
        best = int((scores := fitted.expected(*totals)).argmax())
        low, high = fitted.span(totals[0][best], totals[1][best])
        expected = {"value": float(scores[best]), "low": low, "high": high}
    in_hand = dashboard.outlook(project, spent_cents(project))
    counts = {Kind.FULL.value: int(full[best]), Kind.WEAK.value: int(weak[best]), Kind.CONFIRM.value: confirm}
    return {
        "kinds": [
            {
                "kind": kind,
                "images": count,
                "hours": count * prices[kind].seconds / 3600,
                "cost": pricing.money(round(count * prices[kind].cents)),
                "seconds_per_image": prices[kind].seconds,
                "assumed": prices[kind].assumed,
            }
            for kind, count in counts.items()
        ],
        "selection": {
            f"{kind}_hours": count * prices[kind].labelling / 3600 for kind, count in counts.items()
        }
        # Quick photos fill the hours with more tasks, which cost more if they are paid by the item.
        | {f"{kind}_most": count for kind, count in counts.items() if prices[kind].by_the_item},
        "hours_in_hand": in_hand["seconds"] / 3600,
        "budget_left": None
        if project.budget is None
        else pricing.money(max(round(100 * (project.budget - Decimal(in_hand["total_cost"]))), 0)),
        "takes_all_photos": counts[Kind.FULL] + counts[Kind.WEAK] >= free,
        "expected_f": expected,
        "least_runs": outlook.MIN_RUNS,
    }


def _price(project: Project, kind: str) -> Price:
    timed, done = timing.of(project, kind), dashboard.done_so_far(project, kind)
    seconds = timed.usual + (0 if timed.assumed else done.afterwards)
    return Price(timed.usual, seconds, done.cents(seconds, 1), done.cents_per_image > 0, timed.assumed)


def _supply(project: Project) -> tuple[int, int, int]:
    """How many images are free for a task, for a weak one that would teach something, and for confirming."""
    untouched = labeling.lacking(project, Kind.WEAK).exclude(scene__split__in=(Split.VAL, Split.TEST))
    counts = untouched.aggregate(
        all=Count("pk"),
        scored=Count("appraisal"),
        unread=Count("pk", filter=Q(appraisal__route=Route.UNREAD)),
    )
    share = counts["unread"] / counts["scored"] if project.selects and counts["scored"] else 1
    return free_images(project).count(), round(share * counts["all"]), doubtful_matches(project).count()


def _comparable(versions: list[ModelVersion]) -> list[ModelVersion]:
    """Those of the last one's network."""
    return [
        one for one in versions if (one.network, one.preset) == (versions[-1].network, versions[-1].preset)
    ]


def _run(version: ModelVersion) -> outlook.Run:
    scores = version.val_scores
    return outlook.Run(version.full_images, version.weak_images, scores["end_to_end_f"], scores["images"])


def _in_train(project: Project) -> tuple[int, int]:
    """The full and the weak labels that there will be once the present tasks are done."""
    in_train = Q(image__scene__split=Split.TRAIN)
    in_hand = project.tasks.filter(in_train, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    counts = [
        dict(rows.values_list("kind").annotate(Count("pk")))
        for rows in (project.accepted_labels.filter(in_train), in_hand)
    ]
    full, weak = (sum(each.get(kind, 0) for each in counts) for kind in (Kind.FULL, Kind.WEAK))
    return full, weak


def _train_share(project: Project) -> float:
    """Of new full labels: some of those that chance chooses go to val and test."""
    held_out = project.val_parts + project.test_parts
    return 1 - project.random_percent / 100 * held_out / (held_out + project.train_parts)
