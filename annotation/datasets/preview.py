"""What an import would do, with a few of its labels drawn on their photos. Nothing is stored."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from annotation.datasets import imported_fields, inputs
from annotation.datasets.imported_fields import FieldImporter
from annotation.datasets.pairing import LabelsByPhoto, PhotoLabels, fit_to_photo, pair, pair_with_known
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.projects.models import Project
from mlcore import photos
from mlcore.copies import clean_copy
from mlcore.fields.definitions import NO_FIELDS
from mlcore.messages import InputError
from mlcore.overlay import render_overlay

PICTURES = 6
MAX_OPENED = 200
"""The number of photos that a preview opens and fits labels to."""


@dataclass(frozen=True, slots=True)
class Preview:
    photos: int
    report: ImportReport
    pictures: list[tuple[str, bytes]]


def run(attempt: Attempt) -> dict[str, Any]:
    found = preview_of(attempt.project, attempt.job.parameters)
    pictures = [{"name": name, "jpeg": base64.b64encode(jpeg).decode()} for name, jpeg in found.pictures]
    return asdict(found.report) | {"photos": found.photos, "pictures": pictures}


def preview_of(project: Project | None, given: Mapping[str, Any]) -> Preview:
    report, pictures = ImportReport(), []
    with inputs.open_inputs(project, given, report) as found:
        if found.photos or project is None:
            paired = pair([source.name for source in found.photos], found.labels, report, found.folder)
        else:
            paired = pair_with_known(project, found.labels, report)
        field_set = project.field_set if project else NO_FIELDS
        whole = imported_fields.extended(field_set, found.labels)
        imported_fields.note_new(field_set, whole, report)
        fields = FieldImporter(whole if given.get("create_fields") else field_set, found.labels, report)
        checked = _evenly_spaced(range(len(found.photos)) if found.photos else list(paired), MAX_OPENED)
        shown = _evenly_spaced([key for key in checked if key in paired] or checked, PICTURES)
        opened: list[PhotoLabels] = []
        for key in checked:
            known = None if found.photos else Image.objects.get(pk=key)
            name = PurePath(known.name) if known else found.photos[key].name
            try:
                data = files.read(str(known.original)) if known else found.photos[key].read(photos.MAX_BYTES)
                copy = clean_copy(data)
            except InputError as error:
                report.problem(f"{name}: {error}")
                continue
            if project and _is_erased(project, data, copy.data):
                report.erased(name)
                continue
            image, frame = Image(width=copy.width, height=copy.height), given.get("frame", "")
            opened.append(
                labels := fit_to_photo(
                    fields.convert(paired.get(key, PhotoLabels())),
                    image,
                    copy.orientation,
                    frame,
                    name,
                    report,
                )
            )
            if key in shown:
                lines = labels.full or labels.proposed or ()
                pictures.append((str(name), render_overlay(copy.data, lines, labels.weak or ())))
        _count(report, paired, set(checked), opened)
        report.note_outcome(found.labels)
        return Preview(len(found.photos), report, pictures)


def _count(
    report: ImportReport, paired: LabelsByPhoto, checked: set[int], opened: Sequence[PhotoLabels]
) -> None:
    """Count the labels into the report: an opened photo's if they fit it, and the others' as they are."""
    proposed = [one.unfinished for one in opened if one.proposed is not None]
    report.full_labels = paired.count("full", checked) + sum(one.full is not None for one in opened)
    report.weak_labels = paired.count("weak", checked) + sum(one.weak is not None for one in opened)
    report.unfinished_labels = paired.count("unfinished", checked) + proposed.count(True)
    report.suggested_labels = paired.count("suggested", checked) + proposed.count(False)


def _evenly_spaced(keys: Sequence[int], most: int) -> Sequence[int]:
    return keys if len(keys) <= most else [keys[at * len(keys) // most] for at in range(most)]


def _is_erased(project: Project, *versions: bytes) -> bool:
    known = images.by_hash(project, [hashlib.sha256(data).hexdigest() for data in versions])
    return any(image.erased for image in known.values())
