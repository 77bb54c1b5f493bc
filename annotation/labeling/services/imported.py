"""Storing labels that were made elsewhere. Callers hold the project's lock."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from annotation.accounts.models import User
from annotation.images import splits
from annotation.images.models import Image, Split, SplitReason
from annotation.labeling import current, differences, selectors, visible
from annotation.labeling.current import LabelState
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Change,
    Chunk,
    ChunkState,
    Content,
    Kind,
    Purpose,
    Suggestion,
    Task,
    TaskState,
)
from annotation.labeling.services import chunks, edits, tasks
from annotation.projects.models import Project


class Outcome(StrEnum):
    STORED = "stored"
    UNCHANGED = "unchanged"
    PEOPLES_WORK = "peoples_work"
    """Left out, since it would replace what people did, or are doing, here."""
    BEING_CHECKED = "being_checked"
    """Left out, since verdicts have been given on a sample of the chunk that holds the earlier label."""
    FAULTY = "faulty"
    """Left out, since it is the very label that a reviewer sent back."""
    REPLACED = "replaced"
    """Stored as an edit of people's work."""
    IN_HAND = "in_hand"
    """Left out even when told to replace, since somebody has begun its task or it is in rework."""


@dataclass(frozen=True, slots=True)
class Incoming:
    image: Image
    kind: Kind
    content: Content


@dataclass(frozen=True, slots=True)
class Verdicts:
    """What reviewers have done about a batch's earlier labels, by id."""

    begun_chunks: Collection[int]
    faulted_annotations: Collection[int]


@dataclass(frozen=True, slots=True)
class Stored:
    outcomes: list[Outcome]
    broken_up: list[Chunk]


def lock_chunks(images: Sequence[Image]) -> list[Chunk]:
    """Lock and return the chunks in which imported labels of the images await review."""
    waiting = Task.objects.filter(image__in=images, state=TaskState.SUBMITTED).values("chunk")
    found = Chunk.objects.filter(pk__in=waiting, annotator=None)
    return list(found.select_for_update(no_key=True).order_by("pk"))


def store(project: Project, batch: Sequence[Incoming], verdicts: Verdicts, *, for_review: bool) -> Stored:
    """Store labels in place of imported ones and untouched tasks. The caller has called `lock_chunks`."""
    earlier = _earlier(batch)
    batch = list(map(_with_what_files_lack, batch, earlier))
    outcomes = [
        _outcome(one, before, verdicts, for_review) for one, before in zip(batch, earlier, strict=True)
    ]
    new = [
        (one, before)
        for one, before, outcome in zip(batch, earlier, outcomes, strict=True)
        if outcome == Outcome.STORED
    ]
    broken_up, stranded = _cancel([before.task for _one, before in new if before.task])
    for task in stranded:
        chunks.record_work(_place(task))
    annotations = [
        Annotation(image=one.image, kind=one.kind, **one.content._asdict()) for one, _before in new
    ]
    if for_review:
        doubted = [
            before.label.pk for one, before in new if before.label and _same(before.label.annotation, one)
        ]
        AcceptedLabel.objects.filter(pk__in=doubted).delete()
        for annotation in annotations:
            _send_to_review(project, annotation)
    else:
        tasks.accept(project, Annotation.objects.bulk_create(annotations), checked=False)
    return Stored(outcomes, broken_up)


def replace_labels(project: Project, batch: Sequence[Incoming], by: User | None) -> list[Outcome]:
    """Store labels as edits of those that are accepted or await review, whoever made them."""
    labels = {
        (image_id, kind): label
        for kind in sorted({one.kind for one in batch})
        for image_id, label in current.locked(
            project, kind, [one.image.pk for one in batch], hidden=True
        ).items()
        if label.state != LabelState.REWORK
    }
    outcomes, changes = [], []
    for one in batch:
        if (label := labels.get((one.image.pk, one.kind))) is None:
            outcomes.append(Outcome.IN_HAND)
            continue
        given = _completed(one, label.annotation)
        outcomes.append(Outcome.UNCHANGED if given == label.annotation.content else Outcome.REPLACED)
        changes += [edits.Edit(label, given)] if outcomes[-1] == Outcome.REPLACED else []
    edits.store(project, changes, Change.IMPORTED, by)
    return outcomes


def assign_missing_splits(project: Project) -> None:
    """Give a split to labelled images that lack one: an import that is running or was killed leaves some."""
    without_split = project.duplicate_groups.filter(split="").values_list("pk", flat=True)
    splits.assign_stratified(
        project, dict.fromkeys(without_split.filter(images__annotations__kind=Kind.FULL), ())
    )
    splits.assign(
        set(without_split.filter(images__annotations__kind=Kind.WEAK)), Split.TRAIN, SplitReason.WEAK
    )


