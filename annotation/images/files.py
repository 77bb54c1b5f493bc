"""A photo's files in storage. Nothing here touches the database, so it may run in threads."""

import hashlib
from dataclasses import dataclass
from pathlib import PurePath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from mlcore.copies import clean_copy
from mlcore.photos import Pixels, decode


@dataclass(frozen=True, slots=True)
class StoredPhoto:
    name: str
    sha256: str
    served_sha256: str
    original: str
    served: str
    width: int
    height: int
    orientation: int
    fingerprint: int


def store(project_id: int, name: str, data: bytes) -> StoredPhoto:
    """Check a photo and keep it with its clean copy. Files are named by content, so this can be repeated."""
    copy = clean_copy(data)
    served_sha256, served = _keep(project_id, "served", copy.data, copy.suffix)
    sha256, original = (
        (served_sha256, served) if copy.data == data else _keep(project_id, "originals", data, "")
    )
    return StoredPhoto(
        _tidy(name),
        sha256,
        served_sha256,
        original,
        served,
        copy.width,
        copy.height,
        copy.orientation,
        copy.fingerprint,
    )


def read(path: str) -> bytes:
    with default_storage.open(path) as file:
        return bytes(file.read())


def pixels(path: str) -> Pixels:
    return decode(read(path))


def _keep(project_id: int, folder: str, data: bytes, suffix: str) -> tuple[str, str]:
    sha256 = hashlib.sha256(data).hexdigest()
    path = f"projects/{project_id}/{folder}/{sha256[:2]}/{sha256}{suffix}"
    if not (default_storage.exists(path) and default_storage.size(path) == len(data)):
        default_storage.save(path, ContentFile(data))
    return sha256, path


def _tidy(name: str) -> str:
    """The last part of the name, fit to be a file's name again on any system."""
    path = PurePath("".join(c if c.isprintable() or c == "\u3000" else "_" for c in name.replace("\\", "/")))
    return path.stem.encode()[:220].decode(errors="ignore") + path.suffix[:10]
