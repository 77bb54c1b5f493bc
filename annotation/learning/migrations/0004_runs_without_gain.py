from typing import Any

from django.db import migrations


def gained_nothing(report: dict[str, Any]) -> bool:
    """Whether the run ended on its starting model's scores, to the digit, though no checkpoint had them."""
    curve = [point | {"step": 0} for point in report.get("validation", [])]
    return len(curve) > 2 and curve[0] == curve[-1] and curve[0] not in curve[1:-1]


def mark_versions(apps: Any, schema_editor: Any) -> None:
    """Mark the versions that hold the weights which their run began with."""
    versions = apps.get_model("learning", "ModelVersion").objects.filter(added_characters="")
    sources: dict[tuple[int, int], int] = {}
    for version in versions.select_related("job").order_by("number"):
        report = version.job.report
        if gained_nothing(report) and not report.get("backbone"):
            start = report.get("start", version.rival)
            version.weights_of = sources.get((version.project_id, start), start)
            sources[version.project_id, version.number] = version.weights_of
            version.save(update_fields=["weights_of"])


def withdraw_outdated_notices(apps: Any, schema_editor: Any) -> None:
    """Delete the notices that call a version active which no longer is."""
    active = apps.get_model("learning", "ModelVersion").objects.filter(active=True)
    for notice in apps.get_model("projects", "Notice").objects.filter(code="run_activated"):
        if not active.filter(project=notice.project_id, number=notice.details["version"]).exists():
            notice.delete()


class Migration(migrations.Migration):
    dependencies = [("learning", "0003_weights_of")]

    operations = [
        migrations.RunPython(mark_versions, migrations.RunPython.noop),
        migrations.RunPython(withdraw_outdated_notices, migrations.RunPython.noop),
    ]
