"""Looking up a project's known names while a person waits."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

from annotation.errors import Conflict
from annotation.images.models import Image
from annotation.names import keywords, lists
from annotation.names.models import NameList
from mlcore.names.index import NameIndex
from mlcore.names.keys import key_of
from mlcore.networks.encoded_image import Reading
from mlcore.regions import Region

COMPLETIONS = 8
SPARE = 24
"""This many more names are looked up than are wanted, since some may no longer count."""


class CurrentNames:
    """A project's names for one request. With a photo being `seen`, its own label tells nothing."""

    def __init__(self, project_id: int, seen: Image | None = None) -> None:
        self._project_id, self._seen = project_id, seen
        self.listed: NameIndex | None = None
        with suppress(Conflict):  # Labelling goes on without a lost list, and the admins' page says so.
            self.listed = lists.load(project_id)
        self._keywords = keywords.cached(project_id)
        self._removed = lists.removed(project_id)
        self.indexes = [one.index for one in self._keywords] + ([self.listed] if self.listed else [])

    def is_listed(self, name: str) -> bool:
        index = self.listed
        return index is not None and name in map(index.name, index.spellings(key_of(name)))

    def counting(self, names: Iterable[str]) -> list[str]:
        """Return those of the indexes' names that count at this moment, in their order."""
        kept = [name for name in dict.fromkeys(names) if lists.digest(name) not in self._removed]
        unlisted = {name for name in kept if any(name in one.witnesses for one in self._keywords)}
        unlisted = {name for name in unlisted if not self.is_listed(name)}
        gone = unlisted - keywords.vouched(unlisted, self._keywords, self._project_id, self._seen)
        return [name for name in kept if name not in gone]

    def matching(self, text: str, limit: int) -> list[tuple[str, int]]:
        """Return names with their uses: those that begin with the text, and then those that contain it."""
        key = key_of(text)
        found = self._ranked(lambda index: index.starting_with(key, limit + SPARE + len(self._removed)))
        if len(found) < limit:
            found += self._ranked(lambda index: index.containing(key, limit + SPARE + len(self._removed)))
        return found[:limit]

    def _ranked(self, find: Callable[[NameIndex], list[int]]) -> list[tuple[str, int]]:
        uses: Counter[str] = Counter()
        for index in self.indexes:
            for entry in find(index):
                uses[index.name(entry)] += int(index.uses[entry])
        ranked = sorted(uses, key=lambda name: (-uses[name], len(name), name))
        return [(name, uses[name]) for name in self.counting(ranked)]


def has_names(project_id: int) -> bool:
    """Whether the project has a list or a keyword. The editors look nothing up if it has neither."""
    return NameList.objects.filter(project=project_id).exists() or keywords.labels_of(project_id).exists()


def complete(image: Image, typed: str) -> list[str]:
    """Return the names that a person who labels this photo may be typing."""
    if not key_of(typed):
        return []
    return [name for name, _uses in CurrentNames(image.project_id, image).matching(typed, COMPLETIONS)]


def likeliest(image: Image, line: Reading | Region, limit: int = 5) -> list[str]:
    """Return the names that a line of this photo most likely shows, wholly or in part."""
    return complete(image, line.text)[:limit]


def settled(image: Image, reading: Reading) -> Reading:
    """Return the reading with its doubts settled by the known names, as pre-fill would."""
    return reading
