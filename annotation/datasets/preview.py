"""What an import would do, with a few of its labels drawn on their photos. Nothing is stored."""

import base64
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from annotation.datasets import inputs
from annotation.datasets.pairing import Paired, fit, frame_of, pair, pair_with_known
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.projects.models import Project
from mlcore import photos
from mlcore.copies import clean_copy
from mlcore.messages import InputError
from mlcore.overlay import drawn

PICTURES = 6


@dataclass(frozen=True, slots=True)
class Preview:
    photos: int
    report: ImportReport
    """Its counts of labels are those that found a photo."""
    pictures: list[tuple[str, bytes]]


def run(attempt: Attempt) -> dict[str, Any]:
    found = look(attempt.project, attempt.job.parameters)
    pictures = [{"name": name, "jpeg": base64.b64encode(jpeg).decode()} for name, jpeg in found.pictures]
    return asdict(found.report) | {"photos": found.photos, "pictures": pictures}


def look(project: Project | None, given: Mapping[str, Any]) -> Preview:
    report, pictures = ImportReport(), []
    with inputs.opened(given, report) as found:
        if found.photos or project is None:
            paired = pair([source.name for source in found.photos], found.labels, report, found.folder)
        else:
            paired = pair_with_known(project, found.labels, report)
        report.full_labels = sum(one.full is not None for one in paired.values())
        report.weak_labels = sum(one.weak is not None for one in paired.values())
        with_text = [key for key, one in paired.items() if one.full or one.weak] or range(len(found.photos))
        for key in with_text[:: max(len(with_text) // PICTURES, 1)][:PICTURES]:
            known = None if found.photos else Image.objects.get(pk=key)
            name = PurePath(known.name) if known else found.photos[key].name
            try:
                data = files.read(str(known.original)) if known else found.photos[key].read(photos.MAX_BYTES)
                pictures.append((str(name), _picture(name, data, paired.get(key, Paired()), given, report)))
            except InputError as error:
                report.problem(f"{name}: {error}")
        return Preview(len(found.photos), report, pictures)


def _picture(
    name: PurePath, data: bytes, labels: Paired, given: Mapping[str, Any], report: ImportReport
) -> bytes:
    copy = clean_copy(data)
    image = Image(width=copy.width, height=copy.height)
    frame = frame_of(labels, image, copy.orientation, given.get("frame", ""))
    lines = fit(labels.full or [], image, copy.orientation, frame, name, report)
    keywords = fit(labels.weak or [], image, copy.orientation, frame, name, report)
    return drawn(copy.data, lines or (), keywords or ())
