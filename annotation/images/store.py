"""File storage operations that work on both a folder and an S3 bucket."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, storages

from mlcore.messages import InputError


def prepare() -> None:
    """Make the folder or the bucket if it is new."""
    storage: Any = storages["default"]
    if isinstance(storage, FileSystemStorage):
        Path(storage.path("")).mkdir(exist_ok=True)
        return
    client, name = storage.connection.meta.client, storage.bucket_name
    try:
        with suppress(client.exceptions.NoSuchBucket):
            client.list_objects_v2(Bucket=name, Prefix=storage.location, MaxKeys=1)
            return
        region = storage.region_name
        place = {"LocationConstraint": region} if region not in (None, "us-east-1") else None
        client.create_bucket(Bucket=name, **{"CreateBucketConfiguration": place} if place else {})
    except (BotoCoreError, ClientError) as error:
        raise InputError(f"The S3 bucket {name} can't be used: {error}") from None


def probe() -> None:
    """Raise if the store is unreachable, such as a folder on a volume that has been unmounted."""
    if isinstance(storage := storages["default"], FileSystemStorage):
        storage.listdir("")
    else:
        storage.exists("projects/probe")


def save_whole(name: str, file: "File[Any]") -> None:
    """Store all of a file or none of it: a part would keep a full disk full, and no row would name it."""
    try:
        storages["default"].save(name, file)
    except BaseException:
        with suppress(OSError, BotoCoreError, ClientError):
            storages["default"].delete(name)
        raise


def save_folder(source: Path, name: str) -> None:
    for path in source.iterdir():
        with path.open("rb") as file:
            save_whole(f"{name}/{path.name}", File(file))


def delete_folder(name: str) -> None:
    """Delete a folder with all below it, and this host's copy of it."""
    with suppress(FileNotFoundError):
        folders, files = storages["default"].listdir(name)
        for folder in folders:
            delete_folder(f"{name}/{folder}")
        for file in files:
            storages["default"].delete(f"{name}/{file}")
    storages["default"].delete(name)
    shutil.rmtree(_cached(name), ignore_errors=True)


def _cached(name: str) -> Path:
    return Path(settings.HOME, "cache", name)


def local_folder(name: str) -> Path:
    """Return a local path for a flat, immutable folder of the store, downloading it once from S3."""
    storage = storages["default"]
    if isinstance(storage, FileSystemStorage):
        return Path(storage.path(name))
    copy = _cached(name)
    if not copy.exists() and (files := storage.listdir(name)[1]):
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            for file in files:
                with storage.open(f"{name}/{file}") as source, (draft / file).open("wb") as target:
                    shutil.copyfileobj(source, target)
            with suppress(OSError):  # Another process was first.
                draft.rename(copy)
    return copy
