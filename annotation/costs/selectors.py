"""Hours and their cost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.db.models import Case, QuerySet, Sum, When

from annotation.costs.models import Rate, TimeEntry
from annotation.projects.models import Project

_HOUR = 3_600_000
_CENT = Decimal("0.01")


@dataclass(slots=True)
class Spent:
    milliseconds: int = 0
    exact_cost: Decimal = Decimal(0)

    def __add__(self, other: "Spent") -> "Spent":
        return Spent(self.milliseconds + other.milliseconds, self.exact_cost + other.exact_cost)

    @property
    def seconds(self) -> float:
        return self.milliseconds / 1000

    @property
    def cost(self) -> Decimal:
        return self.exact_cost.quantize(_CENT, ROUND_HALF_UP)


def hourly_rate(rates: Sequence[Rate], user_id: int, activity: str, since: datetime | None) -> Decimal:
    """The narrowest rate in force, newest first. Work that none covered takes the first that later did."""
    covering = [rate for rate in rates if rate.user_id in (None, user_id) and rate.activity in ("", activity)]
    in_force = [rate for rate in covering if since and rate.starts_at <= since]
    if in_force:
        return max(
            in_force, key=lambda rate: (bool(rate.user_id), bool(rate.activity), rate.starts_at)
        ).per_hour
    return min(covering, key=lambda rate: rate.starts_at).per_hour if covering else Decimal(0)


def spent(project: Project, entries: QuerySet[TimeEntry], *by: str) -> dict[tuple[Any, ...], Spent]:
    """Time and cost for each combination of the fields `by`, in one query over the ledger."""
    rates = list(project.rates.all())
    changes = sorted({rate.starts_at for rate in rates}, reverse=True)
    period = Case(
        *(When(ended_at__gte=change, then=index) for index, change in enumerate(changes)), default=-1
    )
    fields = dict.fromkeys(("user_id", "activity", "period", *by))
    totals: dict[tuple[Any, ...], Spent] = defaultdict(Spent)
    for row in entries.annotate(period=period).values(*fields).annotate(total=Sum("milliseconds")):
        since = changes[row["period"]] if row["period"] >= 0 else None
        total = totals[tuple(row[field] for field in by)]
        total.milliseconds += row["total"]
        total.exact_cost += hourly_rate(rates, row["user_id"], row["activity"], since) * row["total"] / _HOUR
    return dict(totals)
