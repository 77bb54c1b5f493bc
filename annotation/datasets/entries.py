"""The images of an export, with their names, labels and blurs: as they are now, or as a release has them."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.datasets import privacy
from annotation.datasets.models import Entry, Release
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors, visible
from annotation.labeling.services import imported
from annotation.projects import services as projects
from mlcore.formats import naming
from mlcore.formats.exports import Item
from mlcore.messages import InputError
from mlcore.privacy.covers import Cover, blurred_copy
from mlcore.regions import Region

_SUFFIXES = {".jpg": (".jpg", ".jpeg"), ".png": (".png",)}


def current(attempt: Attempt, *, with_unreviewed: bool = False) -> tuple[int, Iterator[Entry]]:
    """How many there are, and the entries, which are not stored."""
    project = attempt.project
    chosen = dict(
        selectors.labelled_images(project, with_unreviewed=with_unreviewed).values_list("pk", "name")
    )
    if not chosen:
        raise InputError(
            _(
                "There is no accepted label to export. Awaiting review: %(waiting)d. In rework: %(rework)d. "
                "Photos that wait to be blurred: %(blurring)d."
            )
            % {
                "waiting": selectors.unreviewed(project).count(),
                "rework": selectors.in_rework(project).count(),
                "blurring": privacy.waiting(project).count(),
            }
        )
    with attempt.owning():
        projects.lock(project)
        imported.deal_leftovers(project)
    colliding = naming.stems_that_collide([PurePath(name) for name in chosen.values()])
    return len(chosen), (
        Entry(
            image=one.image,
            name=_file_name(one.image, colliding),
            split=one.image.scene.split,
            served=str(one.image.served),
            covers=one.image.covers,
            full=one.full,
            weak=one.weak,
            checked=one.checked,
        )
        for one in selectors.labelled(project, list(chosen), with_unreviewed=with_unreviewed)
        if one.full or one.weak
    )


def of_release(release: Release) -> QuerySet[Entry]:
    return release.entries.filter(image__erased=False).select_related("image", "full", "weak").order_by("pk")


def changes(release: Release) -> list[dict[str, str]]:
    """How privacy has overruled the release since it was made."""
    touched = release.entries.filter(image__withheld_at__isnull=False).select_related("image").order_by("pk")
    return [
        {"name": entry.name, "change": "erased" if entry.image.erased else "blurred"}
        for entry in touched
        if entry.image.erased or _further(entry)
    ]


def as_item(entry: Entry, *, with_matches: bool = False) -> Item:
    image, further = entry.image, _further(entry)
    covers = entry.covers + further
    item = Item(
        PurePath(entry.name),
        entry.split,
        image.width,
        image.height,
        partial(_blurred, image, covers) if further else partial(files.read, entry.served),
        visible.lines_of(entry.full, covers) if entry.full else None,
        visible.keywords_of(entry.weak, covers) if entry.weak else None,
        covered=sum(
            len(visible.withheld(one.labels, covers)) for one in (entry.full, entry.weak) if one and covers
        ),
    )
    if with_matches and entry.weak and (found := image.suggestions.filter(weak_label=entry.weak).last()):
        unconfirmed = [one for one in visible.suggested(found.matches, covers) if "score" in one]
        return replace(item, matches=list(map(Region.from_json, unconfirmed)))
    return item


def _further(entry: Entry) -> list[visible.Stored]:
    return [cover for cover in entry.image.covers if cover not in entry.covers]


def _blurred(image: Image, covers: list[visible.Stored]) -> bytes:
    data = blurred_copy(files.read(str(image.unblurred)), list(map(Cover.from_json, covers)))
    images.name_by(image, hashlib.sha256(data).hexdigest())
    return data


def _file_name(image: Image, colliding: set[str]) -> str:
    """The photo's own name, unless another has its stem or its copy is in another format."""
    name, served = PurePath(image.name), "." + str(image.served).rpartition(".")[2]
    collides = colliding and naming.folded_stem(name) in colliding
    stem = (naming.made_unique(name, image.sha256) if collides else name).stem
    return stem + (name.suffix if name.suffix.lower() in _SUFFIXES[served] else served)
