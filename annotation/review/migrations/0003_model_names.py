"""New names for models. The tables and columns keep theirs, so the database is not touched."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0002_overturned_checks")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Conduct", "AnnotatorState"),
                migrations.AlterModelTable("AnnotatorState", "review_conduct"),
                migrations.AlterField(
                    "AnnotatorState",
                    "member",
                    models.OneToOneField(
                        "projects.Member",
                        models.CASCADE,
                        primary_key=True,
                        related_name="state",
                        serialize=False,
                    ),
                ),
            ]
        )
    ]
