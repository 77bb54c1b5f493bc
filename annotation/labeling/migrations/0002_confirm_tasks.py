import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("labeling", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="annotation",
            name="revises",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="labeling.annotation",
            ),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="unconfirmed",
            field=models.PositiveIntegerField(default=0, help_text="How many of those are the model's own."),
        ),
        migrations.AddField(
            model_name="task",
            name="suggestion",
            field=models.ForeignKey(
                help_text="The matches of a confirm task.",
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="labeling.suggestion",
            ),
        ),
        migrations.AlterField(
            model_name="annotation",
            name="labels",
            field=models.JSONField(help_text="Regions if full, keywords if weak, answers if confirm."),
        ),
        migrations.AddIndex(
            model_name="draft",
            index=models.Index(condition=models.Q(("late", True)), fields=["id"], name="late_work"),
        ),
    ]
