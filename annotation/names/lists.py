"""The list of names that a project's admins have given: finding it and opening it."""

import hashlib
import re
from collections import Counter
from datetime import UTC, datetime
from functools import lru_cache

from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.images import store
from annotation.names.models import NameList, RemovedName
from annotation.projects.models import Project
from mlcore.names.index import NameIndex
from mlcore.names.keys import key_of

ADDED, REPLACED, CLEARED = "names_added", "names_replaced", "names_cleared"
"""The audit log's actions for a change of the list."""


_WITH_BRANCH = re.compile(r"([^(（]+?[^(（ ]) ?[(（][^()（）]+[)）]")


def indexed(names: set[str]) -> NameIndex:
    """Index a list. Maps add a branch in brackets, which signs leave out, so a name also counts without it.

    Such a chain's name has its number of branches for its `uses`. A name that was given has none.
    """
    matches = (_WITH_BRANCH.fullmatch(name) for name in names if name.endswith((")", "）")))
    chains = Counter(chain for match in matches if match and (chain := match[1]) not in names)
    return NameIndex.of([*names, *chains], chains)


def given_names(index: NameIndex) -> list[str]:
    return [name for name, uses in zip(index.names(), index.uses.tolist(), strict=True) if not uses]


def is_given(index: NameIndex, name: str) -> bool:
    return any(index.name(at) == name and not index.uses[at] for at in index.spellings(key_of(name)))


def digest(name: str) -> str:
    return hashlib.blake2b(name.encode(), digest_size=16).hexdigest()


def removed(project_id: int) -> frozenset[str]:
    """Return the digests of the names that admins have removed."""
    return frozenset(RemovedName.objects.filter(project=project_id).values_list("digest", flat=True))


def size(project: Project) -> int:
    stored = NameList.objects.filter(project=project).values_list("size", flat=True).first() or 0
    return stored - project.removed_names.filter(listed=True).count()


def changed_at(project: Project) -> datetime:
    """Return when names were last added to the list, or when it was replaced or cleared."""
    changes = project.audit_log.filter(action__in=(ADDED, REPLACED, CLEARED))
    return changes.values_list("created_at", flat=True).last() or datetime.fromtimestamp(0, UTC)


def load(project_id: int) -> NameIndex | None:
    """Return the project's list, with any names that were removed from it since it was stored."""
    missing = None
    # Another process may replace the list, and delete its folder, between the query and the reading.
    while (row := NameList.objects.filter(project=project_id).first()) and row.folder != missing:
        try:
            return _open(row.folder)
        except (FileNotFoundError, ValueError, EOFError):
            missing = row.folder
    if row:
        raise Conflict("names_lost", _("The stored list of names is lost or damaged. Replace or clear it."))
    return None


@lru_cache(8)
def _open(folder: str) -> NameIndex:
    return NameIndex.load(store.local_folder(folder))
