"""Takes erased photos' names out of releases, the audit log and jobs' reports, and outdates unsafe exports."""

from pathlib import PurePath
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone

from annotation.datasets.redaction import ERASED, redacted


def forget_names(apps: Apps, _schema_editor: object) -> None:
    images = apps.get_model("images", "Image")._base_manager
    for project_id in set(images.filter(erased=True).values_list("project", flat=True)):
        _forget_in(apps, project_id, images.filter(project=project_id))


def _forget_in(apps: Apps, project_id: int, images: Any) -> None:
    """A name that was once a stored photo's, and that no photo has any more, is an erased one's."""
    present = set(images.filter(erased=False).values_list("name", flat=True))
    erased = set(images.filter(erased=True).values_list("pk", flat=True))
    entries = apps.get_model("datasets", "Entry").objects.filter(
        image__project=project_id, image__erased=True
    )
    names = set(entries.values_list("name", flat=True))
    entries.update(name="", served="", covers=[])
    log = apps.get_model("projects", "AuditEntry").objects.filter(
        project=project_id, details__has_key="image"
    )
    for entry in list(log):
        if entry.details.get("image_id") in erased or entry.details["image"] not in present:
            names.add(entry.details["image"])
            entry.details |= {"image": ERASED} | ({"answer": ""} if "answer" in entry.details else {})
            entry.save(update_fields=["details"])
    jobs = list(
        apps.get_model("jobs", "Job").objects.filter(
            project=project_id, kind__in=("import", "blur", "export")
        )
    )
    names |= {PurePath(name).name for job in jobs for name in job.report.get("unlabelled", ())} - present
    stems = {PurePath(name).stem for name in names}
    for job in jobs:
        job.report, job.parameters, job.error = (
            redacted(one, stems) for one in (job.report, job.parameters, job.error)
        )
        job.save(update_fields=["report", "parameters", "error"])


def outdate_exports(apps: Apps, _schema_editor: object) -> None:
    """A release could be exported while one of its photos waited to be blurred."""
    released = apps.get_model("datasets", "Entry").objects.values("image")
    withheld = apps.get_model("images", "Image")._base_manager.filter(erased=False, withheld_at__isnull=False)
    withheld.filter(pk__in=released).exclude(privacy="declared").update(withheld_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("datasets", "0002_previewed_files"),
        ("images", "0003_blur_review"),
        ("jobs", "0001_initial"),
        ("projects", "0002_selection"),
    ]

    operations = [
        migrations.RunPython(forget_names, migrations.RunPython.noop),
        migrations.RunPython(outdate_exports, migrations.RunPython.noop),
    ]
