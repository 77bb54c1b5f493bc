from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from annotation.accounts.models import User
from annotation.costs import pricing
from annotation.costs.models import Per, Period, Piece, Rate, TimeEntry
from annotation.labeling.models import ChunkState, TaskState
from annotation.prepared import Prepared
from annotation.projects.models import Project

UNDO_WITHIN = timedelta(hours=1)
_BEFORE_ALL = date(1970, 1, 1)


@dataclass(frozen=True, slots=True)
class Spent:
    milliseconds: int = 0
    cents: int = 0

    def __add__(self, other: "Spent") -> "Spent":
        return Spent(self.milliseconds + other.milliseconds, self.cents + other.cents)


@Prepared
def rates_of(project_id: int) -> QuerySet[Rate]:
    return Rate.objects.filter(project=project_id)


@Prepared
def _last_closed_day(project_id: int) -> QuerySet[Period, date]:
    return (
        Period.objects.filter(project=project_id).order_by("-last_day").values_list("last_day", flat=True)[:1]
    )


def first_open_day(project: Project) -> date:
    last = _last_closed_day.first(project.pk)
    return last + timedelta(days=1) if last else _BEFORE_ALL


def first_unpaid_day(project: Project) -> date:
    """Where the open period begins. Before any is closed, that is the first day with anything to pay."""
    if (since := first_open_day(project)) > _BEFORE_ALL:
        return since
    firsts = [rows.aggregate(first=Min("day"))["first"] for rows in (project.pay_lines, project.adjustments)]
    return min(filter(None, [*firsts, project.today()]))


def payees(project: Project) -> QuerySet[User]:
    """Members, and whoever else has worked or been paid here."""
    return User.objects.filter(
        Q(pk__in=project.members.values("user"))
        | Q(pk__in=project.pay_lines.values("user"))
        | Q(pk__in=project.adjustments.values("user"))
        | Q(pk__in=project.chunks.values("annotator"))
    )


def may_delete(rate: Rate) -> bool:
    """While it has yet to start, or within an hour of being set unless a period has closed since."""
    now = timezone.now()
    fresh = now - rate.created_at < UNDO_WITHIN
    closed_on = rate.project.periods.filter(created_at__gte=rate.created_at)
    return pricing.takes_over_at(rate) > now or (fresh and not closed_on.exists())


def spent_cents(project: Project, user: User | None = None) -> int:
    own = Q(user=user) if user else Q()
    books = (project.pay_lines, project.adjustments)
    return sum(rows.filter(own).aggregate(all=Sum("cents", default=0))["all"] for rows in books)


def committed_cents(project: Project) -> int:
    """What the submitted items will cost once they are accepted, at today's rates."""
    rates, now = list(project.rates.all()), timezone.now()
    if not any(rate.per == Per.ITEM for rate in rates):
        return 0
    own = project.chunks.exclude(annotator=None).values_list("annotator", "kind")
    whole = own.filter(state__in=(ChunkState.FILLING, ChunkState.WAITING, ChunkState.IN_REVIEW))
    redone = own.filter(state=ChunkState.REWORK, tasks__state=TaskState.SUBMITTED)
    sizes = [*whole.annotate(Sum("size")), *redone.annotate(Count("tasks"))]
    return sum(
        pricing.cents(pricing.rate_for(rates, user_id, kind, kind, now), 0, size)
        for user_id, kind, size in sizes
    )


def used_cents(project: Project) -> int:
    """What counts against the budget."""
    return spent_cents(project) + committed_cents(project)


def is_out_of_budget(project: Project) -> bool:
    return project.budget is not None and used_cents(project) >= 100 * project.budget


def spent(
    project: Project, rows: QuerySet[TimeEntry] | QuerySet[Piece], *by: str
) -> dict[tuple[Any, ...], Spent]:
    """Time and cost of ledger rows for each combination of the fields `by`. Pay lines are what is paid."""
    rates = {rate.pk: rate for rate in project.rates.all()}
    timed = rows.model is TimeEntry
    totals: dict[tuple[Any, ...], Spent] = defaultdict(Spent)
    for *key, rate_id, total in rows.values_list(*by, "rate").annotate(
        Sum("milliseconds" if timed else "items")
    ):
        milliseconds, items = (total, 0) if timed else (0, total)
        totals[tuple(key)] += Spent(milliseconds, pricing.cents(rates.get(rate_id), milliseconds, items))
    return dict(totals)
