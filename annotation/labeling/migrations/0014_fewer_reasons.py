from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def merge_reasons(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Keep only whether the model or chance chose a task."""
    tasks = apps.get_model("labeling", "Task").objects
    tasks.filter(route__in=("undetected", "unmatched", "ranked")).update(route="unread")
    tasks.filter(reason__in=("legible", "rare", "unusual", "quick")).update(reason="uncertain")


class Migration(migrations.Migration):
    dependencies = [
        ("labeling", "0013_overview_indexes"),
    ]

    operations = [
        migrations.RunPython(merge_reasons, migrations.RunPython.noop),
    ]
