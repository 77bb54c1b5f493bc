"""Booking ledger rows: each gets its rate and day, and is added to its pay line."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from django.db.models import Q, Sum, Value
from django.db.models.functions import Greatest, TruncDate

from annotation import sql
from annotation.costs import pricing, selectors
from annotation.costs.models import PayLine, Per, Piece, TimeEntry
from annotation.projects.models import Project

Row = TypeVar("Row", TimeEntry, Piece)

BOOKING = ("day", "user_id", "activity", "kind", "rate_id")
QUANTITIES = {Per.HOUR: ("milliseconds",), Per.ITEM: ("items", "images", "lines")}
_EVER = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)

# This rounds as `pricing.cents` does. The price is `whole` + `part` / `per` cents, which can't overflow.
_ADD_TO_PAY_LINE = """
    UPDATE costs_payline SET
        milliseconds = milliseconds + %(milliseconds)s,
        items = items + %(items)s,
        images = images + %(images)s,
        lines = lines + %(lines)s,
        cents = {total} * %(whole)s
            + (2 * {total} * %(part)s + CASE WHEN {total} < 0 THEN -1 ELSE 1 END * %(per)s) / %(per)s / 2
    WHERE project_id = %(project)s AND day = %(day)s AND user_id = %(user_id)s AND activity = %(activity)s
        AND kind = %(kind)s AND ledger = %(ledger)s AND COALESCE(rate_id, 0) = COALESCE(%(rate_id)s, 0)
    RETURNING id
""".format(total="(milliseconds + %(milliseconds)s + items + %(items)s)")


def book(project: Project, rows: Sequence[Row], terms: selectors.Terms | None = None) -> None:
    """Store new rows of one ledger. Time that is reported after its period closed goes into the open one."""
    if not rows:
        return
    terms = terms or selectors.terms(project)
    rates, since = {rate.pk: rate for rate in terms.rates}, terms.first_open_day
    ledger: Per = Per.HOUR if isinstance(rows[0], TimeEntry) else Per.ITEM
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for row in rows:
        moment = row.ended_at if isinstance(row, TimeEntry) else row.worked_at
        row.project = project
        row.day = max(project.day_of(moment) if ledger == Per.HOUR else project.today(), since)
        row.rate = row.rate or pricing.rate_for(rates.values(), row.user_id, row.activity, row.kind, moment)
        sums[tuple(getattr(row, name) for name in BOOKING)].update(
            {name: getattr(row, name) for name in QUANTITIES[ledger]}
        )
    if len(rows) == 1:
        sql.insert(rows[0])
    else:
        type(rows[0]).objects.bulk_create(rows, batch_size=500)
    for values, quantities in sums.items():
        booking: dict[str, Any] = dict(zip(BOOKING, values, strict=True), ledger=ledger)
        price = pricing.unit_price(rates.get(booking["rate_id"]), ledger)
        _add_to_pay_line(project, booking, quantities, price)


def _add_to_pay_line(project: Project, booking: dict[str, Any], added: Counter[str], price: Fraction) -> None:
    """Add quantities to the booking's pay line, and price its new total. A booking's first row creates it."""
    whole, part = divmod(price.numerator, price.denominator)
    given = booking | {name: added[name] for name in ("milliseconds", "items", "images", "lines")}
    given |= {"project": project.pk, "whole": whole, "part": part, "per": price.denominator}
    if not sql.first(_ADD_TO_PAY_LINE, **given):
        project.pay_lines.get_or_create(**booking)
        sql.one(_ADD_TO_PAY_LINE, **given)


def price_unpriced(project: Project) -> None:
    """Give rates to work that has none, after they have changed. The caller has called `lock_all_work`."""
    rates, since = list(project.rates.all()), selectors.first_open_day(project)
    unpriced = project.pay_lines.filter(rate=None, day__gte=since).values_list("user", "activity", "kind")
    changed = 0
    for user_id, activity, kind in unpriced.distinct():
        covering = [rate for rate in rates if pricing.applies_to(rate, user_id, activity, kind)]
        turns = {moment for rate in covering for moment in (rate.starts_at, rate.created_at) if moment}
        own = Q(user=user_id, activity=activity, kind=kind, rate=None, day__gte=since)
        for start, end in pairwise(sorted({*turns, *_EVER})):
            if rate := pricing.rate_for(covering, user_id, activity, kind, start):
                changed += project.time_entries.filter(own, ended_at__gte=start, ended_at__lt=end).update(
                    rate=rate
                )
                changed += project.pieces.filter(own, worked_at__gte=start, worked_at__lt=end).update(
                    rate=rate
                )
    if changed:
        sum_up(project)


def move_days(project: Project) -> None:
    """Recompute the open period's days for a new time zone. The caller has called `lock_all_work`."""
    since = selectors.first_open_day(project)
    for rows, moment in ((project.time_entries, "ended_at"), (project.pieces, "created_at")):
        rows.filter(day__gte=since).update(day=Greatest(TruncDate(moment, tzinfo=project.zone), Value(since)))
    sum_up(project)


def sum_up(project: Project) -> None:
    """Make the open period's pay lines anew from the ledgers."""
    since = selectors.first_open_day(project)
    rates = {rate.pk: rate for rate in project.rates.all()}
    project.pay_lines.filter(day__gte=since).delete()
    for ledger, rows in ((Per.HOUR, project.time_entries), (Per.ITEM, project.pieces)):
        names = QUANTITIES[ledger]
        sums = rows.filter(day__gte=since).values_list(*BOOKING).annotate(*(Sum(name) for name in names))
        lines = [
            PayLine(project=project, ledger=ledger, **dict(zip((*BOOKING, *names), row, strict=True)))
            for row in sums
        ]
        for line in lines:
            line.cents = pricing.cents(rates.get(line.rate_id or 0), line.milliseconds, line.items)
        PayLine.objects.bulk_create(lines, batch_size=500)
