"""The rows of the Lines view, and of a replace's preview."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

import numpy as np

from annotation.labeling import current, differences, visible
from annotation.labeling.models import Annotation
from annotation.lines import index
from annotation.lines.models import LineOutcome, ReplacedLine, Replacement
from annotation.lines.search import SPELLING, LineSearch, Place
from annotation.projects.models import Project
from mlcore.line_checks import LineCheck, check_lines
from mlcore.regions import Region
from mlcore.text_search import TextSearch


def page(search: LineSearch, asked: Mapping[str, Any], *, with_paths: bool) -> dict[str, Any]:
    """Return the lines that match, with their count."""
    found = search.matches()
    places, cursor = search.page(found, asked["sort"], int(asked.get("after", -1)), asked["limit"])
    shown = rows(search.project, places, search.states, search.text, with_paths=with_paths)
    if asked.get("check") == SPELLING:
        shown = [row | {"usual": search.usual_spellings.get(row["text"])} for row in shown]
    return {
        "count": len(found.positions),
        "photos": int(np.count_nonzero(np.diff(found.images, prepend=-1))),
        "unindexed": search.unindexed,
        "results": shown,
        "next": None if cursor is None else str(cursor),
    }


def rows(
    project: Project,
    places: Sequence[Place],
    states: Mapping[int, str],
    text: TextSearch | None = None,
    *,
    with_paths: bool,
) -> list[dict[str, Any]]:
    """Describe these lines, as their photos' blurs now let them be seen."""
    stored = Annotation.objects.filter(image__erased=False)
    labels = stored.select_related("image__group", "author", "revises__author").in_bulk(
        {place.annotation_id for place in places}
    )
    suspected = index.suspicions([label.image_id for label in labels.values()])
    shown = {pk: visible.labels(one.kind, one.labels, one.image.covers) for pk, one in labels.items()}
    regions = {pk: list(map(index.as_region, lines)) for pk, lines in shown.items()}
    flags = {
        pk: check_lines(lines, project.character_set, project.characters) for pk, lines in regions.items()
    }

    def row(label: Annotation, at: int) -> dict[str, Any]:
        line, image, author = regions[label.pk][at], label.image, label.original.author
        item = suspected[image.pk].get(differences.identity(shown[label.pk][at]))
        return _line(label, at, line, text) | {
            "path": image.path if with_paths else None,
            "state": states[label.pk],
            "author": author and author.username,
            "chunk": label.original.chunk_id,
            "split": image.group.split or None,
            "height": index.height_of(line),
            "checks": [str(check.name).lower() for check in LineCheck(flags[label.pk][at])],
            "disagreement": round(100 * item.score) if item else 0,
            "reading": item.proposals[0]["correction"]["text"] if item and item.proposals else None,
            "usual": None,
        }

    return [row(labels[pk], at) for pk, at in places if pk in labels]


def _line(label: Annotation, at: int, line: Region, text: TextSearch | None) -> dict[str, Any]:
    image = label.image
    return {
        "annotation": label.pk,
        "line": at,
        "image": image.pk,
        "photo": image.key,
        "crop": f"/api/labels/{label.pk}/lines/{at}/crop?v={PurePath(str(image.served)).stem[:12]}",
        "text": line.text,
        "illegible": line.illegible,
        "fields": line.fields,
        "sign": line.sign,
        "marks": text.spans(line.text) if text else [],
    }


def replaced_rows(replacement: Replacement, lines: Sequence[ReplacedLine]) -> list[dict[str, Any]]:
    """Describe lines of a replace. One that was left also tells what its label says in that place now."""
    text = TextSearch(replacement.text, replacement.mode) if replacement.text else None
    left = [
        line.annotation.image_id for line in lines if line.outcome in (LineOutcome.LEFT, LineOutcome.KEPT)
    ]
    labels = current.of_images(replacement.project_id, replacement.kind, left)

    def row(line: ReplacedLine) -> dict[str, Any]:
        label, covers = line.annotation, line.annotation.image.covers
        [shown] = visible.labels(label.kind, [label.labels[line.position]], covers)
        now = None
        if line.outcome in (LineOutcome.LEFT, LineOutcome.KEPT) and (later := labels.get(label.image_id)):
            at = differences.paired(label.labels, later.annotation.labels).get(line.position)
            now = (
                None
                if at is None
                else visible.labels(label.kind, later.annotation.labels, covers)[at]["text"]
            )
        return _line(label, line.position, index.as_region(shown), text) | {
            "id": line.pk,
            "path": label.image.path,
            "new_text": line.new_text if shown["text"] else "",
            "outcome": line.outcome,
            "now": now,
        }

    return list(map(row, lines))
