"""The export job: LSVT JSON with the images, into a folder or a ZIP file."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

import orjson
from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from annotation.images.models import Image
from annotation.jobs.models import Job
from annotation.jobs.runner import Attempt
from annotation.labeling import labels, selectors
from annotation.labeling.services import imported
from annotation.projects import services as projects
from mlcore.formats import label_set, lsvt, naming
from mlcore.messages import InputError
from mlcore.photos import is_litter

Put = Callable[[str, IO[bytes]], None]
"""Adds a file, by its name in the export."""

_SUFFIXES = {".jpg": (".jpg", ".jpeg"), ".png": (".png",)}


def archive_path(job: Job) -> str:
    return f"projects/{job.project_id}/exports/{job.pk}.zip"


def run(attempt: Attempt) -> dict[str, Any]:
    out = attempt.job.parameters.get("out")
    with _folder(Path(out)) if out else _archive(archive_path(attempt.job)) as put:
        report = _write(attempt, put, attempt.job.parameters.get("unreviewed", False))
    return report | {"downloadable": not out}


def _write(attempt: Attempt, put: Put, with_unreviewed: bool) -> dict[str, Any]:
    project = attempt.project
    chosen = dict(
        selectors.labelled_images(project, with_unreviewed=with_unreviewed).values_list("pk", "name")
    )
    waiting, rework = selectors.unreviewed(project).count(), selectors.in_rework(project).count()
    if not chosen:
        raise InputError(
            _("There is no accepted label to export. Awaiting review: %(waiting)d. In rework: %(rework)d.")
            % {"waiting": waiting, "rework": rework}
        )
    with attempt.owning():
        projects.lock(project)
        imported.deal_leftovers(project)
    colliding = naming.stems_that_collide([PurePath(name) for name in chosen.values()])
    counts = dict.fromkeys(("images", "full_labels", "weak_labels", "unchecked", "renamed"), 0)
    splits = {}
    with tempfile.TemporaryFile() as full_file, tempfile.TemporaryFile() as weak_file:
        with lsvt.writer(full_file) as add_full, lsvt.writer(weak_file) as add_weak:
            for entry in selectors.labelled(project, list(chosen), with_unreviewed=with_unreviewed):
                name = _file_name(entry.image, colliding)
                with default_storage.open(str(entry.image.served)) as photo:
                    put(f"images/{name}", photo)
                if entry.full:
                    add_full(name.stem, labels.lines_of(entry.full))
                if entry.weak:
                    add_weak(name.stem, labels.keywords_of(entry.weak))
                splits[name.stem] = entry.image.scene.split
                counts["images"] += 1
                counts["full_labels"] += bool(entry.full)
                counts["weak_labels"] += bool(entry.weak)
                counts["unchecked"] += not entry.checked
                counts["renamed"] += name.name != entry.image.name
                attempt.progress(counts["images"] / len(chosen))
        for file_name, file in ((label_set.FULL_FILE, full_file), (label_set.WEAK_FILE, weak_file)):
            file.seek(0)
            put(file_name, file)
    report = counts | {
        "left_out_images": project.images.count() - counts["images"],
        "left_out_awaiting_review": 0 if with_unreviewed else waiting,
        "left_out_in_rework": rework,
    }
    manifest = {"format": label_set.MANIFEST_FORMAT, "version": 1, "counts": report, "splits": splits}
    put(label_set.MANIFEST, io.BytesIO(orjson.dumps(manifest, option=orjson.OPT_INDENT_2)))
    return report


def _file_name(image: Image, colliding: set[str]) -> PurePath:
    """The photo's own name, unless another has its stem or its copy is in another format."""
    name, served = PurePath(image.name), PurePath(str(image.served)).suffix
    stem = (naming.made_unique(name, image.sha256) if naming.folded_stem(name) in colliding else name).stem
    return PurePath(stem + (name.suffix if name.suffix.lower() in _SUFFIXES[served] else served))


@contextmanager
def _folder(out: Path) -> Iterator[Put]:
    """Files take their place only once all are written, so a run that stops leaves no half export."""
    if out.exists() and (
        not out.is_dir() or not all(is_litter(PurePath(file.name)) for file in out.iterdir())
    ):
        raise InputError(_("%(path)s is not empty. Export into a new folder.") % {"path": out})
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as scratch:

        def put(name: str, file: IO[bytes]) -> None:
            Path(scratch, name).parent.mkdir(exist_ok=True)
            with Path(scratch, name).open("wb") as target:
                shutil.copyfileobj(file, target)

        yield put
        for written in list(Path(scratch).iterdir()):
            written.rename(out / written.name)


@contextmanager
def _archive(path: str) -> Iterator[Put]:
    with tempfile.TemporaryFile() as scratch:
        with zipfile.ZipFile(scratch, "w") as archive:

            def put(name: str, file: IO[bytes]) -> None:
                with archive.open(name, "w", force_zip64=True) as target:
                    shutil.copyfileobj(file, target)

            yield put
        default_storage.save(path, File(scratch))
