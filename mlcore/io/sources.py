"""`Source`, a file in a folder, an archive or a bucket, and the listing of local folders."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from mlcore.io.encodings import decode_leniently
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_photo, is_system_file


@dataclass(frozen=True, slots=True)
class Source:
    name: PurePath
    size: int
    open: Callable[[], IO[bytes]]
    """Opens a new, seekable file each time, so that threads can share a source."""

    def read(self, limit: int) -> bytes:
        with self.opened(limit) as file:
            return file.read()

    @contextmanager
    def opened(self, limit: int) -> Iterator[IO[bytes]]:
        """Open the file, raising an InputError if it is over `limit` bytes or can't be read."""
        if self.size > limit:
            raise InputError(_("larger than %(limit)d MB") % {"limit": limit // 2**20})
        try:
            with self.open() as file:
                yield file
        except OSError as error:
            raise unreadable_error(error) from None


def unreadable_error(error: Exception) -> InputError:
    cause = str(getattr(error, "strerror", None) or error).partition("\n")[0].rstrip(":")
    return InputError(_("can't be read (%(cause)s)") % {"cause": cause})


def list_sources(path: Path) -> list[Source]:
    """List a file, or the files below a folder by their relative names, without system files."""
    if path.is_file():
        return [_source(path, path.parent)]
    if not path.is_dir():
        raise InputError(_("%(path)s does not exist.") % {"path": path})
    return [_source(file, path) for file in _files_below(path, frozenset())]


def _files_below(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Yield the files below a folder. Symbolic links are followed, unless they form a loop."""
    if (real := folder.resolve()) in above:
        return
    for entry in sorted(folder.iterdir()):
        if is_system_file(PurePath(entry.name)):
            continue
        if entry.is_dir():
            yield from _files_below(entry, above | {real})
        elif entry.is_file():
            yield entry


def _source(file: Path, root: Path) -> Source:
    """Build a source, decoding each path part alone: unpacked ZIP files may mix GBK and UTF-8 names."""
    name = PurePath(
        *(
            part if part.isascii() else decode_leniently(os.fsencode(part))
            for part in file.relative_to(root).parts
        )
    )
    return Source(name, file.stat().st_size, lambda: file.open("rb"))


def require_photos(sources: list[Source], path: Path) -> list[Source]:
    """Return the photos among the sources, and raise an InputError if there is none."""
    if found := [source for source in sources if is_photo(source.name)]:
        return found
    raise InputError(_("%(path)s holds no JPEG, PNG, WebP, HEIC, BMP or TIFF photo.") % {"path": path})
