from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.accounts.models import User
from annotation.images.models import Image, Privacy
from annotation.labeling import visible
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Draft,
    Ending,
    Kind,
    Lease,
    Purpose,
    Sighting,
    Suggestion,
    Task,
    TaskState,
)
from annotation.projects.models import Project
from mlcore.batching import batches


def live_leases(project: Project) -> QuerySet[Lease]:
    return project.leases.filter(ended_at=None)


def lapsed_leases(project: Project) -> QuerySet[Lease]:
    return live_leases(project).filter(expires_at__lt=timezone.now())


def queues_for(project: Project, user: User, kind: str) -> list[QuerySet[Task]]:
    """The tasks this person could be given, in order: those kept for them, then everybody's."""
    return [queue.all() for queue in _queues(project.pk, user.pk, kind)]


@lru_cache(1024)
def _queues(project: int, user: int, kind: str) -> list[QuerySet[Task]]:
    """Building these takes longer than running them. They are only ever copied, so they hold no rows."""
    skipped = Lease.objects.filter(
        task=OuterRef("pk"), round=OuterRef("round"), user=user, ending=Ending.SKIPPED
    )
    waiting = Task.objects.filter(
        ~Exists(skipped), project=project, kind=kind, state=TaskState.OPEN
    ).order_by("-priority", "pk")
    # Ordering by a column that is null throughout lets PostgreSQL read the rest in the index's order.
    shared = waiting.filter(reserved_for=None).order_by("reserved_for_id", "-priority", "pk")
    # A second opinion is blind, so it is never in the same hands as the rework of the first.
    image = OuterRef("image")
    seen = Sighting.objects.filter(image=image, user=user).exclude(task=OuterRef("pk"))
    reworking = Task.objects.filter(image=image, round__gt=1, state__in=(TaskState.OPEN, TaskState.LEASED))
    holding = Lease.objects.filter(task__image=image, user=user, ended_at=None)
    blind = ~Q(purpose=Purpose.SECOND_OPINION) | (~Exists(seen) & ~Exists(reworking))
    return [waiting.filter(reserved_for=user), shared.filter(blind, Q(round=1) | ~Exists(holding))]


def has_work(project: Project, user: User, kind: str) -> bool:
    own, shared = queues_for(project, user, kind)
    # `first` keeps the order, which holds the database to the queue's index.
    return (
        bool(shared.values("pk").first())
        or own.exists()
        or live_leases(project).filter(user=user, task__kind=kind).exists()
    )


def has_failed_work(project: Project, user: User, kind: str) -> bool:
    """Whether tasks of a failed chunk are left for this person."""
    held = live_leases(project).filter(user=user, task__kind=kind, task__failures__gt=0)
    return held.exists() or queues_for(project, user, kind)[1].filter(failures__gt=0).exists()


def draft_of(lease: Lease) -> Draft | None:
    return Draft.objects.filter(task_id=lease.task_id, user_id=lease.user_id, round=lease.round).first()


def submitted_on(lease: Lease) -> Annotation | None:
    """The person's label for this round of the task, whichever of their leases brought it."""
    return Annotation.objects.filter(
        task_id=lease.task_id, round=lease.round, author_id=lease.user_id
    ).first()


def finished_at(lease: Lease) -> datetime | None:
    """When the person submitted or skipped the task, on this lease or a later one."""
    if lease.ended_at is None or lease.ending in (Ending.SUBMITTED, Ending.SKIPPED):
        return lease.ended_at
    if label := submitted_on(lease):
        return label.created_at
    skips = Lease.objects.filter(
        task_id=lease.task_id, round=lease.round, user_id=lease.user_id, ending=Ending.SKIPPED
    )
    return skips.values_list("ended_at", flat=True).first()


