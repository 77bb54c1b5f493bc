"""What each person is owed for a run of days."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from django.db.models import Sum

from annotation.projects.models import Project

ADJUSTMENT = "adjustment"


@dataclass(frozen=True, slots=True)
class PayrollLine:
    """A person's work in one activity at one rate, or an adjustment."""

    username: str
    user_id: int
    activity: str
    cents: int
    day: date | None = None
    milliseconds: int = 0
    items: int = 0
    per: str | None = None
    rate: Decimal | None = None
    reason: str = ""

    @property
    def unpriced(self) -> bool:
        return self.rate is None and self.activity != ADJUSTMENT


@dataclass(frozen=True, slots=True)
class Payroll:
    first_day: date
    last_day: date
    currency: str
    lines: list[PayrollLine]

    @property
    def cents(self) -> int:
        return sum(line.cents for line in self.lines)

    @property
    def unpriced(self) -> bool:
        return any(line.unpriced for line in self.lines)

    def by_person(self) -> list[PayrollLine]:
        people = groupby(self.lines, lambda line: (line.username, line.user_id))
        return [
            PayrollLine(
                username,
                user_id,
                "",
                sum(line.cents for line in own),
                milliseconds=sum(line.milliseconds for line in own),
                items=sum(line.items for line in own),
            )
            for (username, user_id), own in ((person, list(lines)) for person, lines in people)
        ]


def payroll_for(project: Project, first_day: date, last_day: date, *, daily: bool = False) -> Payroll:
    """Lines are ordered by person. With `daily`, work has a line for each day and kind of label."""
    days = (first_day, last_day)
    booking = ("user__username", "user", *(("day", "kind") if daily else ()), "activity", "rate")
    work = project.pay_lines.filter(day__range=days).values(*booking, "rate__per", "rate__amount")
    lines = [
        PayrollLine(
            row["user__username"],
            row["user"],
            row["activity"],
            row["cents__sum"],
            row.get("day"),
            row["milliseconds__sum"],
            row["items__sum"],
            row["rate__per"],
            row["rate__amount"],
        )
        for row in work.annotate(Sum("cents"), Sum("milliseconds"), Sum("items")).order_by(*booking)
    ]
    lines += [
        PayrollLine(one.user.username, one.user_id, ADJUSTMENT, one.cents, one.day, reason=one.reason)
        for one in project.adjustments.filter(day__range=days).select_related("user").order_by("day", "pk")
    ]
    return Payroll(first_day, last_day, project.currency, sorted(lines, key=lambda line: line.username))
