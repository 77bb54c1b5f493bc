from django.db import models

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.jobs.models import Job
from annotation.labeling.models import DRAWN_KINDS, Annotation
from annotation.projects.models import Project


class LineIndex(models.Model):
    """What a search needs of one annotation's lines. `lines.index` makes it when it is first needed."""

    derived = True

    annotation = models.OneToOneField(Annotation, models.CASCADE, primary_key=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    image = models.ForeignKey(Image, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=DRAWN_KINDS)
    author = models.BigIntegerField(help_text="The id of its annotator; 0 if imported.")
    chunk = models.BigIntegerField(help_text="The id of its chunk, or 0.")
    texts = models.TextField(help_text="Each line's text, followed by a separator. Blurred ones are empty.")
    folded = models.TextField(help_text="As `texts`, in their search forms.")
    fields = models.TextField(default="", help_text="As `texts`, with the `field_tokens` of each line.")
    signs = models.PositiveSmallIntegerField(default=0, help_text="How many its lines are grouped into.")
    measures = models.BinaryField(help_text="An array of `index.MEASURES`.")

    class Meta:
        indexes = [models.Index(fields=["project", "kind", "annotation"], name="indexed_labels")]


class LineOutcome(models.TextChoices):
    PLANNED = "planned"
    UNTICKED = "unticked"
    REPLACED = "replaced"
    LEFT = "left"
    """It had changed, or its label had gone to rework, by the time that the job reached it."""
    INVALID = "invalid"
    """Its new text would be empty or too long."""
    UNDONE = "undone"
    KEPT = "kept"
    """As `left`, when the replace was undone."""


class Replacement(models.Model):
    """One search and replace, or one change of a field. Until it has a job, it is only a preview."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="replacements")
    kind = models.CharField(max_length=10, choices=DRAWN_KINDS)
    text = models.CharField(max_length=200, blank=True)
    mode = models.CharField(max_length=10)
    replacement = models.CharField(max_length=200, blank=True)
    set_fields = models.JSONField(default=dict, help_text="Values to set, if it replaces no text.")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField(Job, models.RESTRICT, null=True, related_name="+")
    undo_job = models.OneToOneField(Job, models.RESTRICT, null=True, related_name="+")


class ReplacedLine(models.Model):
    """A line as the preview showed it, and what has become of it."""

    replacement = models.ForeignKey(Replacement, models.CASCADE, related_name="lines")
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()
    new_text = models.TextField(blank=True)
    outcome = models.CharField(max_length=10, choices=LineOutcome, default=LineOutcome.PLANNED)
