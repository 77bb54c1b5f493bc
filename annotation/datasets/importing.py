"""The import job: photos and their labels, in batches, each of which can be repeated without harm."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from annotation.datasets import uploads
from annotation.datasets.intake import Arrival, Intake, Options
from annotation.datasets.pairing import Paired, pair
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.projects import services as projects
from mlcore import photos
from mlcore.batching import batches
from mlcore.formats import label_set, naming
from mlcore.messages import InputError
from mlcore.sources import Source, photos_among, sources_at

BATCH = 100


@dataclass(frozen=True, slots=True)
class Inputs:
    photos: list[Source]
    labels: list[Source]
    others: list[Source]
    folder: str = ""
    """The name of the folder that the photos' names are relative to."""


def check_paths(images_path: Path, label_paths: Sequence[Path]) -> None:
    """Lets a command refuse a mistyped path before it creates anything."""
    _inputs_at(images_path, label_paths)


def _inputs_at(images_path: Path, label_paths: Sequence[Path]) -> Inputs:
    found = sources_at(images_path)
    chosen = photos_among(found, images_path)
    labels = [source for path in label_paths for source in label_set.label_files(path)]
    others = [source for source in found if not (photos.is_photo(source.name) or (source.is_json and labels))]
    return Inputs(chosen, labels, others, (images_path if images_path.is_dir() else images_path.parent).name)


def _uploaded(upload_id: int) -> Inputs:
    found = uploads.sources(upload_id)
    if not any(photos.is_photo(source.name) or source.is_json for source in found):
        raise InputError(_("The upload holds no photo and no label file."))
    return Inputs(
        [source for source in found if photos.is_photo(source.name)],
        [source for source in found if source.is_json],
        [source for source in found if not (photos.is_photo(source.name) or source.is_json)],
    )


def run(attempt: Attempt) -> dict[str, Any]:
    given = dict(attempt.job.parameters)
    upload_id = given.pop("upload", None)
    if upload_id:
        inputs = _uploaded(upload_id)
    else:
        inputs = _inputs_at(Path(given.pop("images")), [Path(path) for path in given.pop("labels")])
    options, report = Options(**given), ImportReport()
    labels = label_set.gather(inputs.labels)
    report.unreadable_label_files = len(labels.unreadable)
    for message in labels.unreadable + labels.problems:
        report.problem(message)
    for place in labels.disputed:
        report.problem(f"{place}: " + _("an earlier file labels it otherwise, and that one is used"))
    for source in inputs.others:
        cause = (
            _("a label file? Name it with --labels.")
            if source.is_json
            else _("not a photo or a .json label file")
        )
        report.problem(f"{source.name}: {cause}")

    intake = Intake(attempt.project, options, report)
    try:
        (_bring_photos if inputs.photos else _label_known_photos)(attempt, intake, inputs, labels)
    finally:
        # What a cancelled or failed import has stored stays, and so needs its splits and its review.
        intake.settle()
    with attempt.owning():
        intake.create_tasks(attempt.job.created_by)
        projects.audit(
            attempt.project,
            attempt.job.created_by,
            "imported",
            photos=report.photos_added,
            no_blur=options.no_blur,
        )
    if upload_id:
        uploads.discard(upload_id)
    return asdict(report)


def _bring_photos(attempt: Attempt, intake: Intake, inputs: Inputs, labels: label_set.LabelSet) -> None:
    report = intake.report
    paired = pair([source.name for source in inputs.photos], labels, report, inputs.folder)

    def store(source: Source) -> files.StoredPhoto | InputError:
        with translation.override(attempt.job.language):
            try:
                return files.store(attempt.project.pk, source.name.name, source.read(photos.MAX_BYTES))
            except InputError as error:
                return error

    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        for batch in batches(range(len(inputs.photos)), BATCH):
            stored = {}
            for position, result in zip(
                batch, pool.map(store, [inputs.photos[at] for at in batch]), strict=True
            ):
                if isinstance(result, InputError):
                    report.problem(f"{inputs.photos[position].name}: {result}")
                else:
                    stored[position] = result
                    if (labels.full or labels.weak) and position not in paired:
                        report.without_label(str(inputs.photos[position].name))
            with attempt.owning():
                added = images.add(
                    project=attempt.project, photos=list(stored.values()), anonymous=intake.options.no_blur
                )
                intake.take(
                    [
                        Arrival(
                            inputs.photos[position].name,
                            entry.image,
                            photo.orientation,
                            paired.get(position, Paired()),
                        )
                        for (position, photo), entry in zip(stored.items(), added, strict=True)
                    ]
                )
            report.photos_added += sum(entry.new for entry in added)
            report.photos_known += sum(not entry.new for entry in added)
            attempt.progress((batch[-1] + 1) / len(inputs.photos))


def _label_known_photos(attempt: Attempt, intake: Intake, inputs: Inputs, labels: label_set.LabelSet) -> None:
    """Label files that come alone are for photos that the project already has."""
    known = list(attempt.project.images.values_list("pk", "name", "sha256"))
    keys = labels.full.keys() | labels.weak.keys()
    names = []
    for _pk, name, sha256 in known:
        exported = naming.made_unique(PurePath(name), sha256)
        names.append(exported if exported.stem in keys else PurePath(name))
    paired = pair(names, labels, intake.report)
    for number, batch in enumerate(batches(paired, BATCH)):
        found = Image.objects.select_related("scene").in_bulk([known[position][0] for position in batch])
        chosen = [(found[known[position][0]], paired[position]) for position in batch]
        with attempt.owning():
            projects.lock(attempt.project)
            intake.take(
                [Arrival(PurePath(image.name), image, image.orientation, entry) for image, entry in chosen]
            )
        attempt.progress(number * BATCH / len(paired))
