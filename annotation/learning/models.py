from django.db import models

from annotation.images.models import Image
from annotation.jobs.models import Job
from annotation.labeling.models import Annotation
from annotation.projects.models import Project

PRETRAINED = 0
"""The number that stands for the pretrained model, which is active while no version is."""


class Verdict(models.TextChoices):
    """How a version did against its rival. `mlcore.comparison.Verdict` explains the first four."""

    BETTER = "better"
    WORSE = "worse"
    MIXED = "mixed"
    UNCLEAR = "unclear"
    TOO_FEW = "too_few"
    """Neither kind of label has enough photos to tell a lead from luck."""
    NO_RIVAL = "no_rival"
    """The rival is the pretrained model, which could not be fetched."""


class ModelVersion(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="model_versions", db_index=False)
    number = models.PositiveIntegerField()
    network = models.CharField(max_length=20)
    preset = models.CharField(
        max_length=20,
        default="",
        help_text="For `csvt` small or paper; for `ppocr` the pretrained model that it stems from.",
    )
    job = models.OneToOneField(Job, models.RESTRICT, related_name="model_version")
    folder = models.CharField(max_length=200, help_text="In storage.")
    copied_from = models.CharField(
        max_length=120, default="", help_text="Another project and version, whose figures these are."
    )
    active = models.BooleanField(default=False)
    weights_of = models.PositiveIntegerField(
        null=True,
        help_text="If its run gained nothing, the version whose weights it holds; 0 is the pretrained model.",
    )
    val_scores = models.JSONField()
    test_scores = models.JSONField(null=True, help_text="Only reported: nothing is decided by them.")
    rival = models.PositiveIntegerField(help_text="The version that was active when this one was scored.")
    rival_preset = models.CharField(
        max_length=20, default="", help_text="If the rival is 0, which pretrained model that was."
    )
    rival_scores = models.JSONField(help_text="On the same val images.")
    comparison = models.JSONField(null=True, help_text="With its rival, photo by photo.")
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    full_images = models.PositiveIntegerField()
    weak_images = models.PositiveIntegerField()
    lines = models.PositiveIntegerField(help_text="Legible ones, in the full labels.")
    keywords = models.PositiveIntegerField()
    confirmed_boxes = models.PositiveIntegerField()
    seconds_of_work = models.FloatField(help_text="What people spent here on those labels and their review.")
    added_characters = models.TextField(help_text="Those that the model it started from lacked.")
    match_recall = models.FloatField(null=True, help_text="Of keyword matching on val, in percent.")
    match_precision = models.FloatField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    test_prefilled = 0
    """How many test labels began as a model's suggestions. `selectors.versions` sets it."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="versions_are_numbered"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(active=True), name="one_active_model"
            ),
        ]


class ValReading(models.Model):
    """What a model version read on a val photo, kept so that versions can be compared without delay."""

    image = models.ForeignKey(Image, models.CASCADE, related_name="+", db_index=False)
    model_version = models.PositiveIntegerField()
    preset = models.CharField(
        max_length=20, default="", help_text="If the version is 0, which pretrained model that was."
    )
    served = models.CharField(max_length=200, help_text="The copy that it read. A new blur makes another.")
    lines = models.JSONField()
    prefill = models.JSONField(null=True, help_text="What a task would open with, if it has a full label.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["image", "model_version"], name="read_once")]


class Screening(models.Model):
    """The record that a model version has checked a full label for mistyped lines."""

    annotation = models.OneToOneField(Annotation, models.CASCADE, primary_key=True, related_name="+")
    model_version = models.PositiveIntegerField()


class FieldModel(models.Model):
    """What has been learnt about a project's line fields. `field_suggestions` makes it when it is missing."""

    derived = True

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    classifier = models.BinaryField()
    labels = models.PositiveIntegerField(help_text="How many it was learnt from.")
    learnt_at = models.DateTimeField()
