from django.db import models

from annotation.accounts.models import User
from annotation.labeling.models import Annotation, Chunk


class CheckState(models.TextChoices):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"


class FaultKind(models.TextChoices):
    TEXT = "text"
    BOX = "box"
    MISSED = "missed"
    EXTRA = "extra"
    ILLEGIBLE = "illegible"


class Check(models.Model):
    """The spot-check of one round of a chunk, under the bar that held when it was drawn."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="checks", db_index=False)
    round = models.PositiveIntegerField()
    sample_percent = models.PositiveIntegerField()
    pass_percent = models.DecimalField(max_digits=5, decimal_places=2)
    state = models.CharField(max_length=10, choices=CheckState, default=CheckState.OPEN, db_index=True)
    units = models.PositiveIntegerField(default=0, help_text="Checked so far.")
    wrong = models.PositiveIntegerField(default=0)
    void = models.BooleanField(default=False, help_text="An import broke up the chunk before any verdict.")
    created_at = models.DateTimeField(auto_now_add=True)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chunk", "round"], name="one_check_a_round")]


class CheckItem(models.Model):
    """One image of a check. Until its verdict, `reviewer` is whoever holds it."""

    spot_check = models.ForeignKey(Check, models.CASCADE, related_name="items")
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="check_items")
    sampled = models.BooleanField(help_text="False for a look at an earlier fault, which is not counted.")
    reviewer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField(null=True)
    units = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)
    decided_at = models.DateTimeField(null=True)


class Hold(models.Model):
    """When a reviewer was first given an image. It outlasts their lease, so that their time still counts."""

    item = models.ForeignKey(CheckItem, models.CASCADE, related_name="holds", db_index=False)
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "reviewer"], name="one_hold_each")]


class Fault(models.Model):
    item = models.ForeignKey(CheckItem, models.CASCADE, related_name="faults")
    kind = models.CharField(max_length=10, choices=FaultKind)
    line = models.PositiveIntegerField(null=True, help_text="Index in the label; null for a missed line.")
    points = models.JSONField(null=True, help_text="Where a missed line is.")
    remark = models.CharField(max_length=500, blank=True)
