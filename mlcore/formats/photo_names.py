"""Matching the names in label files to photos, and naming photos in exports."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath

from mlcore.formats import label_studio_uploads

_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().replace("\\", "/"))


class NameIndex:
    """Finds the photos that a key names. A key may be a stem, a file name or a path, in any letter case."""

    def __init__(self, names: Sequence[PurePath]) -> None:
        self._all = names
        self._stems: dict[str, list[int]] = defaultdict(list)
        self._names: dict[str, list[int]] = defaultdict(list)
        self._folded: dict[str, list[int]] = defaultdict(list)
        self._depths = [len(_path_suffixes(name.as_posix())) for name in names]
        for index, name in enumerate(names):
            path = name.as_posix()
            for exact, whole in ((self._stems, path.removesuffix(name.suffix)), (self._names, path)):
                for tail in _path_suffixes(whole):
                    exact[tail].append(index)
                    self._folded[tail.casefold()].append(index)

    def find(self, key: str) -> list[int]:
        """Return the positions of the names that fit best. More than one means that the key is ambiguous.

        Either may have leading folders that the other lacks, but those that both have must agree.
        The path of a Label Studio upload finds the photos that would be renamed to it.
        """
        if upload := label_studio_uploads.parse_upload_path(key):
            return self._as_named(upload.stored_name) or self._renamed.find(upload)
        return self._as_named(key)

    @cached_property
    def _renamed(self) -> label_studio_uploads.RenamedPhotos:
        return label_studio_uploads.RenamedPhotos(self._all)

    def _as_named(self, key: str) -> list[int]:
        tails = _path_suffixes(key)
        for dropped, tail in enumerate(tails):
            for found in (self._stems.get(tail), self._names.get(tail), self._folded.get(tail.casefold())):
                fitting = {
                    at for at in found or () if not dropped or self._depths[at] == len(tails) - dropped
                }
                if fitting:
                    return sorted(fitting)
        return []


def _path_suffixes(path: str) -> list[str]:
    """Return every trailing part of a path: a/b/c, b/c and c."""
    parts = [part.strip() for part in _normal(path).split("/") if part not in ("", ".", "..")]
    return ["/".join(parts[start:]) for start in range(len(parts))]


def stems_that_collide(names: Sequence[PurePath]) -> set[str]:
    """Return the stems that several names share, case-folded, since some file systems ignore case."""
    return {stem for stem, count in Counter(map(folded_stem, names)).items() if count > 1}


def folded_stem(name: PurePath) -> str:
    return _normal(name.stem).casefold()


def unique_name(name: PurePath, sha256: str) -> PurePath:
    """Return the name that an export gives a photo whose stem collides with another's."""
    return PurePath(f"{name.stem}-{sha256[:12]}{name.suffix}")


def keys_for(names: Sequence[PurePath]) -> list[str]:
    """Each photo's stem or, where stems collide, its whole relative path."""
    colliding = stems_that_collide(names)
    return [name.as_posix() if folded_stem(name) in colliding else name.stem for name in names]


def split_in_name(name: str) -> str | None:
    """Return the split that occurs as a word in the name, as in instances_val2017, if exactly one does."""
    named = {_SPLITS[word] for word in re.findall(r"[a-z]+", name.lower()) if word in _SPLITS}
    return named.pop() if len(named) == 1 else None
