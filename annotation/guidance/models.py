from django.db import models

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.labeling.models import Annotation, Lease, Task
from annotation.projects.models import Member, Project


class Picture(models.Model):
    """A picture in a project's guidelines, as a JPEG."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="pictures", db_index=False)
    key = models.CharField(max_length=24, help_text="From its content, so that copied guidelines find it.")
    data = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="picture_added_once")]


class Example(models.Model):
    """A label, or one line of it, that the guidelines show as right or as wrong."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="examples")
    image = models.ForeignKey(Image, models.CASCADE, related_name="examples")
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="+")
    line = models.PositiveIntegerField(null=True, help_text="Its index; null for the whole label.")
    is_right = models.BooleanField()
    note = models.CharField(max_length=500, blank=True)


class GuidelinesSeen(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    version = models.CharField(max_length=16)


class Question(models.Model):
    """What an annotator asks about a task. That waits for them until the answer comes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="questions")
    task = models.ForeignKey(Task, models.CASCADE, related_name="questions")
    lease = models.OneToOneField(Lease, models.CASCADE, related_name="+")
    points = models.JSONField(null=True, help_text="The line that it is about; null for the photo.")
    text = models.CharField(max_length=1000)
    answer = models.CharField(max_length=2000, blank=True)
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)
