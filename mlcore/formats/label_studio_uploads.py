"""Finding the photo behind an upload to Label Studio, which renames it.

It puts eight random digits before the name. Django then turns spaces into underscores, drops all marks but
"-" and ".", and cuts the name short if the whole path has more than 100 characters.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

MAX_PATH = 100

_UPLOAD = re.compile(r"(?:^|[/\\])(upload[/\\](?:\d+[/\\])?([0-9a-f]{8}-([^/\\]+)))$")
_SHORTENED = re.compile(r"([^.]*|.*)_[A-Za-z0-9]{7}(\..+)")
"""Django ends a shortened name with seven random characters, before its suffixes."""


@dataclass(frozen=True, slots=True)
class Upload:
    path: str
    """As in upload/1/0a1b2c3d-IMG_1_2.jpg."""
    stored_name: str
    name: str
    """The name without its random prefix."""


def parse_upload_path(path: str) -> Upload | None:
    match = _UPLOAD.search(path) if "upload" in path else None
    return Upload(*match.groups()) if match else None


def _renamed(name: str) -> set[str]:
    """Return the names that Label Studio may give a file. On macOS, combining accents may get dropped."""
    forms = (unicodedata.normalize(form, name) for form in ("NFC", "NFD"))
    return {re.sub(r"[^-\w.]", "", form.rstrip().replace(" ", "_")) for form in forms}


class RenamedPhotos:
    """Photos by the names that Label Studio would give them."""

    def __init__(self, names: Sequence[PurePath]) -> None:
        self._sorted = sorted(
            (renamed.casefold(), renamed, at)
            for at, name in enumerate(names)
            for renamed in _renamed(name.name)
        )

    def find(self, upload: Upload) -> list[int]:
        """Positions of the photos that fit best: by the whole name, by its start, or with another suffix."""
        stem = PurePath(upload.name).stem
        alike = self._starting(f"{stem}.")
        found = {at for name, at in alike if name == upload.name}
        if not found and len(upload.path) == MAX_PATH and (short := _SHORTENED.fullmatch(upload.name)):
            found = {at for name, at in self._starting(short[1]) if name.endswith(short[2])}
        return sorted(
            found or {at for name, at in alike if PurePath(name).stem.casefold() == stem.casefold()}
        )

    def _starting(self, start: str) -> list[tuple[str, int]]:
        first, last = (bisect_left(self._sorted, (start.casefold() + end,)) for end in ("", "\U0010ffff"))
        return [(name, at) for _folded, name, at in self._sorted[first:last]]
