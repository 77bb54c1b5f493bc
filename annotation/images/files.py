"""A photo's files in storage. Nothing here touches the database, so it may run in threads."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from annotation.images.models import Image
from annotation.images.store import save_whole
from mlcore.copies import clean_copy
from mlcore.messages import InputError
from mlcore.photos import Pixels, decode
from mlcore.privacy.covers import BlurredCopy, Cover, blurred_copy, is_quick_to_blur

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class StoredCopy:
    sha256: str
    path: str


@dataclass(frozen=True, slots=True)
class StoredPhoto:
    name: str
    folder: str
    path: str
    original: StoredCopy
    unblurred: StoredCopy
    width: int
    height: int
    orientation: int
    fingerprint: int


def store(project_id: int, name: str, data: bytes, root: str = "") -> StoredPhoto:
    """Check a photo and keep it with its clean copy. Files are named by content, so this can be repeated.

    `root` is the name of the folder that `name` is relative to.
    """
    copy = clean_copy(data)
    unblurred = _store_once(project_id, "copies", copy.data, copy.suffix)
    original = unblurred if copy.data == data else _store_once(project_id, "originals", data, "")
    path = _printable(name)
    return StoredPhoto(
        _short_name(path),
        "/".join(path.parent.parts)[-255:],
        "/".join((*_printable(root).parts, *path.parts))[-1000:],
        original,
        unblurred,
        copy.width,
        copy.height,
        copy.orientation,
        copy.fingerprint,
    )


def blur(image: Image, covers: Sequence[dict[str, Any]]) -> StoredCopy:
    """Store a copy with these covers blurred. With none, return the unblurred copy."""
    unblurred = PurePath(str(image.unblurred))
    if not covers:
        return StoredCopy(unblurred.stem, unblurred.as_posix())
    return _store_once(image.project_id, "copies", blurred(image, covers), unblurred.suffix)


def blur_further(image: Image, added: Sequence[dict[str, Any]]) -> StoredCopy:
    """Store a copy with the image's covers and the `added` ones blurred.

    Covers that are slow to blur again are copied from the served copy, unless that is lost or damaged.
    """
    earlier = list(map(Cover.from_json, image.covers))
    if not is_quick_to_blur(earlier, image.width, image.height):
        with suppress(FileNotFoundError, InputError):
            previous = BlurredCopy(read(str(image.served)), earlier)
            data = blurred_copy(read(str(image.unblurred)), list(map(Cover.from_json, added)), previous)
            return _store_once(image.project_id, "copies", data, PurePath(str(image.unblurred)).suffix)
    return blur(image, [*image.covers, *added])


def blurred(image: Image, covers: Sequence[dict[str, Any]]) -> bytes:
    """Return the photo's bytes with these covers blurred."""
    return blurred_copy(read(str(image.unblurred)), list(map(Cover.from_json, covers)))


def copy_path(image: Image, sha256: str) -> str:
    """Return the path of the image's copy with this hash, which may have been deleted."""
    return _path(image.project_id, "copies", sha256, PurePath(str(image.unblurred)).suffix)


def lost(image: Image) -> InputError:
    """Return the error for a job that needs a lost photo. The quotes let erasing find its name."""
    message = _('The file of the photo "%(name)s" is lost. Import it again, or erase it.')
    return InputError(message % {"name": image.name})


def delete(paths: Iterable[str]) -> None:
    for path in filter(None, paths):
        default_storage.delete(path)


def exists(path: str) -> bool:
    return default_storage.exists(path)


def read(path: str) -> bytes:
    with default_storage.open(path) as file:
        return bytes(file.read())


def pixels(path: str) -> Pixels:
    return decode(read(path))


def pixels_if_readable(path: str) -> Pixels | None:
    """Decode a photo, or log the error and return None if it is lost or damaged."""
    try:
        return pixels(path)
    except (InputError, OSError) as error:
        logger.error("The photo %s is left out: %s", path, error)
        return None


def _store_once(project_id: int, folder: str, data: bytes, suffix: str) -> StoredCopy:
    sha256 = hashlib.sha256(data).hexdigest()
    path = _path(project_id, folder, sha256, suffix)
    if not (default_storage.exists(path) and default_storage.size(path) == len(data)):
        save_whole(path, ContentFile(data))
    return StoredCopy(sha256, path)


def _path(project_id: int, folder: str, sha256: str, suffix: str) -> str:
    return f"projects/{project_id}/{folder}/{sha256[:2]}/{sha256}{suffix}"


def _printable(name: str) -> PurePath:
    return PurePath("".join(c if c.isprintable() or c == "\u3000" else "_" for c in name.replace("\\", "/")))


def _short_name(path: PurePath) -> str:
    """Return the path's last part, short enough to be a file name on any system."""
    return path.stem.encode()[:220].decode(errors="ignore") + path.suffix[:10]
