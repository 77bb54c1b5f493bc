"""The export job: the photos and their labels in one format, with a manifest and checksums."""

import hashlib
import io
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import orjson
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.datasets import archives, cards, columns, entries, releases
from annotation.datasets.models import Entry, Release
from annotation.images import visibility
from annotation.jobs.models import MAX_LISTED
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors
from annotation.privacy import anonymity
from mlcore.fields.definitions import FieldSet
from mlcore.formats import column_sheets, exports, label_set
from mlcore.messages import InputError
from mlcore.regions import Values

CARD = "README.md"


def run(attempt: Attempt) -> dict[str, Any]:
    job, photos = attempt.job, _ExportedPhotos(attempt)
    out = job.parameters.get("out")
    target = (
        archives.folder_writer(Path(out), photos.verify) if out else archives.zip_writer(job, photos.verify)
    )
    with target as put, _with_checksums(put) as summed:
        report = _write(attempt, photos, summed)
    return report | {"downloadable": not out, "checked_at": photos.checked_at.isoformat()}


class _ExportedPhotos:
    """Yields and counts an export's photos, and checks at the end that none was withheld meanwhile."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.checked_at = timezone.now()
        self.lost: list[str] = []
        self.counts = dict.fromkeys(("images", "full_labels", "weak_labels", "unchecked", "renamed"), 0)
        self.splits: dict[str, str] = {}
        self.photo_fields: dict[str, Values] = {}
        self.sources: dict[str, tuple[int, str]] = {}
        """The id and the path of each photo, by its name in the export."""
        self._withheld_at: dict[int, datetime | None] = {}
        self._passing: Entry

    def items(self, total: int, chosen: Iterable[Entry]) -> Iterator[exports.ExportItem]:
        given = self._attempt.job.parameters
        for number, entry in enumerate(chosen, start=1):
            try:
                entries.blur_plates(entry)
                present = given.get("labels_only") or entries.has_photo(entry)
            except FileNotFoundError:
                present = False
            if present:
                self._passing, self._withheld_at[entry.image.pk] = entry, entry.image.withheld_at
                yield (item := entries.as_item(entry, with_matches=given.get("matches", False)))
                self.splits[item.name.stem] = entry.split
            else:
                self.lost.append(entry.name)
            self._attempt.progress(number / total)

    def count(self, item: exports.ExportItem) -> None:
        entry = self._passing
        if item.photo_fields:
            self.photo_fields[item.name.stem] = item.photo_fields
        self.sources[entry.name] = entry.image.pk, entry.image.path
        self.counts["images"] += 1
        self.counts["full_labels"] += bool(entry.full)
        self.counts["weak_labels"] += bool(entry.weak)
        self.counts["unchecked"] += not entry.checked
        self.counts["renamed"] += entry.name != entry.image.name

    def verify(self) -> None:
        began, self.checked_at = self.checked_at, timezone.now()
        withheld = visibility.withheld_since(self._attempt.project.pk, began).values_list("pk", "withheld_at")
        if any(self._withheld_at.get(image_id, moment) != moment for image_id, moment in withheld):
            raise InputError(_("A photo was blurred further or erased during the export. Export again."))
        _release_of(self._attempt)


def _release_of(attempt: Attempt) -> Release | None:
    """The release that the job exports, if any. Raises an InputError if that has been deleted."""
    if not (release_id := attempt.job.parameters.get("release")):
        return None
    if (release := attempt.project.releases.filter(pk=release_id).first()) is None:
        raise InputError(_("The release has been deleted."))
    return release


def _write(attempt: Attempt, photos: _ExportedPhotos, put: exports.PutFile) -> dict[str, Any]:
    project, given = attempt.project, attempt.job.parameters
    if release := _release_of(attempt):
        releases.refuse_waiting(project.images.filter(pk__in=release.entries.values("image")))
        items = photos.items(*entries.of_release(release))
    else:
        items = photos.items(*entries.current(attempt, with_unreviewed=given.get("unreviewed", False)))
    field_set = FieldSet.from_json(release.fields, release.signs) if release else project.field_set
    with_photos = not given.get("labels_only")
    losses = exports.write(
        given["format"], items, put, with_photos=with_photos, field_set=field_set, written=photos.count
    )
    not_held, counts = {loss.code: loss.count for loss in losses}, photos.counts
    if "weak_labels" in not_held:
        counts["weak_labels"] = 0
    if release:
        changes = entries.changes(release)
        put(CARD, io.BytesIO(cards.as_markdown(release, changes).encode()))
        about: dict[str, Any] = {"release": release.name, "changed_since": len(changes)}
    else:
        about = {
            "left_out_images": project.images.count() - counts["images"],
            "left_out_awaiting_review": 0
            if given.get("unreviewed")
            else selectors.unreviewed(project).count(),
            "left_out_in_rework": selectors.in_rework(project).count(),
            "left_out_blurring": anonymity.waiting(project).count(),
        }
    if photos.lost:
        about["left_out_lost"] = len(photos.lost)
    manifest = {
        "format": label_set.MANIFEST_FORMAT,
        "version": 1,
        "labels": given["format"],
        "counts": counts | about,
        "not_held": not_held,
        "splits": photos.splits,
        "paths": {name: path for name, (_pk, path) in photos.sources.items()},
    }
    if field_set:
        manifest |= field_set.to_json() | {"photo_fields": photos.photo_fields}
    if given.get("columns"):
        values = columns.of_images([pk for pk, _path in photos.sources.values()])
        rows = ((name, path, values[pk]) for name, (pk, path) in photos.sources.items())
        put(label_set.COLUMNS, io.BytesIO(column_sheets.as_csv(list(columns.counts(project)), rows)))
    put(label_set.MANIFEST, io.BytesIO(orjson.dumps(manifest, option=orjson.OPT_INDENT_2)))
    details = {
        "format": given["format"],
        "losses": list(map(asdict, losses)),
        "lost": photos.lost[:MAX_LISTED],
    }
    return counts | about | details


@contextmanager
def _with_checksums(put: exports.PutFile) -> Iterator[exports.PutFile]:
    """Wrap `put` so that it also writes a list of checksums that `sha256sum --check` takes."""
    with tempfile.TemporaryFile() as sums:

        def summed(name: str, file: IO[bytes]) -> None:
            start, digest = file.tell(), hashlib.sha256()
            while piece := file.read(2**20):
                digest.update(piece)
            sums.write(f"{digest.hexdigest()}  {name}\n".encode())
            file.seek(start)
            put(name, file)

        yield summed
        sums.seek(0)
        put(label_set.CHECKSUMS, sums)
