"""The list of names that a project's admins have given: reading it, and changing it."""

import hashlib
from functools import lru_cache

from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.images import store
from annotation.names.models import NameList, RemovedName
from mlcore.names.index import NameIndex


def digest(name: str) -> str:
    return hashlib.blake2b(name.encode(), digest_size=16).hexdigest()


def removed(project_id: int) -> frozenset[str]:
    """Return the digests of the names that admins have removed."""
    return frozenset(RemovedName.objects.filter(project=project_id).values_list("digest", flat=True))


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
