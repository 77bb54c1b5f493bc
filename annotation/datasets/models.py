from django.db import models

from annotation.jobs.models import Job
from annotation.projects.models import Project


class Standing(models.TextChoices):
    """What imported labels come in as."""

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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "path"], name="sent_twice_kept_once")]
