"""What an admin decides about money: rates, adjustments, and closing a period."""

from datetime import date, datetime, time
from decimal import Decimal

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.costs import payroll, pricing, selectors
from annotation.costs.models import Activity, Adjustment, Per, Period, Rate
from annotation.costs.services import budget, ledgers
from annotation.errors import Conflict
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.messages import InputError


@transaction.atomic
def set_rate(
    *,
    project: Project,
    by: User | None,
    amount: Decimal,
    per: str = Per.HOUR,
    user_id: int | None = None,
    activity: str = "",
    starts_on: date | None = None,
) -> Rate:
    """Add a rate. Work that has one keeps it. Without a date, it also prices earlier work that has none."""
    if per == Per.ITEM and activity in ("", Activity.REWORK):
        raise InputError(_("A rate per item is for one activity: full, weak, confirm or review."))
    projects.lock_all_work(project)
    rate = Rate(project=project, activity=activity, per=per, amount=amount, created_at=timezone.now())
    rate.user = selectors.payees(project).get(pk=user_id) if user_id else None
    if starts_on:
        rate.starts_at = datetime.combine(starts_on, time(), project.zone)
        if starts_on < project.today():
            _refuse_repricing(project, rate, starts_on)
    rate.save()
    ledgers.price_unpriced(project)
    budget.reconsider(project)
    _audit(rate, by, "rate_set")
    return rate


def _refuse_repricing(project: Project, rate: Rate, starts_on: date) -> None:
    settled = Q(rate__isnull=False) | Q(day__lt=selectors.first_open_day(project))
    since = project.pay_lines.filter(settled, day__gte=starts_on).values_list("user", "activity", "kind")
    if any(pricing.applies_to(rate, *work) for work in since.distinct()):
        raise Conflict(
            "priced",
            _(
                "Work since that date has a rate already, and keeps it. "
                "Start the rate today, and make up the difference with an adjustment."
            ),
        )


@transaction.atomic
def delete_rate(*, project: Project, by: User, rate_id: int) -> None:
    """Withdraw a rate before it starts, or undo a mistake: its work is priced as if it had never been set."""
    projects.lock_all_work(project)
    rate = project.rates.get(pk=rate_id)
    if not selectors.may_delete(rate):
        raise Conflict(
            "priced",
            _("This rate has been applied to work, so it can't be deleted. Set a new one to replace it."),
        )
    _audit(rate, by, "rate_deleted")
    project.pay_lines.filter(rate=rate).delete()
    rate.delete()
    ledgers.sum_up(project)
    ledgers.price_unpriced(project)
    budget.reconsider(project)


def _audit(rate: Rate, by: User | None, action: str) -> None:
    projects.audit(
        rate.project,
        by,
        action,
        amount=f"{rate.amount.normalize():f}",
        per=rate.per,
        user=rate.user and rate.user.username,
        activity=rate.activity,
        starts_on=rate.starts_at and str(rate.project.day_of(rate.starts_at)),
    )


@transaction.atomic
def adjust(
    *, project: Project, by: User, user_id: int, amount: Decimal, reason: str, day: date | None = None
) -> Adjustment:
    projects.lock(project)
    user, since = selectors.payees(project).get(pk=user_id), selectors.first_open_day(project)
    if day and day < since:
        raise Conflict("period_closed", _("That day's period is closed. Choose a later one."))
    if day and day > project.today():
        raise InputError(_("An adjustment can't be dated in the future."))
    projects.audit(project, by, "adjusted", user=user.username, amount=str(amount), reason=reason)
    adjustment = project.adjustments.create(
        user=user, day=day or max(project.today(), since), cents=int(100 * amount), reason=reason
    )
    budget.reconsider(project)
    return adjustment


@transaction.atomic
def close_period(
    *, project: Project, by: User, last_day: date, expected_total: Decimal | None = None
) -> Period:
    """Freeze the pay of all days up to this one that are still open."""
    projects.lock_all_work(project)
    first_day = selectors.first_unpaid_day(project)
    if last_day >= project.today():
        raise InputError(_("A period can be closed once its last day is over."))
    if last_day < first_day:
        raise Conflict("period_closed", _("The open period only begins on %(day)s.") % {"day": first_day})
    owed = payroll.payroll_for(project, first_day, last_day)
    if owed.unpriced:
        raise Conflict(
            "unpriced", _("Some of this work has no pay rate. Set one first; use 0 for unpaid work.")
        )
    if expected_total not in (None, pricing.money(owed.cents)):
        raise Conflict("changed", _("The pay for these days has changed meanwhile. Look it over again."))
    days = {"first_day": str(first_day), "last_day": str(last_day)}
    projects.audit(project, by, "period_closed", amount=str(pricing.money(owed.cents)), **days)
    return project.periods.create(first_day=first_day, last_day=last_day, cents=owed.cents)


def refuse_other_currency(project: Project) -> None:
    if project.rates.exists() or project.adjustments.exists():
        raise Conflict(
            "has_rates",
            _("The currency can't be changed, because pay has already been set in %(currency)s.")
            % {"currency": project.currency},
        )
