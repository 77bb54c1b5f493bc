"""How label files name their images."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath, PurePosixPath


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().replace("\\", "/"))


class NameIndex:
    """Finds the photos that a key means: it may be a stem, a file name or a path, in any case."""

    def __init__(self, names: Sequence[PurePath]) -> None:
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._folded: dict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            parts = PurePosixPath(_normal(name.as_posix())).parts
            tails = {"/".join(parts[start:]) for start in range(len(parts))}
            for form in tails | {tail.removesuffix(name.suffix) for tail in tails}:
                self._exact[form].append(index)
                self._folded[form.casefold()].append(index)

    def find(self, key: str) -> list[int]:
        """Positions of the names that fit best. More than one means that the key is ambiguous."""
        parts = _normal(key).split("/")
        for start in range(len(parts)):
            tail = "/".join(parts[start:])
            if found := self._exact.get(tail) or self._folded.get(tail.casefold()):
                return sorted(set(found))
        return []


def stems_that_collide(names: Sequence[PurePath]) -> set[str]:
    """Folded, since some file systems ignore case."""
    return {stem for stem, count in Counter(map(folded_stem, names)).items() if count > 1}


def folded_stem(name: PurePath) -> str:
    return _normal(name.stem).casefold()


def keys_for(names: Sequence[PurePath]) -> list[str]:
    """Each photo's stem or, where stems collide, its whole relative path."""
    colliding = stems_that_collide(names)
    return [name.as_posix() if folded_stem(name) in colliding else name.stem for name in names]
