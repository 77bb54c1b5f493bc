"""What model versions read on the val photos. Runs store that, and the rest is read when somebody looks."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from annotation.images import files, visibility
from annotation.images.models import Image
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.learning import live_reader, selectors
from annotation.learning.models import ModelVersion, ValReading
from mlcore import metrics, model_output
from mlcore.batching import batches
from mlcore.model_output import ModelOutput
from mlcore.regions import Region

UNLABELLED = "unlabelled"
"""The outcome of a line on a photo that has only keywords."""

Readings = dict[int, ModelOutput | None]
"""By image id. None stands for a photo whose file is lost or damaged."""


def store(number: int, read: Iterable[tuple[Image, ModelOutput]]) -> None:
    """Store what the version of this number read on each photo."""
    preset = selectors.pretrained_preset(number)
    for batch in batches(read):
        ValReading.objects.bulk_create(
            (
                ValReading(
                    image=image,
                    model_version=number,
                    preset=preset,
                    served=visibility.served_path(image),
                    lines=[Region(line.points, line.text).to_json() for line in output.lines],
                    prefill=None if output.prefill is None else [line.to_json() for line in output.prefill],
                )
                for image, output in batch
            ),
            update_conflicts=True,
            unique_fields=["image", "model_version"],
            update_fields=["preset", "served", "lines", "prefill"],
        )
        # A photo may have been erased while it was read.
        ValReading.objects.filter(image__in=[image for image, _output in batch], image__erased=True).delete()


def forget(image_ids: Sequence[int]) -> None:
    ValReading.objects.filter(image__in=image_ids).delete()


def of(
    version: ModelVersion | None, labels: Sequence[AcceptedLabel], seconds: float | None = None
) -> Readings:
    """Return the version's readings. It reads the photos that have none, and stops after `seconds`."""
    number, images = selectors.number_of(version), [label.image for label in labels]
    paths = {image.pk: visibility.served_path(image) for image in images}
    preset, full = (
        selectors.pretrained_preset(number),
        {one.image_id for one in labels if one.kind == Kind.FULL},
    )
    found: Readings = {
        stored.image_id: ModelOutput(_regions(stored.lines), _regions(stored.prefill or ()))
        for batch in batches(paths)
        for stored in ValReading.objects.filter(image__in=batch, model_version=number, preset=preset)
        if stored.served == paths[stored.image_id]
        and (stored.prefill is not None or stored.image_id not in full)
    }
    if not (unread := [image for image in images if image.pk not in found]):
        return found
    reader = live_reader.reader(selectors.folder_of(version)).with_unit(unread[0].project.unit)
    began, new = time.monotonic(), []

    def read(image: Image) -> ModelOutput | None:
        pixels = files.pixels_if_readable(paths[image.pk])
        return None if pixels is None else model_output.of(reader, pixels, with_prefill=image.pk in full)

    with closing(reader.map(read, unread)) as results:
        for image, output in zip(unread, results, strict=True):
            found[image.pk] = output
            if output is not None:
                new.append((image, output))
            if seconds is not None and time.monotonic() - began > seconds:
                break
    store(number, new)
    return found


def _regions(stored: Iterable[dict[str, Any]]) -> list[Region]:
    return [
        replace(Region.from_json(line), alternatives=tuple(line.get("alternatives", ()))) for line in stored
    ]


def tally(label: AcceptedLabel, output: ModelOutput) -> metrics.Tally:
    if label.kind == Kind.FULL:
        return output.tally_against(visible.lines_of(label.annotation, label.image.covers))
    return metrics.tally_keywords(visible.keywords_of(label.annotation, label.image.covers), output.lines)


def against_label(label: AcceptedLabel, output: ModelOutput | None) -> dict[str, Any]:
    """Return the outcome of each line, and for a weak label whether each keyword was read."""
    read = output.lines if output else ()
    if label.kind == Kind.FULL:
        pairs, keywords = metrics.pair_lines(visible.lines_of(label.annotation, label.image.covers), read), []
    else:
        pairs = [metrics.Pair(UNLABELLED, line.points, None, line) for line in read]
        keywords = list(visible.keywords_of(label.annotation, label.image.covers))
    return {
        "lines": [
            {
                "outcome": pair.outcome,
                "points": pair.points,
                "truth": pair.truth and pair.truth.text,
                "reading": pair.prediction and pair.prediction.text,
            }
            for pair in pairs
        ],
        "keywords": [{"text": one.text, "read": metrics.is_read(one, read)} for one in keywords],
    }
