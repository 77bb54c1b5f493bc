from django.db import models

from annotation.labeling.models import AcceptedLabel, Annotation
from annotation.projects.models import Project


class Font(models.Model):
    """A font that an admin has added to a project's index."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="fonts", db_index=False)
    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64)
    path = models.CharField(max_length=200, help_text="In storage, in a folder of its own.")
    characters = models.PositiveIntegerField(help_text="Ideographs, Latin letters and digits.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "sha256"], name="font_added_once")]


class GlyphIndex(models.Model):
    """A stored index of glyphs. Projects with the same added fonts, or none, share one."""

    derived = True
    """It can be made again, so backups leave it out."""

    key = models.CharField(max_length=64, unique=True)
    folder = models.CharField(max_length=200, help_text="In storage.")


class Lettering(models.Model):
    """The shapes of the ideographs in an accepted full label, as parallel arrays with one element each."""

    derived = True

    label = models.OneToOneField(AcceptedLabel, models.CASCADE, primary_key=True, related_name="lettering")
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+", help_text="The label then.")
    served = models.CharField(max_length=200, help_text="The copy of the photo then, which a blur changes.")
    typed = models.TextField()
    pyramids = models.BinaryField()
    inks = models.BinaryField()
    places = models.JSONField(help_text="The index of its line, and its box.")
