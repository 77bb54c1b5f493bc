"""The import job: photos and their labels, in batches, each of which can be repeated without harm."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import PurePath
from typing import Any, TypeVar

from django.utils import timezone, translation

from annotation.datasets import inputs, uploads
from annotation.datasets.pairing import PhotoLabels, pair, pair_with_known
from annotation.datasets.report import ImportReport
from annotation.images import files, visibility
from annotation.images import services as images
from annotation.images.models import Image, Privacy
from annotation.jobs.runner import Attempt
from annotation.privacy import anonymity
from annotation.projects import services as projects
from annotation.workflows.label_import import ImportedPhoto, ImportOptions, LabelImporter
from mlcore import photos
from mlcore.batching import batches
from mlcore.formats import label_set
from mlcore.io.sources import Source
from mlcore.messages import InputError

Result = TypeVar("Result")

BATCH = 100
BATCH_BYTES = 256 * 2**20


def run(attempt: Attempt) -> dict[str, Any]:
    given, report, began = attempt.job.parameters, ImportReport(), timezone.now()
    options = ImportOptions.of(given)
    with inputs.open_inputs(attempt.project, given, report) as found:
        importer = LabelImporter(attempt.project, options, report, attempt.job.created_by, found.labels)
        try:
            if found.photos:
                _import_photos(attempt, importer, found)
            else:
                _label_known_photos(attempt, importer, found.labels)
        finally:
            # What a cancelled or failed import has stored stays, and so needs its splits and its review.
            importer.finish()
        report.note_outcome(found.labels)
    with attempt.transaction():
        importer.create_tasks()
        details = {"photos": report.photos_added, "no_blur": options.no_blur}
        projects.audit(attempt.project, attempt.job.created_by, "imported", **details)
        if count := report.replaced_labels:
            projects.audit(attempt.project, attempt.job.created_by, "labels_replaced", count=count)
    if "upload" in given:
        uploads.discard(given["upload"])
    return importer.final_report(began)


class _PhotoImporter:
    """Imports photos and their labels, a batch at a time. Photos are identified by their positions."""

    def __init__(
        self, attempt: Attempt, importer: LabelImporter, found: inputs.Inputs, pool: Executor
    ) -> None:
        self._attempt, self._importer, self._found, self._pool = attempt, importer, found, pool
        self._project, self._report, self._by = attempt.project, importer.report, attempt.job.created_by
        self._names = [source.name for source in found.photos]
        self._paired = pair(self._names, found.labels, self._report, found.folder)
        self._with_labels = bool(found.labels.photo_keys() or found.labels.untouched)

    def import_batch(self, batch: Sequence[int]) -> None:
        data = self._map_reporting_errors(lambda at: self._found.photos[at].read(photos.MAX_BYTES), batch)
        hashes = self._map_reporting_errors(lambda at: hashlib.sha256(data[at]).hexdigest(), list(data))
        imported, new = self._add(data, hashes)
        prepared = self._importer.prepare(list(imported.values()))
        exported = {one.image.pk for at, one in imported.items() if hashes[at] in self._found.exported}
        others = [one.image for one in imported.values() if one.image.pk not in exported]
        no_blur = self._importer.options.no_blur
        with self._attempt.transaction():
            projects.lock(self._project)
            self._importer.store_batch(prepared)
            if no_blur:
                self._declare(
                    [one.image.pk for one in imported.values() if not visibility.is_visible(one.image)]
                )
            else:
                self._report.photos_exported += self._declare(list(exported & new))
                anonymity.ensure_blurring(self._project)
        # Photos that come again without the declaration that they are anonymous are blurred after all.
        if not no_blur and (declared := [one.pk for one in others if one.privacy == Privacy.DECLARED]):
            self._report.photos_to_blur += anonymity.revoke_declaration(
                project=self._project, by=self._by, image_ids=declared
            )
        self._importer.check_blurs()

    def _add(
        self, data: dict[int, bytes], hashes: dict[int, str]
    ) -> tuple[dict[int, ImportedPhoto], set[int]]:
        """Store the photos. Returns those that came in, and the ids of the new images among them."""
        project, report, names = self._project, self._report, self._names
        known = images.by_hash(project, list(hashes.values()))
        present = {at: known[hashes[at]] for at in data if hashes[at] in known}
        incomplete = self._map_reporting_errors(
            lambda at: anonymity.is_incomplete(present[at]), list(present)
        )
        # Known photos aren't decoded, so an import that is run again soon reaches where it stopped.
        unknown = {at for at in data if incomplete.get(at, True) or _is_other_file(present[at], hashes[at])}
        stored = self._map_reporting_errors(
            lambda at: files.store(project.pk, names[at].as_posix(), data[at], self._found.folder),
            sorted(unknown),
        )
        with self._attempt.transaction():
            anonymous = self._importer.options.no_blur
            added = images.add(
                project=project, photos=list(stored.values()), anonymous=anonymous, by=self._by
            )
            report.photos_restored += sum(
                map(anonymity.restore, {present[at] for at in stored if incomplete.get(at)})
            )
            known = images.by_hash(project, list(hashes.values()))
        imported = {}
        for at in (at for at in data if at in stored or at not in unknown):
            if (image := known[hashes[at]]).erased:
                report.erased(names[at])
                continue
            own = image.orientation if hashes[at] == image.sha256 else 1
            orientation = stored[at].orientation if at in stored else own
            imported[at] = ImportedPhoto(names[at], image, orientation, self._paired.get(at) or PhotoLabels())
            if self._with_labels and at not in self._paired:
                report.without_label(str(names[at]))
        new = {entry.image.pk for entry in added if entry.new}
        report.photos_added += len(new)
        report.photos_known += len(imported) - len(new)
        return imported, new

    def _declare(self, image_ids: list[int]) -> int:
        if not image_ids:
            return 0
        return anonymity.declare_anonymous(project=self._project, by=self._by, image_ids=image_ids)

    def _map_reporting_errors(
        self, function: Callable[[int], Result], positions: Sequence[int]
    ) -> dict[int, Result]:
        """The function's results, from several threads. A photo that fails is reported and left out."""

        def tried(position: int) -> Result | InputError:
            with translation.override(self._attempt.job.language):
                try:
                    return function(position)
                except InputError as error:
                    return error

        results = dict(zip(positions, self._pool.map(tried, positions), strict=True))
        for position, result in results.items():
            if isinstance(result, InputError):
                self._report.problem(f"{self._names[position]}: {result}")
        return {at: result for at, result in results.items() if not isinstance(result, InputError)}


