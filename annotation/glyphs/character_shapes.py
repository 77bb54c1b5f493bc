"""The letter job: cut the ideographs out of accepted full labels, and keep their shapes for searching."""

from functools import partial
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from annotation.glyphs.models import Lettering
from annotation.images import batch_jobs, files, visibility
from annotation.jobs.runner import Attempt
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.projects.models import Project
from mlcore.glyphs import cells, ink, pyramids


def current(project: Project) -> QuerySet[Lettering]:
    """Return the stored shapes whose label and photo have not changed since."""
    rows = Lettering.objects.filter(
        label__project=project, annotation=F("label__annotation"), served=F("label__image__served")
    )
    return rows.filter(visibility.visible("label__image"))


def waiting(project: Project) -> QuerySet[AcceptedLabel]:
    labels = project.accepted_labels.filter(visibility.visible("image"), kind=Kind.FULL)
    return labels.filter(~Exists(current(project).filter(pk=OuterRef("pk"))))


def run(attempt: Attempt) -> dict[str, Any]:
    label_ids = list(waiting(attempt.project).values_list("pk", flat=True))
    labels = AcceptedLabel.objects.select_related("image", "annotation")
    report = {"images": 0, "characters": 0}
    batch_jobs.process(
        attempt,
        label_ids,
        load=lambda batch: ((label.image, label) for label in labels.filter(pk__in=batch)),
        analyse=_character_shapes,
        store=partial(_store, report),
    )
    return report


def _store(report: dict[str, int], rows: list[Lettering]) -> None:
    """Save the shapes, except those whose label was sent back to rework since it was read."""
    accepted = AcceptedLabel.objects.select_for_update(no_key=True).in_bulk([row.pk for row in rows])
    Lettering.objects.filter(pk__in=accepted).delete()
    Lettering.objects.bulk_create(row for row in rows if row.pk in accepted)
    report["images"] += len(rows)
    report["characters"] += sum(len(row.typed) for row in rows)


def _character_shapes(label: AcceptedLabel) -> Lettering | None:
    lines = visible.lines_of(label.annotation, label.image.covers)
    boxed = [
        (number, line.text[at], box) for number, line in enumerate(lines) for at, box in cells.cells(line)
    ]
    copy = visibility.served_path(label.image)
    row = Lettering(label=label, annotation=label.annotation, served=copy, typed="", places=[])
    shapes = []
    if boxed:
        if (pixels := files.pixels_if_readable(copy)) is None:
            return None
        for number, typed, box in boxed:
            if (shape := cells.best_binarization(cells.crop_cell(pixels, box), typed)) is not None:
                row.typed += typed
                row.places.append([number, box])
                shapes.append(shape)
    row.pyramids = b"".join(pyramids.uniform(shape).tobytes() for shape in shapes)
    row.inks = b"".join(ink.packed(shape).tobytes() for shape in shapes)
    return row
