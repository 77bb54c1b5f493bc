from django.db import models

from annotation.accounts.models import User
from annotation.projects.models import Project


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (JobState.QUEUED, JobState.RUNNING)
MAX_LISTED = 1000
"""The most problems or names in one list of a job's report."""


class Job(models.Model):
    """A background job. Only the running attempt whose number is in the row may write to it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20)
    parameters = models.JSONField(default=dict)
    language = models.CharField(max_length=10, help_text="Of its report and its error.")
    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED)
    attempt = models.PositiveIntegerField(default=0)
    lost_attempts = models.PositiveIntegerField(default=0)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    report = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["state", "project", "kind"], name="jobs_by_state")]
