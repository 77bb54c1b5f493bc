from typing import Any, NamedTuple

from django.db import models
from django.db.models import Q

from annotation.accounts.models import User
from annotation.images.models import Image, new_key
from annotation.projects.models import Project


class Kind(models.TextChoices):
    FULL = "full"
    WEAK = "weak"
    CONFIRM = "confirm"


DRAWN_KINDS = [(kind.value, kind.label) for kind in (Kind.FULL, Kind.WEAK)]


class Purpose(models.TextChoices):
    REGULAR = "regular"
    GOLD = "gold"
    SECOND_OPINION = "second_opinion"


class TaskState(models.TextChoices):
    BLURRING = "blurring"
    """Waiting for its photo to be blurred. The queue also skips open tasks whose photo waits."""
    OPEN = "open"
    LEASED = "leased"
    SUBMITTED = "submitted"
    ACCEPTED = "accepted"
    CANCELLED = "cancelled"


UNFINISHED = (TaskState.BLURRING, TaskState.OPEN, TaskState.LEASED, TaskState.SUBMITTED)


class Route(models.TextChoices):
    """Why an image was given a task of this kind. One that an admin or an import asked for has none."""

    UNREAD = "unread"
    """Full or weak: the model doubts its reading, or finds no text."""
    DOUBTFUL = "doubtful"
    """Confirm: the model is unsure of a keyword's box."""
    DRAWN = "drawn"
    """At random."""


class Reason(models.TextChoices):
    """What gave a task its place: the model's doubt, or chance."""

    UNCERTAIN = "uncertain"
    CHANCE = "chance"


class ChunkState(models.TextChoices):
    FILLING = "filling"
    WAITING = "waiting"
    """Closed, and not sampled for a check: the next check of its annotator's work decides it."""
    IN_REVIEW = "in_review"
    REWORK = "rework"
    ACCEPTED = "accepted"
    DISSOLVED = "dissolved"


class Ending(models.TextChoices):
    SUBMITTED = "submitted"
    SKIPPED = "skipped"
    RELEASED = "released"
    EXPIRED = "expired"


class Change(models.TextChoices):
    """How an edit of a label came about."""

    AMENDED = "amended"
    """Its annotator reopened it before its chunk closed."""
    EDITED = "edited"
    RESTORED = "restored"
    REPLACED = "replaced"
    UNDONE = "undone"
    """A replace was undone."""
    IMPORTED = "imported"
    MERGED = "merged"
    """A reviewer's corrections were added to an edit that waited for the review."""
    COPIED = "copied"
    """Nothing changed: a revision was sent to review."""


