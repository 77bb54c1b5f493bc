from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce

from annotation.accounts.models import User
from annotation.labeling.models import Annotation, Kind, Task
from annotation.projects.models import Project
from annotation.review.models import Check, CheckItem

PAPER_SECONDS = {Kind.FULL.value: 792.0, Kind.WEAK.value: 8.6}
"""Per image in the C-SVT campaign: 6,600 man-hours for 30,000 full labels, and 960 for 400,000 weak ones."""


class Activity(models.TextChoices):
    FULL = "full"
    WEAK = "weak"
    CONFIRM = "confirm"
    REWORK = "rework"
    REVIEW = "review"


class Per(models.TextChoices):
    HOUR = "hour"
    ITEM = "item"


class Rate(models.Model):
    """Pay for everybody and everything, unless narrowed. `pricing` says which rate holds."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rates")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    activity = models.CharField(max_length=10, choices=Activity, blank=True)
    per = models.CharField(max_length=4, choices=Per)
    amount = models.DecimalField(max_digits=12, decimal_places=4)
    starts_at = models.DateTimeField(
        null=True, help_text="Null covers earlier work too, if that has no rate."
    )
    created_at = models.DateTimeField(auto_now_add=True)


class Booking(models.Model):
    """Whose work, of what sort, on which of the project's days, and at what rate."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    activity = models.CharField(max_length=10, choices=Activity)
    kind = models.CharField(max_length=10, choices=Kind, help_text="Of the label worked on or reviewed.")
    day = models.DateField()
    rate = models.ForeignKey(Rate, models.SET_NULL, null=True, related_name="+", db_index=False)

    class Meta:
        abstract = True


class Entry(Booking):
    """A row of a ledger. Rows are only ever added. Until their period closes, they may get a rate or day."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        if self.pk:
            raise TypeError("The ledger is append-only.")
        super().save(*args, **options)


class TimeEntry(Entry):
    """A stretch of active time. One person's never overlap."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="time_entries")
    task = models.ForeignKey(Task, models.SET_NULL, null=True, related_name="time_entries")
    spot_check = models.ForeignKey(Check, models.SET_NULL, null=True, related_name="time_entries")
    check_item = models.ForeignKey(CheckItem, models.SET_NULL, null=True, related_name="+")
    round = models.PositiveIntegerField()
    ended_at = models.DateTimeField()
    milliseconds = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["user", "ended_at"], name="time_by_person")]


class Piece(Entry):
    """An item that has become payable: an accepted label, a gold task, a second opinion or a verdict.

    If an accepted label is sent back, a row with negative numbers takes its place among the paid.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="pieces")
    task = models.ForeignKey(Task, models.SET_NULL, null=True, related_name="pieces", db_index=False)
    number = models.PositiveIntegerField(default=1, help_text="Among its task's rows.")
    annotation = models.ForeignKey(Annotation, models.SET_NULL, null=True, related_name="+")
    check_item = models.OneToOneField(CheckItem, models.SET_NULL, null=True, related_name="+")
    items = models.SmallIntegerField(default=1)
    images = models.SmallIntegerField(default=0, help_text="What it adds to the data set.")
    lines = models.IntegerField(default=0)
    worked_at = models.DateTimeField(help_text="When it was first submitted, which decides its rate.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["task", "number"], name="paid_once"),
            models.CheckConstraint(condition=Q(items__in=(1, -1)), name="one_item_a_row"),
        ]


class PayLine(Booking):
    """The sum of one ledger's rows with the same booking, rounded to the cent once.

    All money that is reported is a sum of these, so every way of adding it up gives the same total.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="pay_lines", db_index=False)
    ledger = models.CharField(max_length=4, choices=Per)
    milliseconds = models.BigIntegerField(default=0)
    items = models.IntegerField(default=0)
    images = models.IntegerField(default=0)
    lines = models.IntegerField(default=0)
    cents = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "project",
                "day",
                "user",
                "activity",
                "kind",
                "ledger",
                Coalesce("rate", 0),
                name="one_line_each",
            )
        ]


class Adjustment(models.Model):
    """A bonus or a deduction. A wrong one is undone by another."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="adjustments")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    day = models.DateField()
    cents = models.BigIntegerField()
    reason = models.CharField(max_length=500)


class Period(models.Model):
    """Days whose pay is closed. Periods follow each other, and nothing is ever booked into one."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="periods", db_index=False)
    first_day = models.DateField()
    last_day = models.DateField()
    cents = models.BigIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "first_day"], name="periods_follow_on")]
