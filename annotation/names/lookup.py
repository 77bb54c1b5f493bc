"""Looking up a project's known names while a person waits."""

from collections import Counter
from collections.abc import Callable, Iterable

from annotation.errors import Conflict
from annotation.images.models import Image
from annotation.names import keywords, lists
from annotation.names.models import NameList
from mlcore.names.index import NameIndex
from mlcore.names.keys import key_of
from mlcore.names.known import KnownNames

COMPLETIONS = 8
SPARE = 24
"""This many more names are looked up than are wanted, since some may no longer count."""


class CurrentNames:
    """A project's names for one request. With a photo being `seen`, its own label tells nothing."""

    def __init__(self, project_id: int, seen: Image | None = None) -> None:
        self._project_id, self._seen = project_id, seen
        self.listed: NameIndex | None = None
        self.problem = ""
        """Why the list can't be used. Labelling goes on without it, and the admins' page says so."""
        try:
            self.listed = lists.load(project_id)
        except Conflict as error:
            self.problem = str(error)
        self._keywords = keywords.cached(project_id)
        self._removed = lists.removed(project_id)
        self.indexes = [one.index for one in self._keywords] + ([self.listed] if self.listed else [])

    def is_listed(self, name: str) -> bool:
        index = self.listed
        return index is not None and name in map(index.name, index.spellings(key_of(name)))

    def has(self, name: str) -> bool:
        is_indexed = any(name in one.witnesses for one in self._keywords) or self.is_listed(name)
        return is_indexed and bool(self.counting([name]))

    def keyword_count(self) -> int:
        names = {name for one in self._keywords for name in one.witnesses}
        return sum(lists.digest(name) not in self._removed for name in names) if self._removed else len(names)

    def counting(self, names: Iterable[str]) -> list[str]:
        """Return those of the indexes' names that count at this moment, in their order."""
        kept = [name for name in dict.fromkeys(names) if lists.digest(name) not in self._removed]
        unlisted = {name for name in kept if any(name in one.witnesses for one in self._keywords)}
        unlisted = {name for name in unlisted if not self.is_listed(name)}
        gone = unlisted - keywords.vouched(unlisted, self._keywords, self._project_id, self._seen)
        return [name for name in kept if name not in gone]

    def matching(self, text: str, limit: int) -> list[tuple[str, int]]:
        """Return names and their photo counts: first those that begin with the text, then any with it."""
        key = key_of(text)
        found = self._ranked(lambda index: index.starting_with(key, limit + SPARE + len(self._removed)))
        if len(found) < limit:
            found += self._ranked(lambda index: index.containing(key, limit + SPARE + len(self._removed)))
        return found[:limit]

    def _ranked(self, find: Callable[[NameIndex], list[int]]) -> list[tuple[str, int]]:
        uses: Counter[str] = Counter()
        photos: Counter[str] = Counter()
        for index in self.indexes:
            for entry in find(index):
                uses[name := index.name(entry)] += int(index.uses[entry])
                photos[name] += 0 if index is self.listed else int(index.uses[entry])
        ranked = sorted(uses, key=lambda name: (-uses[name], len(name), name))
        return [(name, photos[name]) for name in self.counting(ranked)]


def has_names(project_id: int) -> bool:
    """Whether the project has a list or a keyword. The editors look nothing up if it has neither."""
    return NameList.objects.filter(project=project_id).exists() or keywords.labels_of(project_id).exists()


def complete(image: Image, typed: str) -> list[str]:
    """Return the names that a person who labels this photo may be typing."""
    if not key_of(typed):
        return []
    return [name for name, _uses in CurrentNames(image.project_id, image).matching(typed, COMPLETIONS)]


def known_for(image: Image) -> KnownNames:
    """Return the names for one request about this photo. Using them queries the database."""
    current = CurrentNames(image.project_id, image)
    return KnownNames(current.indexes, current.has)


def for_reading(project_id: int) -> KnownNames:
    """Return the names as they are now, for reading many photos in threads that don't use the database."""
    listed, removed = lists.load(project_id), lists.removed(project_id)
    indexes = [index for index in (keywords.for_reading(project_id), listed) if index]
    return KnownNames(indexes, lambda name: lists.digest(name) not in removed)
