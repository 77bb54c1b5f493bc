"""The import job: photos and their labels, in batches, each of which can be repeated without harm."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import PurePath
from typing import Any, TypeVar

from django.utils import timezone, translation

from annotation.datasets import inputs, uploads
from annotation.datasets.pairing import Paired, pair, pair_with_known
from annotation.datasets.report import ImportReport
from annotation.images import files, visibility
from annotation.images import services as images
from annotation.images.models import Image, Privacy
from annotation.jobs.runner import Attempt
from annotation.privacy import anonymity
from annotation.projects import services as projects
from annotation.workflows.intake import Arrival, Intake, Options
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
    options = Options.of(given)
    intake = Intake(attempt.project, options, report)
    with inputs.opened(attempt.project, given, report) as found:
        try:
            if found.photos:
                _bring_photos(attempt, intake, found)
            else:
                _label_known_photos(attempt, intake, found.labels)
        finally:
            # What a cancelled or failed import has stored stays, and so needs its splits and its review.
            intake.settle()
        report.note_outcome(found.labels)
    with attempt.owning():
        intake.create_tasks(attempt.job.created_by)
        details = {"photos": report.photos_added, "no_blur": options.no_blur}
        projects.audit(attempt.project, attempt.job.created_by, "imported", **details)
    if "upload" in given:
        uploads.discard(given["upload"])
    return intake.final_report(began)


class _Photos:
    """Brings in an import's photos and their labels, a batch at a time. Photos go by their positions."""

    def __init__(self, attempt: Attempt, intake: Intake, found: inputs.Inputs, pool: Executor) -> None:
        self._attempt, self._intake, self._found, self._pool = attempt, intake, found, pool
        self._project, self._report, self._by = attempt.project, intake.report, attempt.job.created_by
        self._names = [source.name for source in found.photos]
        self._paired = pair(self._names, found.labels, self._report, found.folder)
        self._with_labels = bool(found.labels.photo_keys() or found.labels.untouched)

    def bring(self, batch: Sequence[int]) -> None:
        data = self._each(lambda at: self._found.photos[at].read(photos.MAX_BYTES), batch)
        hashes = self._each(lambda at: hashlib.sha256(data[at]).hexdigest(), list(data))
        arrivals, new = self._add(data, hashes)
        prepared = self._intake.prepare(list(arrivals.values()))
        exported = {one.image.pk for at, one in arrivals.items() if hashes[at] in self._found.exported}
        others = [one.image for one in arrivals.values() if one.image.pk not in exported]
        no_blur = self._intake.options.no_blur
        with self._attempt.owning():
            projects.lock(self._project)
            self._intake.take(prepared)
            if no_blur:
                self._declare(
                    [one.image.pk for one in arrivals.values() if not visibility.is_visible(one.image)]
                )
            else:
                self._report.photos_exported += self._declare(list(exported & new))
                anonymity.ensure_blurring(self._project)
        # Photos that come again without the declaration that they are anonymous are blurred after all.
        if not no_blur and (declared := [one.pk for one in others if one.privacy == Privacy.DECLARED]):
            self._report.photos_to_blur += anonymity.revoke_declaration(
                project=self._project, by=self._by, image_ids=declared
            )
        self._intake.check_blurs()

    def _add(self, data: dict[int, bytes], hashes: dict[int, str]) -> tuple[dict[int, Arrival], set[int]]:
        """Store the photos. Returns those that came in, and the ids of the new images among them."""
        project, report, names = self._project, self._report, self._names
        known = images.by_hash(project, list(hashes.values()))
        present = {at: known[hashes[at]] for at in data if hashes[at] in known}
        incomplete = self._each(lambda at: anonymity.is_incomplete(present[at]), list(present))
        # Known photos aren't decoded, so an import that is run again soon reaches where it stopped.
        unknown = {at for at in data if incomplete.get(at, True) or _is_other_file(present[at], hashes[at])}
        stored = self._each(
            lambda at: files.store(project.pk, names[at].as_posix(), data[at]), sorted(unknown)
        )
        with self._attempt.owning():
            anonymous = self._intake.options.no_blur
            added = images.add(
                project=project, photos=list(stored.values()), anonymous=anonymous, by=self._by
            )
            report.photos_restored += sum(
                map(anonymity.restore, {present[at] for at in stored if incomplete.get(at)})
            )
            known = images.by_hash(project, list(hashes.values()))
        arrivals = {}
        for at in (at for at in data if at in stored or at not in unknown):
            if (image := known[hashes[at]]).erased:
                report.erased(names[at])
                continue
            own = image.orientation if hashes[at] == image.sha256 else 1
            orientation = stored[at].orientation if at in stored else own
            arrivals[at] = Arrival(names[at], image, orientation, self._paired.get(at) or Paired())
            if self._with_labels and at not in self._paired:
                report.without_label(str(names[at]))
        new = {entry.image.pk for entry in added if entry.new}
        report.photos_added += len(new)
        report.photos_known += len(arrivals) - len(new)
        return arrivals, new

    def _declare(self, image_ids: list[int]) -> int:
        if not image_ids:
            return 0
        return anonymity.declare_anonymous(project=self._project, by=self._by, image_ids=image_ids)

    def _each(self, function: Callable[[int], Result], positions: Sequence[int]) -> dict[int, Result]:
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


def _bring_photos(attempt: Attempt, intake: Intake, found: inputs.Inputs) -> None:
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        incoming = _Photos(attempt, intake, found, pool)
        for batch in _by_size(found.photos):
            incoming.bring(batch)
            attempt.progress((batch[-1] + 1) / len(found.photos))


def _is_other_file(image: Image, sha256: str) -> bool:
    """Whether these bytes may be turned otherwise than the image's own original and its upright copies."""
    return not image.erased and image.orientation != 1 and sha256 != image.sha256


def _by_size(sources: Sequence[Source]) -> Iterator[list[int]]:
    """The positions, in batches that fit in memory."""
    batch: list[int] = []
    size = 0
    for position, source in enumerate(sources):
        batch.append(position)
        size += min(source.size, photos.MAX_BYTES)
        if len(batch) == BATCH or size >= BATCH_BYTES or position == len(sources) - 1:
            yield batch
            batch, size = [], 0


def _label_known_photos(attempt: Attempt, intake: Intake, labels: label_set.LabelSet) -> None:
    paired = pair_with_known(attempt.project, labels, intake.report)
    for number, batch in enumerate(batches(paired, BATCH)):
        found = Image.objects.filter(pk__in=batch).order_by("pk")
        arrivals = intake.prepare(
            [Arrival(PurePath(one.name), one, one.orientation, paired[one.pk]) for one in found]
        )
        with attempt.yielding():
            projects.lock(attempt.project)
            intake.take(arrivals)
        intake.check_blurs()
        attempt.progress(number * BATCH / len(paired))
