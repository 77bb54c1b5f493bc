from secrets import token_hex

from django.db import models

from annotation.accounts.models import User
from annotation.jobs.models import Job
from annotation.projects.models import Project


class Split(models.TextChoices):
    TRAIN = "train"
    VAL = "val"
    TEST = "test"


class SplitReason(models.TextChoices):
    DEALT = "dealt"
    GIVEN = "given"
    WEAK = "weak"
    SELECTED = "selected"
    SET_ASIDE = "set_aside"


class DuplicateGroup(models.Model):
    """A photo and its near-duplicates. The group holds the split, so that they always share one."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="duplicate_groups")
    split = models.CharField(max_length=5, choices=Split, blank=True)
    split_reason = models.CharField(max_length=10, choices=SplitReason, blank=True)
    trained_on = models.BooleanField(default=False)
    held_out = models.BooleanField(
        default=False, help_text="It is in train, but its weak labels judge models, and none trains on it."
    )

    class Meta:
        db_table = "images_scene"
        indexes = [
            models.Index(fields=["project", "split"], name="groups_by_split"),
            models.Index(fields=["project"], condition=models.Q(held_out=True), name="held_out"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(trained_on=False) | models.Q(split=Split.TRAIN),
                name="only_train_is_trained_on",
            )
        ]


class Privacy(models.TextChoices):
    WAITING = "waiting"
    """Not yet searched for faces and plates, and so visible only to admins."""
    SEARCHED = "searched"
    DECLARED = "declared"


class NotErasedManager(models.Manager["Image"]):
    def get_queryset(self) -> models.QuerySet["Image"]:
        return super().get_queryset().filter(erased=False)


def new_key() -> str:
    return token_hex(12)


class Image(models.Model):
    key = models.CharField(
        max_length=24, unique=True, default=new_key, help_text="Its public name: an id would tell its age."
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="images")
    group = models.ForeignKey(DuplicateGroup, models.RESTRICT, related_name="images", db_column="scene_id")
    sha256 = models.CharField(max_length=64, help_text="Of the uploaded bytes.")
    name = models.CharField(max_length=255, help_text="Only a label: several images may share one.")
    folder = models.CharField(
        max_length=255, blank=True, help_text="In its import, for labels that come later."
    )
    path = models.CharField(
        max_length=1000,
        blank=True,
        help_text="Where it came from, beginning with the folder that was imported.",
    )
    original = models.FileField(max_length=200)
    unblurred = models.FileField(max_length=200, help_text="Upright and without metadata, but not blurred.")
    served = models.FileField(
        max_length=200, blank=True, help_text="Also blurred. `visibility` says whether it may leave."
    )
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    orientation = models.PositiveSmallIntegerField(
        default=1, help_text="The EXIF orientation of the original."
    )
    privacy = models.CharField(max_length=10, choices=Privacy, default=Privacy.WAITING)
    covers = models.JSONField(
        default=list, help_text="What is blurred: each with its id, kind, points and `by`."
    )
    blur_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+", db_index=False)
    blur_error = models.TextField(blank=True, help_text="Why it can't be blurred. No job tries it again.")
    covers_to_review = models.BooleanField(
        default=False, help_text="Somebody's blurs hide text or much of it, and no admin has decided."
    )
    undone_plates = models.JSONField(default=list, help_text="Where an admin has undone a plate's blur.")
    withheld_at = models.DateTimeField(
        null=True, help_text="When somebody last blurred more of it, or erased it."
    )
    erased = models.BooleanField(default=False, help_text="Only its hashes and the pay for its work remain.")
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    # The 64-bit fingerprint in four indexed parts.
    band_0 = models.PositiveIntegerField(db_index=True)
    band_1 = models.PositiveIntegerField(db_index=True)
    band_2 = models.PositiveIntegerField(db_index=True)
    band_3 = models.PositiveIntegerField(db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = NotErasedManager()
    even_erased = models.Manager["Image"]()

    class Meta:
        indexes = [
            # Lets PostgreSQL count quickly. With `project` first, SQLite would prefer it to those below.
            models.Index(fields=["id", "project", "privacy", "erased"], name="visibility"),
            models.Index(fields=["project"], condition=models.Q(erased=True), name="erased"),
            models.Index(fields=["project", "id"], condition=models.Q(privacy="waiting"), name="to_blur"),
            models.Index(
                fields=["project", "id"], condition=models.Q(covers_to_review=True), name="covers_to_review"
            ),
            models.Index(
                fields=["project", "withheld_at"],
                condition=models.Q(withheld_at__isnull=False),
                name="withheld",
            ),
        ]


class Tag(models.Model):
    image = models.ForeignKey(Image, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=50, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["image", "name"], name="tagged_once")]


class ColumnValue(models.Model):
    """A photo's cell in a sheet of further columns, such as its external id. Only admins see it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="column_values", db_index=False)
    image = models.ForeignKey(Image, models.CASCADE, related_name="column_values", db_index=False)
    name = models.CharField(max_length=100)
    value = models.CharField(max_length=500)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["image", "name"], name="one_value_a_column")]
        indexes = [models.Index(fields=["project", "name", "value"], name="column_values")]


class ImageHash(models.Model):
    """Bytes that are known to be this image: its upload, and each copy that has been served."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    sha256 = models.CharField(max_length=64)
    image = models.ForeignKey(Image, models.CASCADE, related_name="hashes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "sha256"], name="same_bytes_same_image")]
