"""Storing labels that were made elsewhere. Callers hold the project's lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from annotation.images.models import Image
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Chunk,
    Kind,
    Purpose,
    Suggestion,
    Task,
    TaskState,
)
from annotation.labeling.services import chunks, tasks
from annotation.projects.models import Project


class Outcome(StrEnum):
    STORED = "stored"
    UNCHANGED = "unchanged"
    PEOPLES_WORK = "peoples_work"
    """Left out, since it would replace what people did, or are doing, here."""


@dataclass(frozen=True, slots=True)
class Incoming:
    image: Image
    kind: Kind
    labels: list[dict[str, Any]]


def as_accepted(project: Project, batch: Sequence[Incoming]) -> list[Outcome]:
    outcomes, annotations = _sift(batch)
    tasks.accept(project, Annotation.objects.bulk_create(annotations), checked=False)
    return outcomes


def for_review(project: Project, batch: Sequence[Incoming]) -> tuple[list[Outcome], list[Chunk]]:
    """Also returns the chunks that filled. `close_chunks` closes the last ones."""
    outcomes, annotations = _sift(batch)
    closed = []
    for annotation in annotations:
        chunk = chunks.filling(project.pk, None, annotation.kind)
        task = annotation.task = project.tasks.create(
            image=annotation.image, kind=annotation.kind, state=TaskState.SUBMITTED, chunk=chunk
        )
        annotation.chunk, annotation.chunk_round = chunk, chunk.round
        annotation.save()
        task.latest = annotation
        task.save(update_fields=["latest"])
        closed += chunks.record_work(chunk)
    return outcomes, closed


def close_chunks(project: Project) -> list[Chunk]:
    return chunks.close_all(project.chunks.filter(annotator=None))


def as_suggestions(batch: Sequence[Incoming]) -> list[Outcome]:
    stored = Suggestion.objects.filter(image__in=[one.image for one in batch], model_version=None).order_by(
        "pk"
    )
    newest = {suggestion.image_id: suggestion.readings for suggestion in stored}
    changed = [newest.get(one.image.pk) != one.labels for one in batch]
    Suggestion.objects.bulk_create(
        Suggestion(image=one.image, readings=one.labels)
        for one, new in zip(batch, changed, strict=True)
        if new
    )
    return [Outcome.STORED if new else Outcome.UNCHANGED for new in changed]


def _sift(batch: Sequence[Incoming]) -> tuple[list[Outcome], list[Annotation]]:
    """Decide on each label, and cancel the untouched tasks that the new ones make needless."""
    images = [one.image for one in batch]
    unfinished = Task.objects.filter(image__in=images, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    # Locking the others could deadlock with a verdict. Reading them before the labels misses none
    # that a verdict accepts in between.
    untouched = set(unfinished.filter(state=TaskState.OPEN, round=1).select_for_update(no_key=True))
    in_hand = {(task.image_id, task.kind): task for task in unfinished.select_related("latest")}
    accepted = AcceptedLabel.objects.filter(image__in=images).select_related("annotation")
    current = {(label.image_id, label.kind): label.annotation for label in accepted}
    outcomes, annotations, needless = [], [], []
    for one in batch:
        label, task = current.get((one.image.pk, one.kind)), in_hand.get((one.image.pk, one.kind))
        if any(known and known.labels == one.labels for known in (label, task and task.latest)):
            outcomes.append(Outcome.UNCHANGED)
        elif (label and (label.author_id or label.revises_id)) or (task and task not in untouched):
            outcomes.append(Outcome.PEOPLES_WORK)
        else:
            outcomes.append(Outcome.STORED)
            annotations.append(Annotation(image=one.image, kind=one.kind, labels=one.labels))
            needless += [task.pk] if task else []
    Task.objects.filter(pk__in=needless).update(state=TaskState.CANCELLED)
    return outcomes, annotations
