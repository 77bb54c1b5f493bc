from django.db import models

from annotation.projects.models import Project


class NameList(models.Model):
    """The names that a project's admins have given. A change stores a new folder."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="name_list")
    folder = models.CharField(max_length=200, help_text="In storage: the arrays of a `NameIndex`.")
    size = models.PositiveIntegerField()


class RemovedName(models.Model):
    """A name that an admin has removed. It counts neither as listed nor as a keyword until it is added."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="removed_names", db_index=False)
    digest = models.CharField(max_length=32, help_text="Of its text, which may be that of an erased label.")
    listed = models.BooleanField(help_text="The list's stored folder still holds it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="name_removed_once")]
