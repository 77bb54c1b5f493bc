import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import annotation.images.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "split",
                    models.CharField(
                        blank=True,
                        choices=[("train", "Train"), ("val", "Val"), ("test", "Test")],
                        max_length=5,
                    ),
                ),
                (
                    "split_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("dealt", "Dealt"),
                            ("given", "Given"),
                            ("weak", "Weak"),
                            ("set_aside", "Set Aside"),
                        ],
                        max_length=10,
                    ),
                ),
                ("trained_on", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scenes",
                        to="projects.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Image",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=annotation.images.models.new_key,
                        help_text="Its public name: an id would tell its age.",
                        max_length=24,
                        unique=True,
                    ),
                ),
                ("sha256", models.CharField(help_text="Of the uploaded bytes.", max_length=64)),
                (
                    "name",
                    models.CharField(help_text="Only a label: several images may share one.", max_length=255),
                ),
                (
                    "folder",
                    models.CharField(
                        blank=True, help_text="In its import, for labels that come later.", max_length=255
                    ),
                ),
                ("original", models.FileField(max_length=200, upload_to="")),
                (
                    "unblurred",
                    models.FileField(
                        help_text="Upright and without metadata, but not blurred.",
                        max_length=200,
                        upload_to="",
                    ),
                ),
                (
                    "served",
                    models.FileField(
                        blank=True,
                        help_text="Also blurred. Empty while it waits for that.",
                        max_length=200,
                        upload_to="",
                    ),
                ),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                (
                    "orientation",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="The EXIF orientation of the original."
                    ),
                ),
                (
                    "privacy",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("searched", "Searched"), ("declared", "Declared")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "covers",
                    models.JSONField(
                        default=list, help_text="What is blurred: each with its id, kind, points and `by`."
                    ),
                ),
                (
                    "withheld_at",
                    models.DateTimeField(
                        help_text="When somebody last blurred more of it, or erased it.", null=True
                    ),
                ),
                (
                    "erased",
                    models.BooleanField(
                        default=False, help_text="Only its hashes and the pay for its work remain."
                    ),
                ),
                ("band_0", models.PositiveIntegerField(db_index=True)),
                ("band_1", models.PositiveIntegerField(db_index=True)),
                ("band_2", models.PositiveIntegerField(db_index=True)),
                ("band_3", models.PositiveIntegerField(db_index=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "added_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blur_job",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="images",
                        to="projects.project",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="images", to="images.scene"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=50)),
                (
                    "image",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tags",
                        to="images.image",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImageHash",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sha256", models.CharField(max_length=64)),
                (
                    "image",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hashes", to="images.image"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "sha256"), name="same_bytes_same_image")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.CheckConstraint(
                condition=models.Q(("trained_on", False), ("split", "train"), _connector="OR"),
                name="only_train_is_trained_on",
            ),
        ),
        migrations.AddIndex(
            model_name="image",
            index=models.Index(
                condition=models.Q(("privacy", "waiting")), fields=["project", "id"], name="to_blur"
            ),
        ),
        migrations.AddIndex(
            model_name="image",
            index=models.Index(
                condition=models.Q(("withheld_at__isnull", False)),
                fields=["project", "withheld_at"],
                name="withheld",
            ),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(fields=("image", "name"), name="tagged_once"),
        ),
    ]
