import django.db.models.deletion
from django.db import migrations, models

import annotation.images.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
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
                ("original", models.FileField(max_length=200, upload_to="")),
                (
                    "served",
                    models.FileField(help_text="Upright and without metadata.", max_length=200, upload_to=""),
                ),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                (
                    "orientation",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="The EXIF orientation of the original."
                    ),
                ),
                ("declared_anonymous", models.BooleanField(default=False)),
                ("band_0", models.PositiveIntegerField(db_index=True)),
                ("band_1", models.PositiveIntegerField(db_index=True)),
                ("band_2", models.PositiveIntegerField(db_index=True)),
                ("band_3", models.PositiveIntegerField(db_index=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
    ]
