from django.db import models

from annotation.images.models import Image, Split
from annotation.jobs.models import Job
from annotation.labeling.models import Annotation
from annotation.projects.models import Project


class Standing(models.TextChoices):
    """What imported labels are stored as."""

    ACCEPTED = "accepted"
    REVIEW = "review"
    SUGGESTIONS = "suggestions"


class Frame(models.TextChoices):
    """Which pixels of a photo with an EXIF rotation the labels' coordinates refer to."""

    UPRIGHT = "upright"
    STORED = "stored"


class Upload(models.Model):
    """Files sent over several requests, waiting to be imported together."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="upload")
    created_at = models.DateTimeField(auto_now_add=True)


class UploadedFile(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files", db_index=False)
    name = models.CharField(max_length=1000)
    path = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    previewed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "path"], name="sent_twice_kept_once")]


class Release(models.Model):
    """A named snapshot of the accepted labels. It has a card once its job has listed them all."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases", db_index=False)
    name = models.CharField(max_length=100)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="release")
    fields = models.JSONField(default=list, help_text="The project's, as they were named at the time.")
    signs = models.BooleanField(default=False)
    card = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="releases_are_named")]


class Entry(models.Model):
    """One image of an export. A release's entries are stored; other exports build theirs unsaved."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="entries")
    image = models.ForeignKey(Image, models.CASCADE, related_name="+")
    name = models.CharField(max_length=300)
    split = models.CharField(max_length=5, choices=Split)
    served = models.CharField(max_length=200)
    covers = models.JSONField()
    full = models.ForeignKey(Annotation, models.RESTRICT, null=True, related_name="+")
    weak = models.ForeignKey(Annotation, models.RESTRICT, null=True, related_name="+")
    checked = models.BooleanField()
