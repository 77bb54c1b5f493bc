"""Making and restoring a backup: `database.jsonl.gz`, and under `files/` what its rows refer to."""

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection
from filelock import FileLock, Timeout

from annotation.accounts.models import Invitation
from annotation.datasets.models import Entry, UploadedFile
from annotation.glyphs.models import Font
from annotation.images.models import Image
from annotation.labeling.models import Annotation
from annotation.learning.models import ModelVersion
from annotation.names.models import NameList
from annotation.projects.models import AuditEntry
from mlcore.messages import InputError
from mlcore.names.index import NameIndex
from mlcore.networks.threads import prefetch_map
from streetscribe.backups import tables

DATABASE, FILES, NOTE = "database.jsonl.gz", "files", "streetscribe-backup.txt"
ABOUT = (
    "A backup for `streetscribe restore`. It holds unblurred photos and password hashes: keep it private.\n"
)
TRIES = 3
THREADS = 8

OnProgress = Callable[[float], object]


@dataclass(frozen=True, slots=True)
class Summary:
    rows: int
    files: int
    lost: list[str]
    """Files that the database refers to, and that the store doesn't have."""


def back_up(folder: Path, watch: OnProgress) -> Summary:
    """Write or update a backup in the folder, copying only new files.

    An earlier backup there stays whole until the new one is complete.
    """
    if (
        folder.exists()
        and any(one.name != "lost+found" for one in folder.iterdir())
        and not (folder / NOTE).exists()
    ):
        raise InputError(f"{folder} is neither empty nor a backup.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / FILES).mkdir(exist_ok=True)
    (folder / NOTE).write_text(ABOUT)
    try:
        with FileLock(folder / "backup.lock", timeout=0):
            return _update(folder, watch)
    except Timeout:
        raise InputError(f"Another backup into {folder} is under way.") from None


def _update(folder: Path, watch: OnProgress) -> Summary:
    draft, lost_before = folder / f"{DATABASE}.part", None
    if (folder / DATABASE).exists():
        newest = tables.read_metadata(folder / DATABASE)[1].get("newest", {})
        if not all(apps.get_model(model).objects.filter(**row).exists() for model, row in newest.items()):
            raise InputError(
                f"{folder} holds work that this site lacks: it is another site's backup, or a later one. "
                "Check STREETSCRIBE_HOME and DATABASE_URL, or use a new folder."
            )
    # Blurring or erasing a photo after the snapshot deletes its file, so a new snapshot is then taken.
    for _ in range(TRIES):
        with tables.snapshot():
            rows, names, newest = tables.dump(draft), sorted(_referenced_files()), _newest_rows()
        copied = _copy_all(partial(_copy_out, folder / FILES), names, watch)
        lost = [name for name, found in zip(names, copied, strict=True) if not found]
        if not lost or lost == lost_before:
            break
        lost_before = lost
    tables.append_footer(draft, {"files": len(names) - len(lost), "newest": newest})
    os.sync()
    draft.replace(folder / DATABASE)
    # What has been erased from the site goes from its backup too.
    for name in set(_names_in(folder / FILES)).difference(names):
        (folder / FILES / name).unlink()
    return Summary(rows, len(names) - len(lost), lost)


def restore(folder: Path, watch: OnProgress) -> Summary:
    """Restore a backup into an empty site. The caller then migrates.

    The rows are loaded last, in one transaction, so an interrupted restore can be repeated.
    """
    present = set(connection.introspection.table_names())
    for model in tables.app_models():
        # A site that was only started holds the first admin's unused link, and nothing else.
        counts = model is not Invitation and not hasattr(model, "derived")
        if counts and model._meta.db_table in present and model._base_manager.exists():
            raise InputError("This site already holds data. Restore into a new data folder or database.")
    migrations, seal = tables.read_metadata(folder / DATABASE)
    if len(names := list(_names_in(folder / FILES))) < seal.get("files", 0):
        raise InputError(f"The backup has only {len(names)} of its {seal['files']} files. Copy it again.")
    if Invitation._meta.db_table in present:
        Invitation.objects.all()._raw_delete(connection.alias)
    _copy_all(partial(_copy_in, folder / FILES), names, watch)
    return Summary(tables.load(folder / DATABASE, migrations), len(names), [])


def _newest_rows() -> dict[str, Any]:
    """Return the newest row of each append-only table.

    A site that has these rows is the one that was backed up, and has lost nothing since.
    """
    rows = {
        model._meta.label: model.objects.values("pk", "created_at").last()
        for model in (AuditEntry, Annotation)
    }
    return {label: row for label, row in rows.items() if row}


def _referenced_files() -> set[str]:
    """Return the stored files that the database refers to.

    Exports, indexes of glyphs and the checkpoints of unfinished runs are left out.
    """
    photos = Image.objects.values_list("original", "unblurred", "served").iterator()
    names = {name for three in photos for name in three}
    # A release keeps the copy that it was made with, unless more of the photo has been blurred since.
    released = Entry.objects.filter(image__erased=False).values_list("served", flat=True).distinct()
    names.update(name for name in released.iterator() if name not in names and default_storage.exists(name))
    names.update(UploadedFile.objects.values_list("path", flat=True))
    names.update(Font.objects.values_list("path", flat=True))
    for model in ModelVersion.objects.values_list("folder", flat=True):
        names.update(f"{model}/{name}" for name in _stored_files_in(model) or ["model.json"])
    for folder in NameList.objects.values_list("folder", flat=True):
        names.update(f"{folder}/{name}" for name in NameIndex.file_names())
    return names - {""}


def _stored_files_in(folder: str) -> list[str]:
    try:
        return default_storage.listdir(folder)[1]
    except FileNotFoundError:
        return []


def _names_in(root: Path) -> Iterable[str]:
    return (path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())


def _copy_all(copy: Callable[[str], bool], names: list[str], watch: OnProgress) -> list[bool]:
    done = []
    with closing(prefetch_map(copy, names, THREADS)) as results:
        for found in results:
            done.append(found)
            watch(len(done) / len(names))
    return done


def _copy_out(root: Path, name: str) -> bool:
    """Copy a stored file into the backup, and return whether the backup now has it.

    A photo is named by its hash, so one that is already there is not copied again.
    """
    if (target := root / name).exists() and "/models/" not in name:
        return True
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.part")
    try:
        with default_storage.open(name) as source, draft.open("wb") as file:
            shutil.copyfileobj(source, file)
    except FileNotFoundError:
        return target.exists()
    draft.replace(target)
    return True


def _copy_in(root: Path, name: str) -> bool:
    with (root / name).open("rb") as file:
        return bool(default_storage.save(name, File(file)))
