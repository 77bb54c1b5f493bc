"""New names for models. The tables and columns keep theirs, so the database is not touched."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("images", "0003_blur_review")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Scene", "DuplicateGroup"),
                migrations.AlterModelTable("DuplicateGroup", "images_scene"),
                migrations.RenameField("Image", "scene", "group"),
                migrations.AlterField(
                    "Image",
                    "group",
                    models.ForeignKey(
                        "images.DuplicateGroup", models.RESTRICT, related_name="images", db_column="scene_id"
                    ),
                ),
                migrations.AlterField(
                    "DuplicateGroup",
                    "project",
                    models.ForeignKey("projects.Project", models.CASCADE, related_name="duplicate_groups"),
                ),
            ]
        )
    ]
