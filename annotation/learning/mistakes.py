"""Where a model version goes wrong on the project's val images, worked out when somebody looks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from annotation.images import files, visibility
from annotation.images.links import photo_link
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel
from annotation.learning import live_reader
from mlcore import metrics


def compare_with_labels(folder: Path | None, truths: Sequence[AcceptedLabel]) -> list[dict[str, Any]]:
    reader = live_reader.reader(folder)
    readings = reader.map(
        lambda path: reader.read(files.pixels(path)), [visibility.served_path(one.image) for one in truths]
    )
    return [
        {
            "name": truth.image.name,
            "photo": photo_link(truth.image),
            "lines": [
                {
                    "outcome": pair.outcome,
                    "points": pair.points,
                    "truth": pair.truth and pair.truth.text,
                    "reading": pair.prediction and pair.prediction.text,
                }
                for pair in metrics.pair_lines(
                    visible.lines_of(truth.annotation, truth.image.covers), predictions
                )
            ],
        }
        for truth, predictions in zip(truths, readings, strict=True)
    ]
