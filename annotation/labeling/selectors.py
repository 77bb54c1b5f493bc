from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation import sql
from annotation.accounts.models import User
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling import visible
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Draft,
    Ending,
    ImageExposure,
    Kind,
    Lease,
    Purpose,
    Suggestion,
    Task,
    TaskState,
)
from annotation.projects.models import Member, Project, Role
from mlcore.batching import batches

_IMPORTED = Q(model_version=None, weak_label=None)
_OWN_LEASE = f"""
    SELECT {sql.columns(Lease, Project, Task, Image)}, projects_member.role
    FROM labeling_lease
        JOIN projects_project ON projects_project.id = labeling_lease.project_id
        JOIN labeling_task ON labeling_task.id = labeling_lease.task_id
        JOIN images_image ON images_image.id = labeling_task.image_id
        LEFT JOIN projects_member
            ON projects_member.project_id = labeling_lease.project_id AND projects_member.user_id = %(user)s
    WHERE labeling_lease.id = %(lease)s AND labeling_lease.user_id = %(user)s
"""
_SUGGESTION_COLUMNS = sql.columns(Suggestion)


def live_leases(project: Project) -> QuerySet[Lease]:
    return project.leases.filter(ended_at=None)


def paused_members() -> QuerySet[Member]:
    """Return the members who get no work. A pause doesn't hold for one who has become an admin."""
    return Member.objects.exclude(paused="").exclude(role=Role.ADMIN).exclude(user__is_superuser=True)


def lapsed_leases(project: Project) -> QuerySet[Lease]:
    return live_leases(project).filter(expires_at__lt=timezone.now())


def drafts_of(lease: Lease) -> list[Draft]:
    """Return the person's drafts for this round of the task. An editor opens the first."""
    own = Draft.objects.filter(task=lease.task_id, user=lease.user_id, round=lease.round)
    return list(own.order_by("late", "-revision"))


def submitted_on(lease: Lease) -> Annotation | None:
    """Return the person's label for this round of the task, whichever of their leases brought it."""
    return Annotation.objects.filter(task=lease.task_id, author=lease.user_id, round=lease.round).first()


def own_lease(lease_id: int, user: User) -> Lease | None:
    """Return the person's lease, with its project, task and image. None if they have left the project."""
    if (row := sql.first(_OWN_LEASE, lease=lease_id, user=user.pk)) is None:
        return None
    lease = row.instance(Lease)
    lease.user, lease.project, lease.task = user, row.instance(Project), row.instance(Task)
    lease.task.image = row.instance(Image)
    return lease if row.value() or user.is_superuser else None


def shown_to(user: User, image: int | OuterRef) -> Q:
    """Return the condition that the person has been given the image, to label or to review."""
    labelled = Lease.objects.filter(task__image=image, user=user)
    return Q(Exists(labelled)) | Q(Exists(ImageExposure.objects.filter(image=image, user=user)))


def finished_at(lease: Lease) -> datetime | None:
    """Return when the person submitted or skipped the task, on this lease or a later one."""
    if lease.ended_at is None or lease.ending in (Ending.SUBMITTED, Ending.SKIPPED):
        return lease.ended_at
    if label := submitted_on(lease):
        return label.created_at
    skips = Lease.objects.filter(
        task_id=lease.task_id, round=lease.round, user_id=lease.user_id, ending=Ending.SKIPPED
    )
    return skips.values_list("ended_at", flat=True).first()


def untouched(tasks: QuerySet[Task]) -> QuerySet[Task]:
    """Filter to the tasks that nobody holds, has submitted or has a draft of. A skip gives up its draft."""
    skipped = Lease.objects.filter(
        task=OuterRef("task"), round=OuterRef("round"), user=OuterRef("user"), ending=Ending.SKIPPED
    )
    drafts = Draft.objects.filter(~Exists(skipped), task=OuterRef("pk"))
    submitted = Annotation.objects.filter(task=OuterRef("pk"), author__isnull=False)
    return tasks.filter(~Exists(drafts), ~Exists(submitted), state__in=(TaskState.BLURRING, TaskState.OPEN))


def imported_suggestions() -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(_IMPORTED)


