"""Files to be read later, wherever they are kept."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import files_under, is_photo


@dataclass(frozen=True, slots=True)
class Source:
    name: PurePath
    size: int
    fetch: Callable[[], bytes]

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise InputError(_("larger than %(limit)d MB") % {"limit": limit // 2**20})
        try:
            return self.fetch()
        except OSError as error:
            raise InputError(_("can't be read (%(cause)s)") % {"cause": error.strerror or error}) from None

    @property
    def is_json(self) -> bool:
        return self.name.suffix.lower() == ".json"


def sources_at(path: Path) -> list[Source]:
    """A file, or the files below a folder. Bytes of a name that are not UTF-8 become "?"."""
    return [
        Source(PurePath(str(name).encode(errors="replace").decode()), file.stat().st_size, file.read_bytes)
        for name, file in files_under(path).items()
    ]


def photos_among(sources: list[Source], path: Path) -> list[Source]:
    """The photos of what was found at `path`, which must hold some."""
    if found := [source for source in sources if is_photo(source.name)]:
        return found
    raise InputError(_("%(path)s holds no JPEG, PNG, WebP, BMP or TIFF photo.") % {"path": path})
