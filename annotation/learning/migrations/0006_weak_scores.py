from typing import Any

from django.db import migrations

SCORES = ("val_scores", "test_scores", "rival_scores")


def add_weak_scores(apps: Any, schema_editor: Any) -> None:
    """Record that the versions so far were scored on no weak labels."""
    for version in apps.get_model("learning", "ModelVersion").objects.all():
        for name in SCORES:
            if scores := getattr(version, name):
                setattr(version, name, {"keywords_read": 0.0, "weak_images": 0} | scores)
        version.save(update_fields=SCORES)


class Migration(migrations.Migration):
    dependencies = [("learning", "0005_comparison")]

    operations = [migrations.RunPython(add_weak_scores, migrations.RunPython.noop)]
