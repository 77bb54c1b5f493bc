"""Searching a project's accepted labels for a shape, whatever was typed for it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import cv2
import numpy as np

from annotation.glyphs import character_shapes
from annotation.images.links import photo_link
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.glyphs import ink, lookup, pyramids
from mlcore.glyphs.ink import Ink

SHORTLIST_CHARACTERS, SHORTLIST_PER_CHARACTER = 10, 8
"""How many typed characters, and occurrences of each, are compared in full.

Without a limit for each, a common character would crowd out the rest.
"""
DISTANCE_MARGIN = 1.0
"""How much further than the nearest a match may be. The nearest counts as at least this far."""
MAX_DISTANCE = 3.3
BATCH = 200


def find(project: Project, shape: Ink) -> list[dict[str, Any]]:
    """Return the occurrences most like the shape, grouped by the character typed, the nearest first."""
    rows = character_shapes.current(project).exclude(typed="")
    places = _shortlist(rows.values_list("pk", "typed", "pyramids").iterator(BATCH), shape)
    whole = (
        rows.select_related("label__image", "annotation")
        .defer("pyramids")
        .in_bulk([pk for pk, _at in places])
    )
    found = [(whole[pk], at) for pk, at in places if pk in whole]

    def ink_of(entry: int) -> Ink:
        row, at = found[entry]
        return ink.unpacked(np.frombuffer(row.inks, np.uint8).reshape(len(row.typed), -1)[at])

    ranked = lookup.rank([shape], dict.fromkeys(range(len(found)), 0), ink_of)
    typings = defaultdict(list)
    for entry, distance in ranked:
        if distance <= min(max(ranked[0][1], DISTANCE_MARGIN) + DISTANCE_MARGIN, MAX_DISTANCE):
            row, at = found[entry]
            (line, box), image = row.places[at], row.label.image
            typings[row.typed[at]].append(
                {
                    "image": image.pk,
                    "name": image.name,
                    "photo": photo_link(image),
                    "points": box,
                    "line": row.annotation.labels[line]["text"],
                    "distance": distance,
                }
            )
    return [{"typed": typed, "matches": matches} for typed, matches in typings.items()]


def _shortlist(rows: Iterable[tuple[int, str, bytes | memoryview]], shape: Ink) -> Sequence[tuple[int, int]]:
    """Return the label id and position of the characters that are nearest by their pyramids.

    Pyramids are read a batch at a time, and only their distances are kept.
    """
    query, parts = pyramids.uniform(shape)[None], []
    for batch in batches(rows, BATCH):
        label_ids, texts, stored = zip(*batch, strict=True)
        entries = np.frombuffer(b"".join(stored), np.uint8).reshape(-1, query.size)
        far, _nearest = cv2.batchDistance(entries, query, cv2.CV_32S, normType=cv2.NORM_L1, K=1)
        counts, codes = list(map(len, texts)), np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
        positions = np.concatenate(list(map(np.arange, counts)))
        parts.append(np.column_stack([far.ravel(), codes, np.repeat(label_ids, counts), positions]))
    if not parts:
        return []
    table = np.concatenate(parts)
    table = table[table[:, 0].argsort(kind="stable")]
    nearest = table[np.sort(np.unique(table[:, 1], return_index=True)[1])[:SHORTLIST_CHARACTERS], 1]
    return [
        (pk, at)
        for code in nearest
        for pk, at in table[table[:, 1] == code][:SHORTLIST_PER_CHARACTER, 2:].tolist()
    ]
