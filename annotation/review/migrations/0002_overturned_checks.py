from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Sum


def mark_overturned(apps: Apps, _schema_editor: object) -> None:
    """Failed checks that no longer have the faults to fail."""
    checks = apps.get_model("review", "Check").objects
    for check in checks.filter(state="failed", items__faults__overturned=True).distinct():
        unchecked = check.items.filter(sampled=True, decided_at=None).aggregate(all=Sum("units", default=0))
        units = check.units + unchecked["all"]
        if (units - check.wrong) * 100 >= check.pass_percent * units:
            checks.filter(pk=check.pk).update(state="overturned")


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="check",
            name="state",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("passed", "Passed"),
                    ("failed", "Failed"),
                    ("overturned", "Overturned"),
                ],
                db_index=True,
                default="open",
                max_length=10,
            ),
        ),
        migrations.RunPython(mark_overturned, migrations.RunPython.noop),
    ]
