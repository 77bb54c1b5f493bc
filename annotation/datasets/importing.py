"""The import job: photos and their labels, in batches, each of which can be repeated without harm."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pathlib import PurePath
from typing import Any, TypeVar

from django.utils import timezone, translation

from annotation.datasets import inputs, privacy, uploads
from annotation.datasets.intake import Arrival, Intake, Options
from annotation.datasets.pairing import Paired, pair, pair_with_known
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image, Privacy
from annotation.jobs.runner import Attempt
from annotation.projects import services as projects
from mlcore import photos
from mlcore.batching import batches
from mlcore.formats import label_set
from mlcore.messages import InputError
from mlcore.sources import Source

Result = TypeVar("Result")

BATCH = 100
BATCH_BYTES = 256 * 2**20


def run(attempt: Attempt) -> dict[str, Any]:
    given, report, began = attempt.job.parameters, ImportReport(), timezone.now()
    options = Options(**{field.name: given[field.name] for field in fields(Options) if field.name in given})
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
    with attempt.owning():
        intake.create_tasks(attempt.job.created_by)
        details = {"photos": report.photos_added, "no_blur": options.no_blur}
        projects.audit(attempt.project, attempt.job.created_by, "imported", **details)
    if "upload" in given:
        uploads.discard(given["upload"])
    return intake.final_report(began)


def _bring_photos(attempt: Attempt, intake: Intake, found: inputs.Inputs) -> None:
    project, report, by = attempt.project, intake.report, attempt.job.created_by
    names, labelled = [source.name for source in found.photos], found.labels.full or found.labels.weak
    paired = pair(names, found.labels, report, found.folder)

    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:

        def each(function: Callable[[int], Result], positions: Sequence[int]) -> dict[int, Result]:
            """By position. A photo for which the function fails is reported and left out."""

            def tried(position: int) -> Result | InputError:
                with translation.override(attempt.job.language):
                    try:
                        return function(position)
                    except InputError as error:
                        return error

            results = dict(zip(positions, pool.map(tried, positions), strict=True))
            for position, result in results.items():
                if isinstance(result, InputError):
                    report.problem(f"{names[position]}: {result}")
            return {at: result for at, result in results.items() if not isinstance(result, InputError)}

        def bring(batch: Sequence[int]) -> None:
            data = each(lambda at: found.photos[at].read(photos.MAX_BYTES), batch)
            hashes = each(lambda at: hashlib.sha256(data[at]).hexdigest(), list(data))
            # Known photos aren't decoded, so an import that is run again soon reaches where it stopped.
            known = images.by_hash(project, list(hashes.values()))
            present = [at for at in data if hashes[at] in known and not known[hashes[at]].erased]
            incomplete = each(lambda at: privacy.is_incomplete(known[hashes[at]]), present)
            unknown = [
                at
                for at in data
                if hashes[at] not in known
                or incomplete.get(at)
                or _is_other_file(known[hashes[at]], hashes[at])
            ]
            stored = each(lambda at: files.store(project.pk, names[at].as_posix(), data[at]), unknown)
            with attempt.owning():
                added = images.add(
                    project=project, photos=list(stored.values()), anonymous=intake.options.no_blur, by=by
                )
                restorable = {known[hashes[at]] for at in stored if incomplete.get(at)}
                report.photos_restored += sum(map(privacy.restore, restorable))
                known_now = images.by_hash(project, list(hashes.values()))
                arrivals = []
                for at in (at for at in data if at in stored or at not in unknown):
                    image = known_now[hashes[at]]
                    if image.erased:
                        report.erased(names[at])
                        continue
                    own = image.orientation if hashes[at] == image.sha256 else 1
                    orientation = stored[at].orientation if at in stored else own
                    arrivals.append(Arrival(names[at], image, orientation, paired.get(at, Paired())))
                    if labelled and at not in paired:
                        report.without_label(str(names[at]))
                intake.take(arrivals)
                if intake.options.no_blur:
                    privacy.declare_anonymous(
                        project=project, by=by, image_ids=[one.image.pk for one in arrivals]
                    )
                else:
                    privacy.ensure_blurring(project)
            report.photos_added += (new := sum(entry.new for entry in added))
            report.photos_known += len(arrivals) - new
            # An export that comes back says nothing new about its photos.
            if not (intake.options.no_blur or found.labels.exported):
                _blur_declared(attempt, report, arrivals)
            intake.check_blurs()

        for batch in _by_size(found.photos):
            bring(batch)
            attempt.progress((batch[-1] + 1) / len(names))


def _blur_declared(attempt: Attempt, report: ImportReport, arrivals: Sequence[Arrival]) -> None:
    """Photos that come again without the declaration that they are anonymous are blurred after all."""
    if declared := [one.image.pk for one in arrivals if one.image.privacy == Privacy.DECLARED]:
        report.photos_to_blur += privacy.revoke_declaration(
            project=attempt.project, by=attempt.job.created_by, image_ids=declared
        )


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
        with attempt.yielding():
            projects.lock(attempt.project)
            found = Image.objects.select_related("scene").filter(pk__in=batch).order_by("pk")
            intake.take([Arrival(PurePath(one.name), one, one.orientation, paired[one.pk]) for one in found])
        intake.check_blurs()
        attempt.progress(number * BATCH / len(paired))
