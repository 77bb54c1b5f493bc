from typing import Any

from django.db import models

from annotation.accounts.models import User
from annotation.labeling.models import Task
from annotation.projects.models import Project
from annotation.review.models import Check


class Activity(models.TextChoices):
    FULL = "full"
    WEAK = "weak"
    CONFIRM = "confirm"
    REWORK = "rework"
    REVIEW = "review"


class TimeEntry(models.Model):
    """A stretch of active time. Rows are only ever added, and one person's never overlap."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="time_entries")
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    activity = models.CharField(max_length=10, choices=Activity)
    task = models.ForeignKey(Task, models.SET_NULL, null=True, related_name="time_entries")
    spot_check = models.ForeignKey(Check, models.SET_NULL, null=True, related_name="time_entries")
    round = models.PositiveIntegerField()
    ended_at = models.DateTimeField()
    milliseconds = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["user", "ended_at"], name="time_by_person")]

    def save(self, *args: Any, **options: Any) -> None:
        if self.pk:
            raise TypeError("The ledger is append-only.")
        super().save(*args, **options)


class Rate(models.Model):
    """Pay per hour from a moment on, for everybody and everything unless narrowed."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rates")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    activity = models.CharField(max_length=10, choices=Activity, blank=True)
    per_hour = models.DecimalField(max_digits=10, decimal_places=2)
    starts_at = models.DateTimeField()
