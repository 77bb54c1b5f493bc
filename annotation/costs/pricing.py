"""Which rate holds for a piece of work, and what the work then costs."""

from collections.abc import Iterable
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from annotation.costs.models import Activity, Per, Rate

HOUR = 3_600_000


def applies_to(rate: Rate, user_id: int, activity: str, kind: str) -> bool:
    """Whether the rate covers this work. Rework without a rate of its own is paid as its kind is."""
    activities = ("", activity, kind) if activity == Activity.REWORK else ("", activity)
    return rate.user_id in (None, user_id) and rate.activity in activities


def takes_over_at(rate: Rate) -> datetime:
    """Return when the rate starts to replace others, which is never before it was set."""
    return max(rate.starts_at or rate.created_at, rate.created_at)


def rate_for(rates: Iterable[Rate], user_id: int, activity: str, kind: str, moment: datetime) -> Rate | None:
    """Return the most specific rate in force, then the latest; or else the first that later covers it."""
    covering = [
        rate
        for rate in rates
        if applies_to(rate, user_id, activity, kind) and (rate.starts_at or moment) <= moment
    ]

    def precedence(rate: Rate) -> tuple[bool, bool, bool, datetime, int]:
        return (
            bool(rate.user_id),
            rate.activity == activity,
            bool(rate.activity),
            takes_over_at(rate),
            rate.pk,
        )

    if in_force := [rate for rate in covering if rate.created_at <= moment]:
        return max(in_force, key=precedence)
    return min(covering, key=lambda rate: rate.pk, default=None)


def cents(rate: Rate | None, milliseconds: int, items: int) -> int:
    """Return the pay, by time or by item and never both. Half a cent rounds away from zero."""
    if rate is None:
        return 0
    amount = rate.amount * items if rate.per == Per.ITEM else rate.amount * milliseconds / HOUR
    return int((100 * amount).to_integral_value(ROUND_HALF_UP))


def unit_price(rate: Rate | None, ledger: Per) -> Fraction:
    """Return the exact cents for one millisecond of the time ledger, or for one item of the other."""
    if rate is None or rate.per != ledger:
        return Fraction(0)
    return Fraction(100 * rate.amount) / (HOUR if ledger == Per.HOUR else 1)


def money(in_cents: int) -> Decimal:
    return Decimal(in_cents).scaleb(-2)
