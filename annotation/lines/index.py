"""The index of lines: one row for each annotation, with its texts and an array of their measures.

Annotations never change, so submitting needs no upkeep here. Rows are made when a search misses them, and
deleted when a blur, the model's suspicions or the project's character set changes.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.runner import Attempt
from annotation.labeling import current, differences, visible
from annotation.labeling.models import DRAWN_KINDS, Annotation
from annotation.lines import field_tokens
from annotation.lines.models import LineIndex
from annotation.projects.models import Project
from annotation.review.models import CheckItem, Queue
from annotation.transactions import pause_for_other_writers
from mlcore import crops
from mlcore.batching import batches
from mlcore.fields.definitions import Field, Scope
from mlcore.line_checks import check_lines
from mlcore.regions import Region
from mlcore.text_search import search_form

SEPARATOR = "\x1f"
MEASURES = np.dtype(
    [("length", "<u2"), ("height", "<u2"), ("illegible", "u1"), ("checks", "u1"), ("disagreement", "u1")]
)
"""A line's characters, its thickness in pixels, its flag, its `LineCheck` flags, and a score up to 100."""
BATCH = 100
SECONDS_IN_A_REQUEST = 1.0


def indexed(project: Project, kind: str) -> QuerySet[LineIndex]:
    return LineIndex.objects.filter(project=project, kind=kind)


def catch_up(project: Project, kind: str, annotation_ids: Iterable[int]) -> int:
    """Index the annotations that are missing, for a moment. Returns how many are left to a job."""
    deadline = time.monotonic() + SECONDS_IN_A_REQUEST
    missing = _missing(project, kind, annotation_ids)
    while missing and time.monotonic() < deadline:
        _store(project, missing[-BATCH:])
        del missing[-BATCH:]
    if missing:
        jobs.ensure_queued(project=project, kind=JobKind.INDEX)
    return len(missing)


def run(attempt: Attempt) -> dict[str, Any]:
    project, count = attempt.project, 0
    for kind, _name in DRAWN_KINDS:
        missing = _missing(project, kind, current.states(project.pk, kind))
        for number, batch in enumerate(batches(missing, BATCH)):
            _store(project, batch)
            attempt.progress(number * BATCH / len(missing))
        count += len(missing)
    return {"labels": count}


def forget_images(image_ids: Collection[int]) -> None:
    for batch in batches(image_ids):
        LineIndex.objects.filter(image__in=batch).delete()


def forget_project(project: Project) -> None:
    LineIndex.objects.filter(project=project).delete()


def suspicions(image_ids: Collection[int]) -> dict[int, dict[Hashable, CheckItem]]:
    """Return the model's suspicions by image and by line. They hold for any version that has that line."""
    items = CheckItem.objects.filter(annotation__image__in=image_ids, queue=Queue.SUSPICIOUS)
    found: dict[int, dict[Hashable, CheckItem]] = defaultdict(dict)
    for item in items.select_related("annotation").order_by("pk"):
        if item.line is not None and item.line < len(labels := item.annotation.labels):
            found[item.annotation.image_id][differences.identity(labels[item.line])] = item
    return found


def _missing(project: Project, kind: str, annotation_ids: Iterable[int]) -> list[int]:
    return sorted(set(annotation_ids).difference(indexed(project, kind).values_list("pk", flat=True)))


def _store(project: Project, annotation_ids: Sequence[int]) -> None:
    """Index the annotations. The work is done without a lock, and dropped if a blur or a setting changes."""
    annotations = list(Annotation.objects.filter(pk__in=annotation_ids).select_related("image", "revises"))
    suspected = suspicions([one.image_id for one in annotations])
    # Read after the labels, the fields include all that those have.
    fields = Project.objects.get(pk=project.pk).field_set.of(Scope.LINE)
    rows = {one: _row(project, one, suspected[one.image_id], fields) for one in annotations}
    with pause_for_other_writers(), transaction.atomic():
        images = Image.objects.filter(pk__in=[one.image_id for one in annotations])
        covers = dict(images.select_for_update(no_key=True, skip_locked=True).values_list("pk", "covers"))
        same_set = {"character_set": project.character_set, "characters": project.characters}
        if Project.objects.filter(pk=project.pk, **same_set).exists():
            valid = [row for one, row in rows.items() if covers.get(one.image_id) == one.image.covers]
            LineIndex.objects.bulk_create(valid, ignore_conflicts=True)


def _row(
    project: Project, annotation: Annotation, suspected: dict[Hashable, CheckItem], fields: dict[str, Field]
) -> LineIndex:
    shown = visible.labels(annotation.kind, annotation.labels, annotation.image.covers)
    lines = list(map(as_region, shown))
    items = [suspected.get(differences.identity(line)) if suspected else None for line in shown]
    checks = check_lines(lines, project.character_set, project.characters)
    measures = [
        (len(line.text), height_of(line), line.illegible, flags, round(100 * item.score) if item else 0)
        for line, flags, item in zip(lines, checks, items, strict=True)
    ]
    return LineIndex(
        annotation=annotation,
        project=project,
        image_id=annotation.image_id,
        kind=annotation.kind,
        author=annotation.original.author_id or 0,
        chunk=annotation.original.chunk_id or 0,
        texts="".join(line.text.replace(SEPARATOR, " ") + SEPARATOR for line in lines),
        folded="".join(search_form(line.text) + SEPARATOR for line in lines),
        fields="".join(
            (field_tokens.ILLEGIBLE if line.illegible else field_tokens.encode(line.fields, fields))
            + SEPARATOR
            for line in lines
        ),
        signs=sum(size > 1 for size in Counter(line.sign for line in lines if line.sign).values()),
        measures=np.array(measures, MEASURES).tobytes(),
    )


def as_region(line: visible.Stored) -> Region:
    """Return a line as it is shown. A keyword has no points, and is illegible if a blur withholds it."""
    return Region(
        line.get("points", ()),
        line["text"],
        line.get("illegible", not line["text"]),
        fields=line.get("fields", {}),
        sign=line.get("sign"),
    )


def height_of(line: Region) -> int:
    """Return the height of the line's characters in pixels, or 0 for a keyword."""
    return min(round(crops.extent(crops.track_of(line))[1]), 2**16 - 1) if line.points else 0
