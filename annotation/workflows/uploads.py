"""Starting the import of an upload, and taking in the photos that members contribute."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.datasets.models import Upload
from annotation.images import files
from annotation.images import services as images
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import Job
from annotation.privacy import anonymity
from annotation.projects.models import Project
from mlcore.io.sources import Source
from mlcore.messages import InputError
from mlcore.photos import MAX_BYTES


@transaction.atomic
def start_import(*, upload: Upload, by: User, **options: Any) -> Job:
    upload = Upload.objects.select_for_update().get(pk=upload.pk)
    if upload.job is None:
        if not upload.files.exists():
            raise InputError(_("The upload has no files."))
        upload.job = jobs.create(
            project=upload.project, kind=JobKind.IMPORT, by=by, upload=upload.pk, **options
        )
        upload.save(update_fields=["job"])
    return upload.job


def contribute(*, project: Project, by: User, photos: Iterable["File[Any]"]) -> dict[str, Any]:
    """Add a member's photos, to be blurred. The result doesn't reveal which ones the project already had."""
    stored, refused = [], []
    for file in photos:
        try:
            source = Source(PurePath(file.name or ""), file.size, file.open)
            stored.append(files.store(project.pk, source.name.name, source.read(MAX_BYTES)))
        except InputError as error:
            refused.append(f"{file.name}: {error}")
    with transaction.atomic():
        images.add(project=project, photos=stored, by=by)
        anonymity.ensure_blurring(project)
    return {"received": len(stored), "refused": refused}