def close_chunks(project: Project) -> None:
    chunks.close_all(project.chunks.filter(annotator=None))


def as_suggestions(batch: Sequence[Incoming]) -> list[Outcome]:
    stored = Suggestion.objects.filter(image__in=[one.image for one in batch], model_version=None).order_by(
        "pk"
    )
    newest = {suggestion.image_id: suggestion.readings for suggestion in stored}
    changed = [newest.get(one.image.pk) != one.content.labels for one in batch]
    Suggestion.objects.bulk_create(
        Suggestion(image=one.image, readings=one.content.labels)
        for one, new in zip(batch, changed, strict=True)
        if new
    )
    return [Outcome.STORED if new else Outcome.UNCHANGED for new in changed]


@dataclass(frozen=True, slots=True)
class _Earlier:
    """What an image already has of an incoming label's kind."""

    label: AcceptedLabel | None
    task: Task | None
    untouched: bool


def _earlier(batch: Sequence[Incoming]) -> list[_Earlier]:
    images = [one.image for one in batch]
    unfinished = Task.objects.filter(image__in=images, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    # Locking the others could deadlock with a verdict. Reading them before the labels misses none
    # that a verdict accepts in between.
    untouched = set(selectors.untouched(unfinished).select_for_update(no_key=True))
    in_hand = {(task.image_id, task.kind): task for task in unfinished.select_related("latest")}
    accepted = AcceptedLabel.objects.filter(image__in=images).select_related("annotation")
    by_image = {(label.image_id, label.kind): label for label in accepted}
    keys = [(one.image.pk, one.kind) for one in batch]
    return [_Earlier(by_image.get(key), in_hand.get(key), in_hand.get(key) in untouched) for key in keys]


def _with_what_files_lack(one: Incoming, before: _Earlier) -> Incoming:
    exported = before.label.annotation if before.label else before.task.latest if before.task else None
    return replace(one, content=_completed(one, exported)) if exported else one


def _completed(one: Incoming, earlier: Annotation) -> Content:
    """Restore the text that blurs withheld and the fields that a format lost, as in an export."""
    content = visible.restored(one.kind, one.content, earlier, one.image.covers)
    return differences.with_fields_of(earlier.content, content)


def _same(annotation: Annotation | None, one: Incoming) -> bool:
    return annotation is not None and annotation.content == one.content


def _outcome(one: Incoming, before: _Earlier, verdicts: Verdicts, for_review: bool) -> Outcome:
    label, task = before.label, before.task
    awaiting = task.latest if task and task.state == TaskState.SUBMITTED else None
    if for_review and _same(awaiting, one):
        return Outcome.UNCHANGED
    if label and _same(label.annotation, one) and (label.checked or not for_review):
        return Outcome.UNCHANGED
    if label and (label.annotation.author_id or label.annotation.revises_id or label.annotation.change):
        return Outcome.PEOPLES_WORK
    if task is None:
        return Outcome.STORED
    if task.edit_id:
        return Outcome.PEOPLES_WORK
    if awaiting and awaiting.author_id is None:
        return Outcome.BEING_CHECKED if task.chunk_id in verdicts.begun_chunks else Outcome.STORED
    if not before.untouched:
        return Outcome.PEOPLES_WORK
    if task.latest_id in verdicts.faulted_annotations and _same(task.latest, one):
        return Outcome.FAULTY
    return Outcome.STORED


def _cancel(replaced: Sequence[Task]) -> tuple[list[Chunk], list[Task]]:
    """Cancel tasks and dissolve their chunks. Return those chunks, and the tasks left in them."""
    Task.objects.filter(pk__in=[task.pk for task in replaced]).update(state=TaskState.CANCELLED, chunk=None)
    broken_up = Chunk.objects.filter(pk__in={task.chunk_id for task in replaced if task.chunk_id})
    broken_up.update(state=ChunkState.DISSOLVED, size=0)
    return list(broken_up), list(Task.objects.filter(chunk__in=broken_up).order_by("pk"))


def _place(task: Task) -> Chunk:
    task.chunk = chunk = chunks.filling(task.project_id, None, task.kind)
    task.save()
    return chunk


def _send_to_review(project: Project, annotation: Annotation) -> None:
    task = Task(project=project, image=annotation.image, kind=annotation.kind, state=TaskState.SUBMITTED)
    chunk = _place(task)
    annotation.task, annotation.chunk, annotation.chunk_round = task, chunk, chunk.round
    annotation.save()
    task.latest = annotation
    task.save(update_fields=["latest"])
    chunks.record_work(chunk)
