"""The letter job: cut the ideographs out of accepted full labels, and keep their shapes for searching."""

from contextlib import closing
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from annotation.glyphs.models import Lettering
from annotation.images import files, visibility
from annotation.jobs.runner import Attempt
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.glyphs import cells, ink, pyramids
from mlcore.networks.threads import cores, map_ahead

BATCH = 16


def current(project: Project) -> QuerySet[Lettering]:
    """Those whose label and photo are still as they were."""
    rows = Lettering.objects.filter(
        label__project=project, annotation=F("label__annotation"), served=F("label__image__served")
    )
    return rows.filter(visibility.visible("label__image"))


def waiting(project: Project) -> QuerySet[AcceptedLabel]:
    labels = project.accepted_labels.filter(visibility.visible("image"), kind=Kind.FULL)
    return labels.filter(~Exists(current(project).filter(pk=OuterRef("pk"))))


def run(attempt: Attempt) -> dict[str, Any]:
    label_ids = list(waiting(attempt.project).values_list("pk", flat=True))
    whole = AcceptedLabel.objects.filter(visibility.visible("image")).select_related("image", "annotation")
    labels = (label for batch in batches(label_ids, BATCH) for label in whole.filter(pk__in=batch))
    report = {"images": 0, "characters": 0}
    with closing(map_ahead(_lettered, labels, cores())) as results:
        for done in batches(filter(None, results), BATCH):
            with attempt.owning():
                # One may have been erased since it was read.
                present = AcceptedLabel.objects.select_for_update(no_key=True).in_bulk(
                    [one.pk for one in done]
                )
                Lettering.objects.filter(pk__in=present).delete()
                Lettering.objects.bulk_create(one for one in done if one.pk in present)
            report["images"] += len(done)
            report["characters"] += sum(len(one.typed) for one in done)
            attempt.progress(report["images"] / len(label_ids))
    return report


def _lettered(label: AcceptedLabel) -> Lettering | None:
    lines = visible.lines_of(label.annotation, label.image.covers)
    boxed = [
        (number, line.text[at], box) for number, line in enumerate(lines) for at, box in cells.cells(line)
    ]
    copy = visibility.copy_of(label.image)
    row = Lettering(label=label, annotation=label.annotation, served=copy, typed="", places=[])
    shapes = []
    if boxed:
        if (pixels := files.pixels_if_readable(copy)) is None:
            return None
        for number, typed, box in boxed:
            if (shape := cells.ink_in(cells.cut_out(pixels, box), typed)) is not None:
                row.typed += typed
                row.places.append([number, box])
                shapes.append(shape)
    row.pyramids = b"".join(pyramids.uniform(shape).tobytes() for shape in shapes)
    row.inks = b"".join(ink.packed(shape).tobytes() for shape in shapes)
    return row
