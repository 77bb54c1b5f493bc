"""The time that pre-fill saves and the errors that it adds, measured against a random holdout."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Sum
from numpy.typing import NDArray
from scipy.special import stdtrit

from annotation.labeling.models import Task
from annotation.projects.models import Project

MIN_TASKS = 10
"""In each of the two groups."""
RECENT = 5000


@dataclass(frozen=True, slots=True)
class Ratio:
    """A ratio of two sums over tasks.

    Its variance is by the delta method, since the lines of one task are correlated.
    """

    value: float
    variance: float
    tasks: int

    @classmethod
    def of(cls, parts: NDArray[np.float64], wholes: NDArray[np.float64]) -> "Ratio | None":
        if len(parts) < MIN_TASKS or not wholes.sum():
            return None
        value, count = parts.sum() / wholes.sum(), len(parts)
        return cls(
            float(value), float((parts - value * wholes).var(ddof=1) / count / wholes.mean() ** 2), count
        )


def difference(first: Ratio | None, second: Ratio | None) -> dict[str, float] | None:
    """Return the first ratio minus the second, with a 95% interval."""
    if first is None or second is None:
        return None
    value = first.value - second.value
    reach = float(
        stdtrit(min(first.tasks, second.tasks) - 1, 0.975) * (first.variance + second.variance) ** 0.5
    )
    return {"value": value, "low": value - reach, "high": value + reach}


def savings(project: Project) -> dict[str, Any]:
    """Compare recent tasks that opened with pre-fill to those that opened without. Times include rework.

    The chance of opening without differs between tasks and over time. So each task is weighted by its chance
    of being in the other group, which makes the two groups alike in all else (overlap weights).
    """
    drawn = project.tasks.filter(
        first_lines__isnull=False, prefill_holdout__chance__gt=0, prefill_holdout__chance__lt=1
    )
    trials = Task.objects.filter(pk__in=drawn.order_by("-latest").values("pk")[:RECENT]).values_list(
        "pk",
        "prefill_holdout__withheld",
        "prefill_holdout__chance",
        "first_lines",
        "suggested_lines",
        "kept_lines",
    )
    rows = np.array(trials.annotate(Sum("time_entries__milliseconds", default=0)), float).reshape(-1, 7)
    groups, paces, agreements = {}, [], []
    for name, withheld in (("with_prefill", 0), ("without", 1)):
        group = rows[rows[:, 1] == withheld]
        weights = 1 - group[:, 2] if withheld else group[:, 2]
        lines, suggested, kept, milliseconds = weights * group[:, 3:].T
        timed = milliseconds > 0
        paces.append(pace := Ratio.of(milliseconds[timed] / 1000, lines[timed]))
        agreements.append(agreement := Ratio.of(kept, suggested))
        groups[name] = {
            "tasks": len(lines),
            "seconds_per_line": pace and pace.value,
            "agreement": agreement and agreement.value,
        }
    return groups | {
        "least_tasks": MIN_TASKS,
        "seconds_saved": difference(*reversed(paces)),
        "let_through": difference(*agreements),
    }
