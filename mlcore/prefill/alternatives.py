"""Other readings of a whole line, which the editor offers under one key each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mlcore.geometry import ious, to_shapely
from mlcore.metrics import MIN_IOU
from mlcore.regions import Region
from mlcore.text import fold

MAX_ALTERNATIVES = 3
"""The editor has six keys for these and for the doubtful characters."""


def with_alternatives(line: Region, texts: Iterable[str]) -> Region:
    """Give the line the first few texts whose letters differ from each other's and from its own."""
    by_letters = {"": "", fold(line.text): ""}
    for text in texts:
        by_letters.setdefault(fold(text), text)
    return replace(line, alternatives=tuple(filter(None, by_letters.values()))[:MAX_ALTERNATIVES])


def with_readings_of(lines: Sequence[Region], others: Sequence[Region]) -> list[Region]:
    """Put the texts of the other lines first among the alternatives of the lines in their places."""
    overlaps = ious(*(to_shapely([line.points for line in each]) for each in (lines, others)))
    return [
        with_alternatives(
            line,
            [
                *(other.text for other, iou in zip(others, row, strict=True) if iou > MIN_IOU),
                *line.alternatives,
            ],
        )
        for line, row in zip(lines, overlaps, strict=True)
    ]
