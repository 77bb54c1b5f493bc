"""Reading the files inside ZIP and tar archives."""

import io
import lzma
import re
import shutil
import stat
import tarfile
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from mlcore.io.encodings import decode_leniently
from mlcore.io.sources import Source, unreadable_error
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_system_file

MAX_MEMBERS = 2_000_000
MAX_BYTES = 500 * 2**30
MAX_RATIO = 100
ANY_RATIO_BYTES = 256 * 2**20
"""Up to this size any ratio is allowed, since blank scans and label files compress to almost nothing."""

_SUFFIX = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_CORRUPTION_ERRORS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class _Member:
    name: bytes | str
    """Bytes where the archive doesn't say how its names are encoded."""
    size: int
    open: Callable[[], IO[bytes]]


def is_archive(name: PurePath) -> bool:
    return bool(_SUFFIX.search(name.name))


@contextmanager
def open_archives(sources: Iterable[Source]) -> Iterator[tuple[list[Source], list[str]]]:
    """Yield the sources with each archive replaced by its members, and a list of problems.

    Members can be read until the block ends. An archive past a limit raises an InputError.
    """
    found: list[Source] = []
    problems: list[str] = []
    with ExitStack() as stack:
        for source in sources:
            if not is_archive(source.name):
                found.append(source)
                continue
            members: list[_Member] = []
            try:
                for member in (_zip_members if source.name.suffix.lower() == ".zip" else _tar_members)(
                    source, stack
                ):
                    members.append(member)
            except (*_CORRUPTION_ERRORS, NotImplementedError) as error:
                problems.append(f"{source.name.as_posix()}: {unreadable_error(error)}")
            for inner in _member_sources(source, members):
                if is_archive(inner.name):
                    cause = _("an archive inside an archive is not opened")
                    problems.append(f"{inner.name.as_posix()}: {cause}")
                else:
                    found.append(inner)
        yield found, problems


def _member_sources(archive: Source, members: list[_Member]) -> Iterator[Source]:
    folder = archive.name.parent / _SUFFIX.sub("", archive.name.name)
    # Decoded together, because a short name in GBK is often valid UTF-8 too.
    raw = [
        member.name.partition(b"\0")[0].replace(b"\n", b"_")
        for member in members
        if isinstance(member.name, bytes)
    ]
    guessed = iter(decode_leniently(b"\n".join(raw)).split("\n"))
    for member in members:
        path = member.name if isinstance(member.name, str) else next(guessed, "")
        name = PurePath(*(part for part in re.split(r"[/\\]", path) if part != ".."))
        if name.parts and not is_system_file(name):
            yield Source(folder / name, member.size, member.open)


def _check_limits(archive: Source, members: int, size: int) -> None:
    if members > MAX_MEMBERS or size > min(MAX_BYTES, max(ANY_RATIO_BYTES, MAX_RATIO * archive.size)):
        raise InputError(
            _(
                "%(file)s is past the limits for an archive: %(members)d files, %(size)d GB unpacked, "
                "and %(ratio)d times its own size. Unpack it yourself, and import the folder."
            )
            % {"file": archive.name, "members": MAX_MEMBERS, "size": MAX_BYTES // 2**30, "ratio": MAX_RATIO}
        )


def _zip_members(source: Source, stack: ExitStack) -> Iterator[_Member]:
    """Yield a ZIP file's members. They are read on demand, so nothing is extracted to disk."""
    archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(source.open())))
    entries = archive.infolist()
    _check_limits(source, len(entries), sum(entry.file_size for entry in entries))
    lock = threading.Lock()
    left_out = False
    for entry in entries:
        if entry.is_dir() or stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
            continue
        # With other methods, Python would unpack past the size that the entry states.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            left_out = True
            continue
        name = entry.filename if entry.flag_bits & _UTF8_NAME else entry.orig_filename.encode("cp437")
        yield _Member(name, entry.file_size, partial(_open_zip_member, archive, entry, lock))
    if left_out:
        raise NotImplementedError(_("files in it have a password, or are not packed with Deflate"))


def _open_zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, lock: threading.Lock) -> IO[bytes]:
    try:
        with lock, archive.open(entry) as member:
            # One byte more than stated reaches the checksum, and bounds what is inflated.
            return io.BytesIO(member.read(entry.file_size + 1))
    except (*_CORRUPTION_ERRORS, NotImplementedError) as error:
        raise unreadable_error(error) from None


def _tar_members(source: Source, stack: ExitStack) -> Iterator[_Member]:
    """Extract a tar file's members to temporary files, named by number and never by their own names."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="streetscribe-")))
    size = 0
    with source.open() as file, tarfile.open(fileobj=file, encoding="utf-8") as archive:
        for number, entry in enumerate(archive, start=1):
            size += entry.size
            _check_limits(source, number, size)
            if entry.isreg() and (member := archive.extractfile(entry)):
                path = folder / str(number)
                with path.open("wb") as target:
                    shutil.copyfileobj(member, target)
                name = entry.name.encode("utf-8", "surrogateescape")
                yield _Member(name, entry.size, partial(io.FileIO, path))
        # The checksum of a packed tar comes after its last member.
        if archive.fileobj:
            archive.fileobj.read(2**20)
