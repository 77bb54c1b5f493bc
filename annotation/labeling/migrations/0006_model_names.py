"""New names for models. The tables and columns keep theirs, so the database is not touched."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("labeling", "0005_late_drafts")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Sighting", "ImageExposure"),
                migrations.AlterModelTable("ImageExposure", "labeling_sighting"),
                migrations.RenameModel("Trial", "PrefillHoldout"),
                migrations.AlterModelTable("PrefillHoldout", "labeling_trial"),
                migrations.RenameModel("Appraisal", "ImageScore"),
                migrations.AlterModelTable("ImageScore", "labeling_appraisal"),
                migrations.AlterField(
                    "ImageExposure",
                    "image",
                    models.ForeignKey(
                        "images.Image", models.CASCADE, related_name="exposures", db_index=False
                    ),
                ),
                migrations.AlterField(
                    "ImageScore",
                    "image",
                    models.OneToOneField(
                        "images.Image",
                        models.CASCADE,
                        primary_key=True,
                        related_name="score",
                        serialize=False,
                    ),
                ),
                migrations.AlterField(
                    "PrefillHoldout",
                    "task",
                    models.OneToOneField(
                        "labeling.Task",
                        models.CASCADE,
                        primary_key=True,
                        related_name="prefill_holdout",
                        serialize=False,
                    ),
                ),
                migrations.AlterField(
                    "PrefillHoldout",
                    "project",
                    models.ForeignKey("projects.Project", models.CASCADE, related_name="prefill_holdouts"),
                ),
            ]
        )
    ]