class Chunk(models.Model):
    """A run of one annotator's tasks of one kind. Imported labels sent to review have no annotator."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="chunks")
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=ChunkState, default=ChunkState.FILLING)
    round = models.PositiveIntegerField(default=1, help_text="One more than the checks its work has failed.")
    size = models.PositiveIntegerField(default=0)
    last_work_at = models.DateTimeField(auto_now_add=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "annotator", "kind", "round"],
                condition=Q(state="filling"),
                name="one_filling_chunk",
            )
        ]


class Task(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="tasks", db_index=False)
    image = models.ForeignKey(Image, models.CASCADE, related_name="tasks")
    kind = models.CharField(max_length=10, choices=Kind)
    purpose = models.CharField(max_length=15, choices=Purpose, default=Purpose.REGULAR)
    round = models.PositiveIntegerField(default=1)
    failures = models.PositiveIntegerField(default=0, help_text="Of its chunks, since one last passed.")
    state = models.CharField(max_length=10, choices=TaskState, default=TaskState.OPEN)
    priority = models.FloatField(default=0, help_text="Higher goes first; ties go in order of creation.")
    route = models.CharField(max_length=10, choices=Route, blank=True)
    reason = models.CharField(max_length=10, choices=Reason, blank=True)
    reserved_for = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    reserved_at = models.DateTimeField(null=True)
    subject = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Whose work a gold task or a second opinion tests.",
    )
    chunk = models.ForeignKey(Chunk, models.SET_NULL, null=True, related_name="tasks")
    suggestion = models.ForeignKey(
        "Suggestion", models.RESTRICT, null=True, related_name="+", help_text="The matches of a confirm task."
    )
    latest = models.ForeignKey("Annotation", models.SET_NULL, null=True, related_name="+")
    edit = models.ForeignKey(
        "Annotation",
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        help_text="An edit of `latest`, which takes its place once that has been reviewed.",
    )
    first_lines = models.IntegerField(null=True, help_text="In its first label, if a model pre-filled it.")
    suggested_lines = models.IntegerField(null=True, help_text="The lines of its pre-fill.")
    kept_lines = models.IntegerField(null=True, help_text="Those that its first label agrees with.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["image", "kind"],
                condition=Q(purpose="regular", state__in=["blurring", "open", "leased", "submitted"]),
                name="one_unfinished_task_of_a_kind",
            )
        ]
        indexes = [
            models.Index(
                fields=["project", "kind", "state", "reserved_for", "-priority", "id"], name="queue"
            ),
            models.Index(
                fields=["project", "kind", "state"], condition=Q(failures__gt=0), name="failed_work"
            ),
            models.Index(fields=["state", "image"], condition=Q(round__gt=1), name="rework"),
            models.Index(fields=["edit"], condition=Q(edit__isnull=False), name="waiting_edits"),
            models.Index(fields=["project", "purpose"], condition=~Q(purpose="regular"), name="tests"),
            models.Index(
                fields=["project", "latest"], condition=Q(first_lines__isnull=False), name="prefilled"
            ),
        ]


class Suggestion(models.Model):
    """Lines that a model, or an import, proposes for an image. `labeling.matches` reads its matches."""

    key = models.CharField(max_length=24, default=new_key, help_text="Its public name, as an image has one.")
    image = models.ForeignKey(Image, models.CASCADE, related_name="suggestions")
    model_version = models.PositiveIntegerField(null=True, help_text="0 is pretrained; null is imported.")
    former_model = models.CharField(
        max_length=20, blank=True, help_text="The pretrained model that made it, if the site has left that."
    )
    weak_label = models.ForeignKey("Annotation", models.CASCADE, null=True, related_name="+")
    matches = models.JSONField(default=list, help_text="Regions found for the weak label's keywords.")
    unconfirmed = models.PositiveIntegerField(default=0, help_text="How many of those are the model's own.")
    unmatched = models.PositiveIntegerField(default=0, help_text="How many of the keywords got no box.")
    doubt = models.FloatField(default=0, help_text="One less the lowest score of the model's own matches.")
    readings = models.JSONField(default=list, help_text="The other regions.")
    quick = models.BooleanField(default=False, help_text="Whether the photo was seen at one scale only.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["image", "weak_label"], condition=Q(unconfirmed__gt=0), name="with_unconfirmed"
            ),
            models.Index(
                fields=["image", "id", "weak_label"], condition=Q(unmatched__gt=0), name="with_unmatched"
            ),
            models.Index(fields=["image", "id"], condition=Q(model_version__isnull=False), name="by_a_model"),
        ]


class ImageScore(models.Model):
    """A model's active-learning scores for an image that has no full label."""

    image = models.OneToOneField(Image, models.CASCADE, primary_key=True, related_name="score")
    model_version = models.PositiveIntegerField()
    doubt = models.FloatField(help_text="The chance of misreading the prominent text.")
    line_doubt = models.FloatField(help_text="The chance of misreading or missing the most doubtful line.")
    text = models.TextField(blank=True, help_text="The letters and digits that the model reads, folded.")

    class Meta:
        db_table = "labeling_appraisal"


class PrefillHoldout(models.Model):
    """A task that a model could help with, and whether that help was randomly withheld.

    That is a full task that had a pre-fill when first handed out, or a weak one whose holder asked for help.
    """

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="prefill_holdout")
    project = models.ForeignKey(Project, models.CASCADE, related_name="prefill_holdouts")
    withheld = models.BooleanField(help_text="It opens without the pre-fill.")
    chance = models.FloatField(default=0.05, help_text="That it would be withheld, from 0 to 1.")

    class Meta:
        db_table = "labeling_trial"


class ImageExposure(models.Model):
    """The record that a person has been shown an image to review. For labelling, their lease is that."""

    image = models.ForeignKey(Image, models.CASCADE, related_name="exposures", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        db_table = "labeling_sighting"
        constraints = [models.UniqueConstraint(fields=["image", "user"], name="seen_once")]


class Lease(models.Model):
    """One person's hold on one round of a task. Ended leases stay, as the record of who had what."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="leases", db_index=False)
    task = models.ForeignKey(Task, models.CASCADE, related_name="leases")
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    round = models.PositiveIntegerField()
    slot = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    skip_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["task"], condition=Q(ended_at=None), name="one_holder"),
            models.UniqueConstraint(
                fields=["project", "user", "slot"], condition=Q(ended_at=None), name="one_lease_a_slot"
            ),
        ]
        indexes = [
            models.Index(fields=["user", "task"], condition=Q(ending="skipped"), name="skipped"),
            models.Index(fields=["project", "id"], condition=Q(ending="skipped"), name="skips"),
        ]


class Draft(models.Model):
    """Unfinished work. A person has one for each round, but late work from each of their editors is kept."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="drafts")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField()
    content = models.JSONField()
    revision = models.PositiveIntegerField(default=0, help_text="Each save adds one.")
    writer = models.CharField(max_length=40, blank=True, help_text="The id of the editor that saved it last.")
    late = models.BooleanField(default=False, help_text="It came after the task had passed on.")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["task", "user", "round"], condition=Q(late=False), name="one_live_draft"
            )
        ]
        indexes = [models.Index(fields=["id"], condition=Q(late=True), name="late_work")]