def preferred_suggestion_sql(selected: str, image_id: str = "labeling_task.image_id") -> str:
    """Return the SQL that selects from an image's preferred suggestion.

    That is its newest imported one, since an admin chose that, or else the model's newest.
    """
    return f"""
        SELECT {selected} FROM labeling_suggestion WHERE labeling_suggestion.image_id = {image_id}
        ORDER BY (model_version IS NULL AND weak_label_id IS NULL) DESC, labeling_suggestion.id DESC LIMIT 1
    """


def suggestion_for(image: Image) -> Suggestion | None:
    """Return the image's preferred suggestion."""
    row = sql.first(preferred_suggestion_sql(_SUGGESTION_COLUMNS, "%(image)s"), image=image.pk)
    return row.instance(Suggestion) if row else None


def suggestion_named(key: str, image: Image) -> Suggestion | None:
    """Return the image's suggestion with this public name."""
    named = (
        f"SELECT {_SUGGESTION_COLUMNS} FROM labeling_suggestion WHERE image_id = %(image)s AND key = %(key)s"
    )
    row = sql.first(named, image=image.pk, key=key)
    return row.instance(Suggestion) if row else None


def accepted(image: Image, kind: Kind) -> Annotation | None:
    """Return the annotation that counts as the image's label of this kind."""
    labels = AcceptedLabel.objects.filter(image=image.pk, kind=kind).select_related("annotation__revises")
    return next((label.annotation for label in labels), None)


def images_needing_label(project: Project, kind: str) -> QuerySet[Image]:
    """Return the images with no label or unfinished task of this kind. A full one counts for any kind."""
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
    return project.images.filter(has_label, visibility.visible()).order_by("pk")


def labelled(
    project: Project, image_ids: Iterable[int], *, with_unreviewed: bool = False
) -> Iterator[Labelled]:
    """Yield the accepted labels of those images that are visible by now.

    If asked, labels that await review stand in where none is accepted.
    """
    for batch in batches(image_ids):
        images = Image.objects.filter(visibility.visible(), pk__in=batch).select_related("group")
        found = {image.pk: Labelled(image) for image in images.order_by("pk")}
        labels = AcceptedLabel.objects.filter(image__in=batch).select_related("annotation")
        counted = [(label.annotation, label.checked) for label in labels]
        if with_unreviewed:
            tasks = unreviewed(project).filter(image__in=batch).select_related("latest")
            counted += [(task.latest, False) for task in tasks if task.latest]
        for annotation, checked in counted:
            entry = found.get(annotation.image_id)
            if (
                entry
                and annotation.kind in (Kind.FULL, Kind.WEAK)
                and getattr(entry, annotation.kind) is None
            ):
                setattr(entry, annotation.kind, annotation)
                entry.checked &= checked
        yield from found.values()


def unconfirmed_matches() -> QuerySet[Suggestion]:
    """Return the suggestions with an unconfirmed box for a keyword of the accepted weak label."""
    current = AcceptedLabel.objects.filter(image=OuterRef("image"), annotation=OuterRef("weak_label"))
    return Suggestion.objects.filter(Exists(current), unconfirmed__gt=0)


def confirmable(project: Project) -> QuerySet[Image]:
    in_hand = Task.objects.filter(image=OuterRef("pk"), kind=Kind.CONFIRM, state__in=UNFINISHED)
    return images_needing_label(project, Kind.FULL).filter(
        ~Exists(in_hand), pk__in=unconfirmed_matches().values("image"), group__held_out=False
    )


def boxes_to_confirm(task: Task) -> list[dict[str, Any]]:
    return visible.boxes_to_confirm(task.suggestion, task.image.covers) if task.suggestion else []


def newest_suggestions() -> QuerySet[Suggestion]:
    """Return each image's latest suggestion from a model: after a roll-back, not the highest version.

    One from a pretrained model that the site has left doesn't count, so that it is made again.
    """
    newer = Suggestion.objects.filter(
        image=OuterRef("image"), pk__gt=OuterRef("pk"), model_version__isnull=False
    )
    return Suggestion.objects.filter(~Exists(newer), former_model="")


def flagged(project: Project) -> QuerySet[Image]:
    """Return the weak images with a keyword that the model finds nowhere, and that may be mistyped."""
    current = AcceptedLabel.objects.filter(image=OuterRef("image"), annotation=OuterRef("weak_label"))
    unfound = newest_suggestions().filter(Exists(current), unmatched__gt=0)
    return images_needing_label(project, Kind.FULL).filter(pk__in=unfound.values("image"))
