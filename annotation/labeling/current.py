"""An image's current label of a kind: the one that people see, search and edit.

That is the label that awaits review, or else the accepted one, or else the one in rework.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from annotation.accounts.models import User
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Chunk,
    Lease,
    Purpose,
    Task,
    TaskState,
)
from annotation.projects import services as projects
from annotation.projects.models import Project

_ANY = Q()


class LabelState(StrEnum):
    ACCEPTED = "accepted"
    IN_REVIEW = "in_review"
    REWORK = "rework"


@dataclass(frozen=True, slots=True)
class CurrentLabel:
    annotation: Annotation
    state: LabelState
    task_id: int | None = None
    """Unless it is accepted, the task whose label it is."""
    checked: bool = False


def unaccepted(project_id: int, kind: str) -> QuerySet[Task]:
    """Return the tasks whose label awaits review or is in rework."""
    return Task.objects.filter(
        Q(state=TaskState.SUBMITTED) | Q(round__gt=1, latest__isnull=False),
        project=project_id,
        kind=kind,
        state__in=UNFINISHED,
        purpose=Purpose.REGULAR,
    )


def of_images(
    project_id: int, kind: str, image_ids: Collection[int], *, hidden: bool = False
) -> dict[int, CurrentLabel]:
    """Return the images' current labels by image id. Those that wait to be blurred count only if `hidden`."""
    rows = Image.objects.in_bulk(image_ids).values()
    images = {
        one.pk: one for one in rows if one.project_id == project_id and (hidden or visibility.is_visible(one))
    }
    # Tasks are read first, so that one that is accepted meanwhile is not missed by both queries.
    tasks = list(unaccepted(project_id, kind).filter(image__in=images).select_related("latest", "edit"))
    accepted = AcceptedLabel.objects.filter(image__in=images, kind=kind).defer("text", "withheld_text")
    found = {
        label.image_id: CurrentLabel(label.annotation, LabelState.ACCEPTED, checked=label.checked)
        for label in accepted.select_related("annotation__revises")
    }
    for task in tasks:
        submitted = task.state == TaskState.SUBMITTED
        if (annotation := task.edit or task.latest) and (submitted or task.image_id not in found):
            state = LabelState.IN_REVIEW if submitted else LabelState.REWORK
            found[task.image_id] = CurrentLabel(annotation, state, task.pk)
    for image_id, label in found.items():
        label.annotation.image = images[image_id]
    return found


def states(project_id: int, kind: str, of_image: Q = _ANY) -> dict[int, LabelState]:
    """Return the state of every visible current label, by its annotation's id. `of_image` may narrow them."""
    waiting = Image.objects.filter(visibility.waiting(), project=project_id).values("pk")
    tasks = unaccepted(project_id, kind).filter(of_image).exclude(image__in=waiting)
    in_hand = list(tasks.values_list("image", Coalesce("edit", "latest"), "state"))
    accepted = AcceptedLabel.objects.filter(of_image, project=project_id, kind=kind).exclude(
        image__in=waiting
    )
    by_image = dict(accepted.values_list("image", "annotation"))
    found = dict.fromkeys(by_image.values(), LabelState.ACCEPTED)
    for image_id, annotation_id, state in in_hand:
        if state == TaskState.SUBMITTED:
            found.pop(by_image.get(image_id, 0), None)
            found[annotation_id] = LabelState.IN_REVIEW
        elif image_id not in by_image:
            found[annotation_id] = LabelState.REWORK
    return found


def of_image(image: Image, kind: str) -> CurrentLabel | None:
    return of_images(image.project_id, kind, [image.pk]).get(image.pk)


def locked(
    project: Project, kind: str, image_ids: Collection[int], *, hidden: bool = False
) -> dict[int, CurrentLabel]:
    """As `of_images`, and hold off imports, verdicts and other edits until the transaction ends."""
    projects.lock(project)
    tasks = Task.objects.filter(image__in=image_ids, kind=kind, purpose=Purpose.REGULAR)
    submitted = tasks.filter(state=TaskState.SUBMITTED)
    for rows in (
        Chunk.objects.filter(pk__in=submitted.values("chunk")),
        tasks.filter(state__in=(TaskState.SUBMITTED, TaskState.ACCEPTED)),
        AcceptedLabel.objects.filter(image__in=image_ids, kind=kind),
    ):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return of_images(project.pk, kind, image_ids, hidden=hidden)


def hidden_from(project_id: int, user: User) -> set[int]:
    """Return the images whose labels a reviewer must not see: gold ones, and those of their tests."""
    gold = AcceptedLabel.objects.filter(project=project_id, gold=True).values_list("image", flat=True)
    tests = Task.objects.filter(project=project_id).exclude(purpose=Purpose.REGULAR)
    held = Exists(Lease.objects.filter(task=OuterRef("pk"), user=user))
    return {*gold, *tests.filter(Q(reserved_for=user) | held).values_list("image", flat=True)}
