"""Changing a project's list of names."""

import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Self

from django.db import transaction

from annotation import events
from annotation.accounts.models import User
from annotation.images import store
from annotation.labeling.events import PrefillOutdated
from annotation.names import lists
from annotation.names.lookup import CurrentNames
from annotation.names.models import NameList, RemovedName
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.formats import name_lists
from mlcore.formats.name_lists import NameFile
from mlcore.names.index import MAX_NAMES
from mlcore.names.keys import tidied


@dataclass(frozen=True, slots=True)
class NamesReport:
    added: int
    known: int
    listed: int
    duplicates: int
    problem_count: int
    problems: list[str]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class _State:
    folder: str
    removed: frozenset[str]

    @classmethod
    def of(cls, project: Project) -> Self:
        folder = NameList.objects.filter(project=project).values_list("folder", flat=True).first()
        return cls(folder or "", lists.removed(project.pk))


def add(*, project: Project, by: User | None, given: NameFile, replace: bool = False) -> NamesReport:
    """Add names to the list, or replace it by them. Adding the same names again changes nothing.

    The index is built outside any transaction, and built again if somebody else changed the list meanwhile.
    """
    while True:
        before = _State.of(project)
        kept = set() if replace else _listed(project, before.removed)
        if len(names := kept | given.names) > MAX_NAMES:
            raise name_lists.too_many()
        added = len(names) - len(kept)
        if not added or _swap(project, by, before, names, lists.REPLACED if replace else lists.ADDED, added):
            left_out = given.duplicates, given.problem_count, given.problems, given.notes
            return NamesReport(added, len(given.names) - added, len(names), *left_out)


@events.atomic()
def clear(*, project: Project, by: User) -> None:
    """Delete the list. The accepted keywords still count."""
    projects.lock(project)
    if folder := _State.of(project).folder:
        NameList.objects.filter(project=project).delete()
        project.removed_names.update(listed=False)
        _record_change(project, by, lists.CLEARED, folder)


@transaction.atomic
def remove(*, project: Project, by: User, name: str) -> None:
    """Keep a name from counting, be it listed or a keyword. Labels that have it stay as they are."""
    projects.lock(project)
    name, current = tidied(name), CurrentNames(project.pk)
    if not current.has(name):
        raise RemovedName.DoesNotExist
    is_given = current.listed is not None and lists.is_given(current.listed, name)
    project.removed_names.create(digest=lists.digest(name), listed=is_given)
    projects.audit(project, by, "name_removed")


def _listed(project: Project, removed: frozenset[str]) -> set[str]:
    names = lists.given_names(index) if (index := lists.load(project.pk)) else []
    return {name for name in names if not removed or lists.digest(name) not in removed}


def _swap(
    project: Project, by: User | None, before: _State, names: set[str], action: str, added: int
) -> bool:
    """Store the names as the list. Returns False if somebody has changed it since `before`."""
    restored = before.removed.intersection(map(lists.digest, names)) if before.removed else ()
    folder, is_swapped = f"projects/{project.pk}/names/{token_hex(8)}", False
    try:
        with tempfile.TemporaryDirectory() as scratch:
            lists.indexed(names).save(Path(scratch))
            store.save_folder(Path(scratch), folder)
        with events.atomic():
            projects.lock(project)
            if _State.of(project) != before:
                return False
            NameList.objects.update_or_create(
                project=project, defaults={"folder": folder, "size": len(names)}
            )
            project.removed_names.filter(digest__in=restored).delete()
            project.removed_names.update(listed=False)
            _record_change(project, by, action, before.folder, count=added)
        is_swapped = True
    finally:
        if not is_swapped:
            store.delete_folder(folder)
    return True


def _record_change(project: Project, by: User | None, action: str, earlier: str, **details: int) -> None:
    projects.audit(project, by, action, **details)
    events.record(PrefillOutdated(project))
    if earlier:
        transaction.on_commit(partial(store.delete_folder, earlier), robust=True)
