from django.db import models
from django.db.models import Q

from annotation.accounts.models import User
from annotation.labeling.models import Annotation, Chunk, Kind, Purpose
from annotation.projects.models import Member, Project
from annotation.review.accuracy import Tally


class CheckState(models.TextChoices):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"
    OVERTURNED = "overturned"
    """Failed for faults that were overturned only after all the rework was done."""


class FaultKind(models.TextChoices):
    TEXT = "text"
    BOX = "box"
    MISSED = "missed"
    EXTRA = "extra"
    ILLEGIBLE = "illegible"
    FIELD = "field"
    """Without a line, a field of the photo."""
    SIGN = "sign"


class Queue(models.TextChoices):
    """Why a reviewer is shown a label. Only the sample counts towards a chunk's accuracy."""

    SAMPLE = "sample"
    CONFLICT = "conflict"
    SUSPICIOUS = "suspicious"
    REQUESTED = "requested"
    """An admin or a reviewer has sent it."""


class Destination(models.TextChoices):
    REVIEW = "review"
    REWORK = "rework"


class DisputeState(models.TextChoices):
    OPEN = "open"
    UPHELD = "upheld"
    OVERTURNED = "overturned"


class Check(models.Model):
    """The spot-check of one round of a chunk, with the pass bar that applied when it was sampled."""

    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="checks", db_index=False)
    round = models.PositiveIntegerField()
    sample_percent = models.PositiveIntegerField()
    pass_percent = models.DecimalField(max_digits=5, decimal_places=2)
    state = models.CharField(max_length=10, choices=CheckState, default=CheckState.OPEN, db_index=True)
    units = models.PositiveIntegerField(default=0, help_text="Checked so far.")
    wrong = models.PositiveIntegerField(default=0)
    scatter = models.FloatField(default=0)
    unit_squares = models.PositiveBigIntegerField(default=0)
    chunk_units = models.PositiveIntegerField(help_text="In all the chunk's labels.")
    accepted_units = models.PositiveIntegerField(default=0, help_text="Also in chunks that waited for it.")
    unseen_units = models.PositiveIntegerField(default=0, help_text="Of those, the ones outside the sample.")
    void = models.BooleanField(default=False, help_text="An import broke up the chunk before any verdict.")
    created_at = models.DateTimeField(auto_now_add=True)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chunk", "round"], name="one_check_a_round")]

    @property
    def tally(self) -> Tally:
        return Tally(self.units, self.wrong, self.scatter, self.unit_squares)


class CheckItem(models.Model):
    """A label for a reviewer to look at. Until its verdict, `reviewer` is whoever holds it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="check_items", db_index=False)
    queue = models.CharField(max_length=10, choices=Queue, default=Queue.SAMPLE)
    spot_check = models.ForeignKey(Check, models.CASCADE, null=True, related_name="items")
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="check_items")
    sampled = models.BooleanField(default=False, help_text="Whether it counts: a second look does not.")
    line = models.PositiveIntegerField(null=True, help_text="The one that is suspicious.")
    score = models.FloatField(default=0, help_text="Higher goes first.")
    proposals = models.JSONField(default=list, help_text="The faults that the model or a second person sees.")
    closed_to = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Gave the second opinion.",
    )
    due = models.BooleanField(default=True, help_text="False after its verdict, or the end of its check.")
    reviewer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField(null=True)
    units = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "queue", "-score", "id"], condition=Q(due=True), name="due_items"
            ),
            models.Index(fields=["reviewer"], condition=Q(due=True), name="held_items"),
        ]


class Hold(models.Model):
    """When a reviewer was first given an item. It outlasts their lease, so that their time still counts."""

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
    correction = models.JSONField(null=True, help_text="The line's new fields; null leaves it to rework.")
    overturned = models.BooleanField(default=False)


class SendBack(models.Model):
    """The record that somebody has sent an accepted label to review or to rework."""

    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="send_backs")
    to = models.CharField(max_length=10, choices=Destination)
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    remark = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Dispute(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="disputes")
    fault = models.OneToOneField(Fault, models.CASCADE, related_name="dispute")
    reason = models.CharField(max_length=500)
    state = models.CharField(max_length=10, choices=DisputeState, default=DisputeState.OPEN)
    answer = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Comparison(models.Model):
    """The result of comparing a gold answer or a second opinion with its reference label."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="comparisons", db_index=False)
    purpose = models.CharField(max_length=15, choices=Purpose)
    kind = models.CharField(max_length=10, choices=Kind)
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    answer = models.OneToOneField(Annotation, models.CASCADE, related_name="+")
    reference = models.ForeignKey(Annotation, models.CASCADE, related_name="+")
    units = models.PositiveIntegerField()
    wrong = models.PositiveIntegerField()
    covers = models.JSONField(default=list, help_text="The photo's blurs when a gold answer was submitted.")
    prefill_reference = models.ForeignKey(
        Annotation,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The gold label that the pre-fill's errors were counted against. Null if they never were.",
    )
    prefill_errors = models.PositiveIntegerField(default=0)
    prefill_errors_kept = models.PositiveIntegerField(default=0, help_text="Those that the answer still has.")

    class Meta:
        indexes = [models.Index(fields=["project", "purpose", "user"], name="comparisons")]


class AnnotatorState(models.Model):
    """The running counts by which a member is paused."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="state")
    qualified = models.JSONField(default=list, help_text="The kinds of task that need no more test.")
    forgiven = models.PositiveBigIntegerField(
        default=0, help_text="Comparisons up to this id no longer count."
    )
    haste = models.FloatField(default=0)
    skips = models.PositiveIntegerField(default=0)
    submitted_at = models.DateTimeField(null=True)

    project_has_gold = True
    """No column: `pauses.state_of` reads it along, to spare projects without gold labels a query."""

    class Meta:
        db_table = "review_conduct"