def _import_photos(attempt: Attempt, importer: LabelImporter, found: inputs.Inputs) -> None:
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        photo_importer = _PhotoImporter(attempt, importer, found, pool)
        for batch in _batches_by_size(found.photos):
            photo_importer.import_batch(batch)
            attempt.progress((batch[-1] + 1) / len(found.photos))


def _is_other_file(image: Image, sha256: str) -> bool:
    """Whether these bytes may have another EXIF orientation than the image's original."""
    return not image.erased and image.orientation != 1 and sha256 != image.sha256


def _batches_by_size(sources: Sequence[Source]) -> Iterator[list[int]]:
    """Yield the sources' positions, in batches that fit in memory."""
    batch: list[int] = []
    size = 0
    for position, source in enumerate(sources):
        batch.append(position)
        size += min(source.size, photos.MAX_BYTES)
        if len(batch) == BATCH or size >= BATCH_BYTES or position == len(sources) - 1:
            yield batch
            batch, size = [], 0


def _label_known_photos(attempt: Attempt, importer: LabelImporter, labels: label_set.LabelSet) -> None:
    paired = pair_with_known(attempt.project, labels, importer.report)
    for number, batch in enumerate(batches(paired, BATCH)):
        found = Image.objects.filter(pk__in=batch).order_by("pk")
        imported = importer.prepare(
            [ImportedPhoto(PurePath(one.name), one, one.orientation, paired[one.pk]) for one in found]
        )
        with attempt.batch_transaction():
            projects.lock(attempt.project)
            importer.store_batch(imported)
        importer.check_blurs()
        attempt.progress(number * BATCH / len(paired))