class Content(NamedTuple):
    """All that an annotation says, in its stored form."""

    labels: list[dict[str, Any]]
    photo_fields: dict[str, Any]


class Annotation(models.Model):
    """A submitted, imported or edited label. Rows are only added; erasing a photo empties its own.

    An edit keeps the author, task, round and chunk of the label that it replaces.
    """

    image = models.ForeignKey(Image, models.CASCADE, related_name="annotations")
    kind = models.CharField(max_length=10, choices=Kind)
    labels = models.JSONField(help_text="Regions if full, keywords if weak, answers if confirm.")
    photo_fields = models.JSONField(default=dict, help_text="Only a full label has any.")
    task = models.ForeignKey(Task, models.CASCADE, null=True, related_name="annotations")
    round = models.PositiveIntegerField(default=1)
    chunk = models.ForeignKey(Chunk, models.SET_NULL, null=True, related_name="annotations")
    chunk_round = models.PositiveIntegerField(
        null=True, help_text="The chunk's round when this went into it."
    )
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    suggestion = models.ForeignKey(Suggestion, models.RESTRICT, null=True, related_name="+")
    revises = models.ForeignKey(
        "self", models.RESTRICT, null=True, related_name="revisions", help_text="Always an original."
    )
    correction = models.BooleanField(default=False, help_text="Reviewers made it, and not a confirm task.")
    replaces = models.ForeignKey("self", models.RESTRICT, null=True, related_name="edits", db_index=False)
    change = models.CharField(max_length=10, choices=Change, blank=True, help_text="Blank unless an edit.")
    editor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["task", "round"], condition=Q(change=""), name="one_submit_a_round"
            )
        ]
        indexes = [models.Index(fields=["replaces"], condition=Q(replaces__isnull=False), name="edits")]

    def save(self, *args: Any, **options: Any) -> None:
        if self.pk:
            raise TypeError("Annotations are append-only.")
        super().save(*args, **options)

    @property
    def original(self) -> "Annotation":
        """The label before reviewers' corrections and confirmed boxes, which is what faults refer to."""
        return self.revises or self

    @property
    def is_imported(self) -> bool:
        """Whether it came from an import, even if it has been corrected or edited since."""
        return self.original.author_id is None

    @property
    def changed_by_id(self) -> int | None:
        """Who edited or corrected it. None if it is a submit or an import, or only adds confirmed boxes."""
        return self.author_id if self.correction else self.editor_id

    @property
    def content(self) -> Content:
        return Content(self.labels, self.photo_fields)

    def successor(self, content: Content, change: Change, editor: User | None) -> "Annotation":
        """Return an unsaved edit of this annotation."""
        kept = (
            "image_id",
            "kind",
            "task_id",
            "round",
            "chunk_id",
            "chunk_round",
            "author_id",
            "suggestion_id",
        )
        inherited = {name: getattr(self.original, name) for name in kept}
        return Annotation(**inherited, **content._asdict(), replaces=self, change=change, editor=editor)


class EditSession(models.Model):
    """The record that a person has opened a label in the editor. Their time counts from then."""

    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    reopened = models.BooleanField(default=False, help_text="It is their own last submit.")
    covers = models.JSONField(default=list, help_text="The photo's blurs when it was opened.")
    started_at = models.DateTimeField(auto_now_add=True)
    saved = models.ForeignKey(Annotation, models.CASCADE, null=True, related_name="+")
    saved_at = models.DateTimeField(null=True)


class AcceptedLabel(models.Model):
    """The annotation that counts as an image's label of one kind."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="accepted_labels")
    image = models.ForeignKey(Image, models.CASCADE, related_name="accepted_labels", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+")
    checked = models.BooleanField(help_text="Its chunk passed a spot-check here.")
    text = models.TextField(
        blank=True, help_text="Its letters and digits, folded, a line each: for searching."
    )
    withheld_text = models.TextField(
        blank=True, help_text="Those of `text` that exports leave out, for privacy."
    )
    horizontal = models.PositiveIntegerField(default=0)
    vertical = models.PositiveIntegerField(default=0)
    curved = models.PositiveIntegerField(default=0)
    illegible = models.PositiveIntegerField(default=0)
    gold = models.BooleanField(default=False, help_text="People are tested against it.")
    accepted_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["image", "kind"], name="one_accepted_label")]
        indexes = [
            models.Index(fields=["project", "kind"], condition=Q(gold=True), name="gold"),
            models.Index(fields=["project", "kind", "image"], condition=~Q(kind="weak"), name="not_weak"),
        ]
