import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("labeling", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Screening",
            fields=[
                (
                    "annotation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="labeling.annotation",
                    ),
                ),
                ("model_version", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("network", models.CharField(max_length=20)),
                ("folder", models.CharField(help_text="In storage.", max_length=200)),
                ("active", models.BooleanField(default=False)),
                ("val_scores", models.JSONField()),
                (
                    "test_scores",
                    models.JSONField(help_text="Only reported: nothing is decided by them.", null=True),
                ),
                (
                    "rival",
                    models.PositiveIntegerField(
                        help_text="The version that was active when this one was scored."
                    ),
                ),
                ("rival_scores", models.JSONField(help_text="On the same val images.")),
                ("full_images", models.PositiveIntegerField()),
                ("weak_images", models.PositiveIntegerField()),
                ("lines", models.PositiveIntegerField(help_text="Legible ones, in the full labels.")),
                ("keywords", models.PositiveIntegerField()),
                ("confirmed_boxes", models.PositiveIntegerField()),
                (
                    "seconds_of_work",
                    models.FloatField(help_text="What people spent here on those labels and their review."),
                ),
                (
                    "added_characters",
                    models.TextField(help_text="Those that the model it started from lacked."),
                ),
                (
                    "match_recall",
                    models.FloatField(help_text="Of keyword matching on val, in percent.", null=True),
                ),
                ("match_precision", models.FloatField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="model_version",
                        to="jobs.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="model_versions",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "number"), name="versions_are_numbered"),
                    models.UniqueConstraint(
                        condition=models.Q(("active", True)), fields=("project",), name="one_active_model"
                    ),
                ],
            },
        ),
    ]
