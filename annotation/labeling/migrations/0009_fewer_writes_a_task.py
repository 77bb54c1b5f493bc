from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def copy_agreement_to_tasks(apps: Any, _editor: Any) -> None:
    tasks, holdouts = (apps.get_model("labeling", name).objects for name in ("Task", "PrefillHoldout"))

    def copied(name: str) -> Subquery:
        return Subquery(holdouts.filter(task=OuterRef("pk")).values(name))

    tasks.filter(pk__in=holdouts.exclude(lines=None).values("task")).update(
        first_lines=copied("lines"), suggested_lines=copied("suggested"), kept_lines=copied("kept")
    )


def delete_exposures_that_have_a_lease(apps: Any, _editor: Any) -> None:
    apps.get_model("labeling", "ImageExposure").objects.exclude(task=None).delete()


class Migration(migrations.Migration):
    dependencies = [("labeling", "0008_holdout_chance")]

    operations = [
        migrations.AddField(
            model_name="task",
            name="first_lines",
            field=models.IntegerField(help_text="In its first label, if a model pre-filled it.", null=True),
        ),
        migrations.AddField(
            model_name="task",
            name="suggested_lines",
            field=models.IntegerField(help_text="The lines of its pre-fill.", null=True),
        ),
        migrations.AddField(
            model_name="task",
            name="kept_lines",
            field=models.IntegerField(help_text="Those that its first label agrees with.", null=True),
        ),
        migrations.RunPython(copy_agreement_to_tasks, migrations.RunPython.noop),
        migrations.RunPython(delete_exposures_that_have_a_lease, migrations.RunPython.noop),
    ]