def untouched(tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Those that nobody holds, has submitted or has a draft of. Whoever skips a task gives up their draft."""
    skipped = Lease.objects.filter(
        task=OuterRef("task"), round=OuterRef("round"), user=OuterRef("user"), ending=Ending.SKIPPED
    )
    drafts = Draft.objects.filter(~Exists(skipped), task=OuterRef("pk"))
    submitted = Annotation.objects.filter(task=OuterRef("pk"), author__isnull=False)
    return tasks.filter(~Exists(drafts), ~Exists(submitted), state__in=(TaskState.BLURRING, TaskState.OPEN))


def imported_suggestions() -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(model_version=None, weak_label=None)


def suggestion_for(image: Image) -> Suggestion | None:
    """The newest imported suggestion, which an admin chose, or else the model's newest."""
    newest = image.suggestions.last()
    return newest and (imported_suggestions().filter(image=image).last() or newest)


def accepted(image: Image, kind: Kind) -> Annotation | None:
    label = image.accepted_labels.filter(kind=kind).select_related("annotation").first()
    return label.annotation if label else None


def lacking(project: Project, kind: str) -> QuerySet[Image]:
    """Images that a task of this kind would add something to. A full label outdoes a weak one."""
    kinds = {kind, Kind.FULL}
    labelled = AcceptedLabel.objects.filter(image=OuterRef("pk"), kind__in=kinds)
    in_hand = Task.objects.filter(
        image=OuterRef("pk"), kind__in=kinds, purpose=Purpose.REGULAR, state__in=UNFINISHED
    )
    return project.images.filter(~Exists(labelled), ~Exists(in_hand))


def unreviewed(project: Project) -> QuerySet[Task]:
    return project.tasks.filter(state=TaskState.SUBMITTED, purpose=Purpose.REGULAR)


def in_rework(project: Project) -> QuerySet[Task]:
    return project.tasks.filter(
        state__in=(TaskState.OPEN, TaskState.LEASED), round__gt=1, purpose=Purpose.REGULAR
    )


@dataclass(slots=True)
class Labelled:
    """An image and the labels that count for it."""

    image: Image
    full: Annotation | None = None
    weak: Annotation | None = None
    checked: bool = True


def labelled_images(project: Project, *, with_unreviewed: bool = False) -> QuerySet[Image]:
    has_label = Q(Exists(AcceptedLabel.objects.filter(image=OuterRef("pk"))))
    if with_unreviewed:
        has_label |= Q(Exists(unreviewed(project).filter(image=OuterRef("pk"))))
    return project.images.filter(has_label).exclude(privacy=Privacy.WAITING).order_by("pk")


def labelled(
    project: Project, image_ids: Iterable[int], *, with_unreviewed: bool = False
) -> Iterator[Labelled]:
    """The accepted labels of the images, and if asked those awaiting review where none is accepted."""
    for batch in batches(image_ids):
        images = Image.objects.filter(pk__in=batch).select_related("scene").order_by("pk")
        found = {image.pk: Labelled(image) for image in images}
        labels = AcceptedLabel.objects.filter(image__in=batch).select_related("annotation")
        counted = [(label.annotation, label.checked) for label in labels]
        if with_unreviewed:
            tasks = unreviewed(project).filter(image__in=batch).select_related("latest")
            counted += [(task.latest, False) for task in tasks if task.latest]
        for annotation, checked in counted:
            entry = found[annotation.image_id]
            if annotation.kind in (Kind.FULL, Kind.WEAK) and getattr(entry, annotation.kind) is None:
                setattr(entry, annotation.kind, annotation)
                entry.checked &= checked
        yield from found.values()


def unconfirmed_matches() -> QuerySet[Suggestion]:
    """Suggestions in which the model found a box for a keyword of the weak label that now counts."""
    current = AcceptedLabel.objects.filter(image=OuterRef("image"), annotation=OuterRef("weak_label"))
    return Suggestion.objects.filter(Exists(current), unconfirmed__gt=0)


def confirmable(project: Project) -> QuerySet[Image]:
    in_hand = Task.objects.filter(image=OuterRef("pk"), kind=Kind.CONFIRM, state__in=UNFINISHED)
    return lacking(project, Kind.FULL).filter(~Exists(in_hand), pk__in=unconfirmed_matches().values("image"))


def boxes_to_confirm(task: Task) -> list[dict[str, Any]]:
    """The model's matches have a score; boxes that a person has confirmed have none."""
    matches = visible.labels(task.kind, task.suggestion.matches, task.image.covers) if task.suggestion else []
    kept = ("points", "text", "other_form")
    return [
        {key: one[key] for key in kept if key in one} | {"right": True} for one in matches if "score" in one
    ]


def newest_suggestions() -> QuerySet[Suggestion]:
    """Each image's latest from a model, whichever version: after a roll-back that is not the highest."""
    newer = Suggestion.objects.filter(image=OuterRef("image"), pk__gt=OuterRef("pk")).exclude(
        model_version=None
    )
    return Suggestion.objects.filter(~Exists(newer))


def flagged(project: Project) -> QuerySet[Image]:
    """Weak images with a keyword that the model finds nowhere: it may be mistyped, or not in the photo."""
    current = AcceptedLabel.objects.filter(image=OuterRef("image"), annotation=OuterRef("weak_label"))
    unfound = newest_suggestions().filter(Exists(current), unmatched__gt=0)
    return lacking(project, Kind.FULL).filter(pk__in=unfound.values("image"))
