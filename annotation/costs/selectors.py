from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from annotation import sql
from annotation.accounts.models import User
from annotation.costs import pricing
from annotation.costs.models import Per, Period, Piece, Rate, TimeEntry
from annotation.labeling.models import ChunkState, TaskState
from annotation.projects.models import Project

BUDGET_NOTICES = ("budget_low", "budget_spent")
UNDO_WITHIN = timedelta(hours=1)
_BEFORE_ALL = date(1970, 1, 1)

_SPENT_CENTS = """
    (SELECT COALESCE(SUM(cents), 0) FROM costs_payline WHERE project_id = %(project)s {own})
    + (SELECT COALESCE(SUM(cents), 0) FROM costs_adjustment WHERE project_id = %(project)s {own})
"""
_SPENDING = f"""
    SELECT
        {_SPENT_CENTS.format(own="")},
        EXISTS (SELECT 1 FROM costs_rate WHERE project_id = %(project)s AND per = %(item)s),
        EXISTS (SELECT 1 FROM projects_notice WHERE project_id = %(project)s AND code IN (%(low)s, %(spent)s))
"""
_TIME_TERMS = f"""
    SELECT {sql.columns(Period, TimeEntry, Rate)}
    FROM projects_project
        LEFT JOIN costs_period ON costs_period.id = (
            SELECT id FROM costs_period WHERE project_id = %(project)s ORDER BY first_day DESC LIMIT 1)
        LEFT JOIN costs_timeentry ON costs_timeentry.id = (
            SELECT id FROM costs_timeentry WHERE user_id = %(user)s ORDER BY ended_at DESC LIMIT 1)
        LEFT JOIN costs_rate ON costs_rate.project_id = %(project)s
            AND (costs_rate.user_id IS NULL OR costs_rate.user_id = %(user)s)
    WHERE projects_project.id = %(project)s
"""


@dataclass(frozen=True, slots=True)
class Spent:
    milliseconds: int = 0
    cents: int = 0

    def __add__(self, other: "Spent") -> "Spent":
        return Spent(self.milliseconds + other.milliseconds, self.cents + other.cents)


@dataclass(frozen=True, slots=True)
class Spending:
    used_cents: int
    """What counts against the budget: what is spent, and what is committed."""
    has_budget_notice: bool


@dataclass(frozen=True, slots=True)
class Terms:
    """What decides a new ledger row's rate and day."""

    rates: list[Rate]
    first_open_day: date


def terms(project: Project) -> Terms:
    return Terms(list(project.rates.all()), first_open_day(project))


def terms_and_last_entry(project: Project, user_id: int) -> tuple[Terms, TimeEntry | None]:
    """Return the terms of one person's work, and their latest time entry in any project."""
    found = [
        (row.optional(Period), row.optional(TimeEntry), row.optional(Rate))
        for row in sql.rows(_TIME_TERMS, project=project.pk, user=user_id)
    ]
    last_period, last_entry, _rate = found[0]
    return Terms([rate for *_same, rate in found if rate], _day_after(last_period)), last_entry


def first_open_day(project: Project) -> date:
    """Return the first day that no closed pay period covers."""
    return _day_after(project.periods.order_by("first_day").last())


def _day_after(period: Period | None) -> date:
    return period.last_day + timedelta(days=1) if period else _BEFORE_ALL


def first_unpaid_day(project: Project) -> date:
    """Return the open period's first day. Before any is closed, that is the first with anything to pay."""
    if (since := first_open_day(project)) > _BEFORE_ALL:
        return since
    firsts = [rows.aggregate(first=Min("day"))["first"] for rows in (project.pay_lines, project.adjustments)]
    return min(filter(None, [*firsts, project.today()]))


def payees(project: Project) -> QuerySet[User]:
    """Return the members, and whoever else has worked or been paid in the project."""
    return User.objects.filter(
        Q(pk__in=project.members.values("user"))
        | Q(pk__in=project.pay_lines.values("user"))
        | Q(pk__in=project.adjustments.values("user"))
        | Q(pk__in=project.chunks.values("annotator"))
    )


def may_delete(rate: Rate) -> bool:
    """Whether the rate has yet to start, or was set in the last hour with no period closed since."""
    now = timezone.now()
    fresh = now - rate.created_at < UNDO_WITHIN
    closed_on = rate.project.periods.filter(created_at__gte=rate.created_at)
    return pricing.takes_over_at(rate) > now or (fresh and not closed_on.exists())


def spent_cents(project: Project, user: User | None = None) -> int:
    """Return the sum of the project's pay lines and adjustments, or of one person's."""
    statement = "SELECT " + _SPENT_CENTS.format(own="AND user_id = %(user)s" if user else "")
    return int(sql.one(statement, project=project.pk, user=user and user.pk).value())


def committed_cents(project: Project) -> int:
    """Return what the submitted items will cost once they are accepted, at today's rates."""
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


def spending(project: Project) -> Spending:
    """Return how much of the budget is used, and whether the admins have a notice about it."""
    low, spent = BUDGET_NOTICES
    row = sql.one(_SPENDING, project=project.pk, item=Per.ITEM, low=low, spent=spent)
    cents, pays_per_item, has_notice = row.value(), row.value(), row.value()
    return Spending(int(cents) + (committed_cents(project) if pays_per_item else 0), bool(has_notice))


def is_out_of_budget(project: Project) -> bool:
    return project.budget is not None and spending(project).used_cents >= 100 * project.budget


def spent(
    project: Project, rows: QuerySet[TimeEntry] | QuerySet[Piece], *by: str
) -> dict[tuple[Any, ...], Spent]:
    """Sum the time and cost of ledger rows, grouped by the fields `by`. Pay lines decide what is paid."""
    rates = {rate.pk: rate for rate in project.rates.all()}
    timed = rows.model is TimeEntry
    totals: dict[tuple[Any, ...], Spent] = defaultdict(Spent)
    for *key, rate_id, total in rows.values_list(*by, "rate").annotate(
        Sum("milliseconds" if timed else "items")
    ):
        milliseconds, items = (total, 0) if timed else (0, total)
        totals[tuple(key)] += Spent(milliseconds, pricing.cents(rates.get(rate_id), milliseconds, items))
    return dict(totals)
