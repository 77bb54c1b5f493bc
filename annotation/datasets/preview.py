"""What an import would do, with a few of its labels drawn on their photos. Nothing is stored."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from annotation.datasets import inputs
from annotation.datasets.pairing import Paired, fitted, pair, pair_with_known
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.projects.models import Project
from mlcore import photos
from mlcore.copies import clean_copy
from mlcore.messages import InputError
from mlcore.overlay import drawn

PICTURES = 6
CHECKED = 200
"""Of more photos, only so many are opened and have their labels fitted."""


@dataclass(frozen=True, slots=True)
class Preview:
    photos: int
    report: ImportReport
    pictures: list[tuple[str, bytes]]


def run(attempt: Attempt) -> dict[str, Any]:
    found = look(attempt.project, attempt.job.parameters)
    pictures = [{"name": name, "jpeg": base64.b64encode(jpeg).decode()} for name, jpeg in found.pictures]
    return asdict(found.report) | {"photos": found.photos, "pictures": pictures}


def look(project: Project | None, given: Mapping[str, Any]) -> Preview:
    report, pictures = ImportReport(), []
    with inputs.opened(project, given, report) as found:
        if found.photos or project is None:
            paired = pair([source.name for source in found.photos], found.labels, report, found.folder)
        else:
            paired = pair_with_known(project, found.labels, report)
        checked = _spread(range(len(found.photos)) if found.photos else list(paired), CHECKED)
        shown = _spread([key for key in checked if key in paired] or checked, PICTURES)
        for key in checked:
            known = None if found.photos else Image.objects.get(pk=key)
            name, labels = (
                PurePath(known.name) if known else found.photos[key].name,
                paired.pop(key, Paired()),
            )
            try:
                data = files.read(str(known.original)) if known else found.photos[key].read(photos.MAX_BYTES)
                copy = clean_copy(data)
            except InputError as error:
                report.problem(f"{name}: {error}")
                continue
            if project and _is_erased(project, data, copy.data):
                report.erased(name)
                continue
            image = Image(width=copy.width, height=copy.height)
            paired[key] = labels = fitted(
                labels, image, copy.orientation, given.get("frame", ""), name, report
            )
            if key in shown:
                pictures.append((str(name), drawn(copy.data, labels.full or (), labels.weak or ())))
        report.full_labels = sum(one.full is not None for one in paired.values())
        report.weak_labels = sum(one.weak is not None for one in paired.values())
        return Preview(len(found.photos), report, pictures)


def _spread(keys: Sequence[int], most: int) -> Sequence[int]:
    return keys if len(keys) <= most else [keys[at * len(keys) // most] for at in range(most)]


def _is_erased(project: Project, *versions: bytes) -> bool:
    known = images.by_hash(project, [hashlib.sha256(data).hexdigest() for data in versions])
    return any(image.erased for image in known.values())
