"""The further columns of photos: taking them from a sheet, and removing one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import IO

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.images.models import ColumnValue, Image
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.transactions import pause_for_other_writers
from mlcore.batching import batches
from mlcore.formats import column_sheets, photo_names
from mlcore.messages import InputError

PROBLEMS_LISTED = 100


@dataclass(slots=True)
class ColumnReport:
    columns: list[str]
    photos: int = 0
    problem_count: int = 0
    problems: list[str] = field(default_factory=list)


def counts(project: Project) -> dict[str, int]:
    """Return the project's columns, each with the number of photos that have a value in it."""
    return dict(project.column_values.order_by("name").values_list("name").annotate(count=Count("*")))


def of_images(image_ids: Collection[int]) -> dict[int, dict[str, str]]:
    found: dict[int, dict[str, str]] = {pk: {} for pk in image_ids}
    for batch in batches(image_ids):
        values = ColumnValue.objects.filter(image__in=batch).order_by("name")
        for image_id, name, value in values.values_list("image", "name", "value"):
            found[image_id][name] = value
    return found


def add(*, project: Project, by: User | None, file: IO[bytes], name: str, encoding: str = "") -> ColumnReport:
    """Store a sheet's cells with the photos that its rows name. An empty cell removes the value."""
    photos = list(project.images.order_by("pk").values_list("pk", "path"))
    index = photo_names.NameIndex([PurePath(path) for _pk, path in photos])
    sheet = column_sheets.read(file, name, lambda cell: bool(index.find(cell)), encoding)
    if len({*counts(project), *sheet.names}) > column_sheets.MAX_COLUMNS:
        raise InputError(_("A project may have %(most)d columns.") % {"most": column_sheets.MAX_COLUMNS})
    problems = sheet.problems
    cells: dict[int, dict[str, str]] = {}
    for place, key, values in sheet.rows:
        found, about = index.find(key), {"place": place, "key": key[:200]}
        if len(found) > 1:
            # Another column may hold its folder.
            ends = tuple(f"/{value.strip('/')}/{key}" for value in values.values() if value)
            in_folder = [at for at in found if f"/{photos[at][1]}".endswith(ends)]
            found = in_folder if len(in_folder) == 1 else found
        if not found:
            problems.append(_('%(place)s: there is no photo "%(key)s".') % about)
        elif len(found) > 1:
            about["paths"] = ", ".join(photos[at][1] for at in found[:3])
            problems.append(
                _('%(place)s: "%(key)s" fits several photos (%(paths)s). Give its folder.') % about
            )
        elif any(
            cells.setdefault(photos[found[0]][0], {}).setdefault(*pair) != pair[1] for pair in values.items()
        ):
            problems.append(
                _('%(place)s: an earlier row has other values for "%(key)s", and is used.') % about
            )
    for batch in batches(cells):
        with pause_for_other_writers():
            _store(project, {pk: cells[pk] for pk in batch}, sheet.names)
    if cells:
        projects.audit(project, by, "columns_added", names=", ".join(sheet.names), count=len(cells))
    return ColumnReport(sheet.names, len(cells), len(problems), problems[:PROBLEMS_LISTED])


@transaction.atomic
def _store(project: Project, cells: dict[int, dict[str, str]], names: Sequence[str]) -> None:
    projects.lock(project)
    present = list(Image.objects.filter(pk__in=cells).values_list("pk", flat=True))
    for name in names:
        ColumnValue.objects.filter(name=name, image__in=[pk for pk in present if name in cells[pk]]).delete()
    ColumnValue.objects.bulk_create(
        ColumnValue(project=project, image_id=pk, name=name, value=value)
        for pk in present
        for name, value in cells[pk].items()
        if value
    )


@transaction.atomic
def remove(*, project: Project, by: User, name: str) -> int:
    """Delete a column, and return how many values it had."""
    if count := project.column_values.filter(name=name).delete()[0]:
        projects.audit(project, by, "column_removed", name=name)
    return count
