"""The images of an export, with their names, labels and blurs: as they are now, or as a release has them."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath

import orjson
from django.db.models import F, Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from annotation.datasets.models import Entry, Release
from annotation.images import files, visibility
from annotation.images import services as images
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors, visible
from annotation.labeling.matches import MatchStatus
from annotation.labeling.services import imported
from annotation.privacy import anonymity, covers
from annotation.projects import services as projects
from mlcore.batching import batches
from mlcore.formats import photo_names
from mlcore.formats.exports import ExportItem
from mlcore.messages import InputError

_SUFFIXES = {".jpg": (".jpg", ".jpeg"), ".png": (".png",)}


def current(attempt: Attempt, *, with_unreviewed: bool = False) -> tuple[int, Iterator[Entry]]:
    """Return the number of labelled images, and an unsaved entry for each."""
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
                "blurring": anonymity.waiting(project).count(),
            }
        )
    with attempt.transaction():
        projects.lock(project)
        imported.assign_missing_splits(project)
    colliding = photo_names.stems_that_collide([PurePath(name) for name in chosen.values()])
    found = selectors.labelled(project, list(chosen), with_unreviewed=with_unreviewed)
    return len(chosen), (_entry(one, colliding) for one in found if one.full or one.weak)


def _entry(labelled: selectors.Labelled, colliding: set[str]) -> Entry:
    image = labelled.image
    return Entry(
        image=image,
        name=_file_name(image, colliding),
        split=image.group.split,
        served=visibility.served_path(image),
        covers=image.covers,
        full=labelled.full,
        weak=labelled.weak,
        checked=labelled.checked,
    )


def of_release(release: Release) -> tuple[int, Iterator[Entry]]:
    """Return the number of the release's unerased entries, and those entries, read in batches."""
    kept = release.entries.filter(image__erased=False).order_by("pk")
    ids, whole = list(kept.values_list("pk", flat=True)), kept.select_related("image", "full", "weak")
    return len(ids), (entry for batch in batches(ids) for entry in whole.filter(pk__in=batch))


def blur_plates(entry: Entry) -> None:
    """Blur the plates that its labels reveal, if that was not done when they were stored."""
    labels = [one for label in (entry.full, entry.weak) if label for one in label.labels]
    entry.image = covers.blur_plates(entry.image, labels)


def freeze(entry: Entry) -> Entry:
    """Prepare an entry for a release, leaving out the blurs that an admin may yet undo.

    Those count as added later, and so apply for as long as they stand.
    """
    try:
        blur_plates(entry)
        image = entry.image
        entry.served, entry.covers = visibility.served_path(image), image.covers
        if image.covers_to_review:
            doubted = covers.unconfirmed(image)
            entry.covers = [cover for cover in image.covers if cover not in doubted]
            images.add_hash(image, (copy := files.blur(image, entry.covers)).sha256)
            entry.served = copy.path
    except FileNotFoundError:
        raise files.lost(entry.image) from None
    return entry


def changes(release: Release) -> list[dict[str, str]]:
    """List the release's photos that have been erased or blurred further since it was made."""
    withheld = Image.even_erased.filter(project=release.project_id, withheld_at__isnull=False)
    candidates = release.entries.filter(
        Q(image__erased=True) | ~Q(covers=F("image__covers")), image__in=withheld
    ).order_by("pk")
    # As text, the blurs take little memory, and are parsed one photo at a time.
    blurs = (Cast(field, TextField()) for field in ("covers", "image__covers"))
    return [
        {"name": name, "change": "erased" if erased else "blurred"}
        for name, erased, frozen, current in candidates.values_list("name", "image__erased", *blurs)
        if erased or _new_in(orjson.loads(frozen), orjson.loads(current))
    ]


def as_item(entry: Entry, *, with_matches: bool = False) -> ExportItem:
    """Convert an entry for the exporters. Raises a Conflict if its photo may not leave."""
    image = entry.image
    visibility.served_path(image)
    blurs = entry.covers + _added_covers(entry)
    item = ExportItem(
        PurePath(entry.name),
        entry.split,
        image.width,
        image.height,
        partial(_photo, entry),
        visible.lines_of(entry.full, blurs) if entry.full else None,
        visible.keywords_of(entry.weak, blurs) if entry.weak else None,
        covered=sum(
            len(visible.withheld_positions(one.labels, blurs)) for one in (entry.full, entry.weak) if one
        ),
        photo_fields=visible.field_values(entry.full.photo_fields, blurs) if entry.full else {},
    )
    if with_matches and entry.weak and (found := image.suggestions.filter(weak_label=entry.weak).last()):
        matches = visible.matches(found, blurs)
        return replace(item, matches=[one.region for one in matches if one.status is MatchStatus.UNCONFIRMED])
    return item


def has_photo(entry: Entry) -> bool:
    """Whether a file is stored from which its photo can be had."""
    return (not _added_covers(entry) and files.exists(entry.served)) or files.exists(
        str(entry.image.unblurred)
    )


def _added_covers(entry: Entry) -> list[visible.Stored]:
    """Return the blurs that the photo has and the entry lacks."""
    return _new_in(entry.covers, entry.image.covers)


def _new_in(before: list[visible.Stored], after: list[visible.Stored]) -> list[visible.Stored]:
    known = {cover["id"] for cover in before}
    return [cover for cover in after if cover["id"] not in known]


def _photo(entry: Entry) -> bytes:
    if not (further := _added_covers(entry)):
        with suppress(FileNotFoundError):
            return files.read(entry.served)
    data = files.blurred(entry.image, entry.covers + further)
    images.add_hash(entry.image, hashlib.sha256(data).hexdigest())
    return data


def _file_name(image: Image, colliding: set[str]) -> str:
    """Return the photo's name, changed if another has its stem or its copy is in another format."""
    name, served = PurePath(image.name), "." + visibility.served_path(image).rpartition(".")[2]
    collides = colliding and photo_names.folded_stem(name) in colliding
    stem = (photo_names.unique_name(name, image.sha256) if collides else name).stem
    return stem + (name.suffix if name.suffix.lower() in _SUFFIXES[served] else served)
