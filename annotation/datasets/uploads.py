"""Uploads: files sent from a browser or a script, and kept until they are imported."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from pathlib import PurePath
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.datasets.models import Upload, UploadedFile
from annotation.errors import Conflict
from annotation.images import files
from annotation.images.models import ImageHash
from annotation.images.store import save_whole
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job
from annotation.projects.models import Project
from mlcore.io.sources import Source
from mlcore.photos import is_photo, is_system_file

ABANDONED_AFTER = timedelta(days=3)


def add_files(*, upload: Upload, named: Iterable[tuple[str, "File[Any]"]]) -> None:
    """Store files in the upload, each under a hash of its name and content, so a retry adds nothing.

    A label file or an archive that is sent again after a preview is a correction, and replaces the earlier.
    """
    _refuse_if_started(upload)
    rows = []
    for name, file in named:
        content = hashlib.sha256()
        for piece in file.chunks():
            content.update(piece)
        key = hashlib.sha256(content.digest() + name.encode()).hexdigest()
        save_whole(path := f"projects/{upload.project_id}/uploads/{upload.pk}-{key}", file)
        rows.append(
            UploadedFile(upload=upload, name=name, path=path, size=file.size, sha256=content.hexdigest())
        )
    with transaction.atomic():
        # An import that began while these were being stored would never see them.
        _refuse_if_started(Upload.objects.select_for_update().get(pk=upload.pk))
        UploadedFile.objects.bulk_create(rows, ignore_conflicts=True)
        names = [row.name for row in rows if not is_photo(PurePath(row.name))]
        replaced = upload.files.filter(previewed=True, name__in=names).exclude(
            path__in=[row.path for row in rows]
        )
        transaction.on_commit(partial(files.delete, list(replaced.values_list("path", flat=True))))
        replaced.delete()


def _refuse_if_started(upload: Upload) -> None:
    if upload.job_id:
        raise Conflict("upload_started", _("This upload is already being imported."))


def preview(*, upload: Upload, by: User, **options: Any) -> Job:
    _refuse_if_started(upload)
    upload.files.update(previewed=True)
    return jobs.create(project=upload.project, kind=JobKind.PREVIEW, by=by, upload=upload.pk, **options)


def sources(upload_id: int) -> list[Source]:
    """Return the upload's files by name. Of two with one name, the later comes first and so wins."""
    rows = UploadedFile.objects.filter(upload_id=upload_id).order_by("name", "-pk")
    found = [Source(PurePath(row.name), row.size, partial(default_storage.open, row.path)) for row in rows]
    return [source for source in found if not is_system_file(source.name)]


def discard(upload_id: int) -> None:
    rows = UploadedFile.objects.filter(upload_id=upload_id)
    for path in rows.values_list("path", flat=True):
        default_storage.delete(path)
    rows.delete()
    # The upload's previews go too, since their pictures are not blurred.
    Job.objects.filter(kind=JobKind.PREVIEW, parameters__upload=upload_id).delete()


def remove_photos(project: Project, image_ids: Sequence[int]) -> set[str]:
    """Take photos out of idle uploads, and delete the previews that may show them. Returns their files."""
    project.jobs.filter(kind=JobKind.PREVIEW).exclude(state__in=UNFINISHED).delete()
    hashes = ImageHash.objects.filter(image__in=image_ids).values("sha256")
    rows = UploadedFile.objects.filter(upload__project=project, sha256__in=hashes).exclude(
        upload__job__state__in=UNFINISHED
    )
    paths = set(rows.values_list("path", flat=True))
    rows.delete()
    return paths


def discard_abandoned() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - ABANDONED_AFTER).exclude(
        job__state__in=UNFINISHED
    )
    for upload in old:
        discard(upload.pk)
        upload.delete()
