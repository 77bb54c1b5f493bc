"""Where an export goes: a folder, or a ZIP file that waits in storage to be downloaded."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path, PurePath
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.images.models import Image
from annotation.jobs.models import Job, JobState
from mlcore.formats.exports import Put
from mlcore.messages import InputError
from mlcore.photos import is_litter

KEPT_FOR = timedelta(days=7)


def path_of(job: Job) -> str:
    return f"projects/{job.project_id}/exports/{job.pk}.zip"


def is_outdated(job: Job) -> bool:
    """Whether a photo that it may hold has been blurred further, or erased, since it began."""
    withheld = Image.even_erased.filter(project=job.project_id, withheld_at__gt=job.created_at)
    return withheld.filter(annotations__created_at__lte=job.finished_at or timezone.now()).exists()


def discard_outdated() -> None:
    """And those that have had their time."""
    for job in Job.objects.filter(kind="export", state=JobState.DONE, report__downloadable=True):
        if is_outdated(job) or (job.finished_at or job.created_at) < timezone.now() - KEPT_FOR:
            default_storage.delete(path_of(job))
            job.report |= {"downloadable": False, "discarded": True}
            job.save(update_fields=["report"])


@contextmanager
def folder(out: Path) -> Iterator[Put]:
    """Files take their place only once all are written, so a run that stops leaves no half export."""
    if out.exists() and (
        not out.is_dir() or not all(is_litter(PurePath(file.name)) for file in out.iterdir())
    ):
        raise InputError(_("%(path)s is not empty. Export into a new folder.") % {"path": out})
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as scratch:

        def put(name: str, file: IO[bytes]) -> None:
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            with Path(scratch, name).open("wb") as target:
                shutil.copyfileobj(file, target)

        yield put
        for written in list(Path(scratch).iterdir()):
            written.rename(out / written.name)


@contextmanager
def zipped(job: Job) -> Iterator[Put]:
    with tempfile.TemporaryFile() as scratch:
        with zipfile.ZipFile(scratch, "w") as archive:

            def put(name: str, file: IO[bytes]) -> None:
                with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as target:
                    shutil.copyfileobj(file, target)

            yield put
        default_storage.save(path_of(job), File(scratch))
