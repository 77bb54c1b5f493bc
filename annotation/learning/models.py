from django.db import models

from annotation.jobs.models import Job
from annotation.labeling.models import Annotation
from annotation.projects.models import Project

PRETRAINED = 0
"""The number that stands for the pretrained model, which is active while no version is."""


class ModelVersion(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="model_versions", db_index=False)
    number = models.PositiveIntegerField()
    network = models.CharField(max_length=20)
    preset = models.CharField(max_length=20, default="", help_text="For `csvt`: small or paper.")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="model_version")
    folder = models.CharField(max_length=200, help_text="In storage.")
    active = models.BooleanField(default=False)
    weights_of = models.PositiveIntegerField(
        null=True,
        help_text="If its run gained nothing, the version whose weights it holds; 0 is the pretrained model.",
    )
    val_scores = models.JSONField()
    test_scores = models.JSONField(null=True, help_text="Only reported: nothing is decided by them.")
    rival = models.PositiveIntegerField(help_text="The version that was active when this one was scored.")
    rival_scores = models.JSONField(help_text="On the same val images.")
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

    val_prefilled = test_prefilled = 0
    """How many labels of each split began as suggestions. `selectors.versions` sets them."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="versions_are_numbered"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(active=True), name="one_active_model"
            ),
        ]

    @property
    def is_compared(self) -> bool:
        """Whether it was scored against its rival, which fails if that is an unavailable pretrained model."""
        return bool(self.rival_scores["images"])


class Screening(models.Model):
    """The record that a model version has checked a full label for mistyped lines."""

    annotation = models.OneToOneField(Annotation, models.CASCADE, primary_key=True, related_name="+")
    model_version = models.PositiveIntegerField()
