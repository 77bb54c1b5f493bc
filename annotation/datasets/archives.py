"""Where an export goes: a folder, or a ZIP file that waits in storage to be downloaded."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path, PurePath
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.images import files, visibility
from annotation.images.store import save_whole
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import Job, JobState
from mlcore.formats.exports import PutFile
from mlcore.messages import InputError
from mlcore.photos import is_system_file

KEPT_FOR = timedelta(days=7)


def path_of(job: Job) -> str:
    return f"{_folder_of(job.project_id)}/{job.pk}.zip"


def is_outdated(job: Job) -> bool:
    """Whether a photo that it may hold has been withheld since the export last checked its photos."""
    checked_at = (
        datetime.fromisoformat(job.report["checked_at"]) if "checked_at" in job.report else job.created_at
    )
    withheld = visibility.withheld_since(job.project_id, checked_at)
    return withheld.filter(annotations__created_at__lte=job.finished_at or timezone.now()).exists()


def discard(job: Job) -> None:
    default_storage.delete(path_of(job))
    job.report |= {"downloadable": False, "discarded": True}
    job.save(update_fields=["report"])


def downloadable(project_id: int) -> QuerySet[Job]:
    return Job.objects.filter(
        project=project_id, kind=JobKind.EXPORT, state=JobState.DONE, report__downloadable=True
    )


def discard_outdated(project_id: int) -> None:
    """Delete ZIP files that are outdated or older than a week, and those of jobs that never finished."""
    for job in downloadable(project_id):
        if is_outdated(job) or (job.finished_at or job.created_at) < timezone.now() - KEPT_FOR:
            discard(job)
    with suppress(FileNotFoundError):
        place = _folder_of(project_id)
        stored = {f"{place}/{name}" for name in default_storage.listdir(place)[1]}
        running = Job.objects.filter(project=project_id, kind=JobKind.EXPORT, state=JobState.RUNNING)
        files.delete(stored - {path_of(job) for job in (*running, *downloadable(project_id))})


def _folder_of(project_id: int) -> str:
    return f"projects/{project_id}/exports"


@contextmanager
def folder_writer(out: Path, verify: Callable[[], None]) -> Iterator[PutFile]:
    """Yield a function that writes a file. The files move into `out` at the end, unless `verify` raises."""
    if out.exists() and (
        not out.is_dir() or not all(is_system_file(PurePath(file.name)) for file in out.iterdir())
    ):
        raise InputError(_("%(path)s is not empty. Export into a new folder.") % {"path": out})
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as scratch:

        def put(name: str, file: IO[bytes]) -> None:
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            with Path(scratch, name).open("wb") as target:
                shutil.copyfileobj(file, target)

        yield put
        verify()
        for written in list(Path(scratch).iterdir()):
            written.rename(out / written.name)


@contextmanager
def zip_writer(job: Job, verify: Callable[[], None]) -> Iterator[PutFile]:
    """Yield a function that adds a file to the job's stored ZIP, which is deleted if `verify` raises."""
    with tempfile.TemporaryFile() as scratch:
        with zipfile.ZipFile(scratch, "w") as archive:

            def put(name: str, file: IO[bytes]) -> None:
                with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as target:
                    shutil.copyfileobj(file, target)

            yield put
        save_whole(path_of(job), File(scratch))
    try:
        verify()
    except BaseException:
        default_storage.delete(path_of(job))
        raise
