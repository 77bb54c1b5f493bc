"""Creating tasks, and accepting their labels."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When

from annotation import events
from annotation.accounts.models import User
from annotation.images import splits, visibility
from annotation.images.models import Image, Split, SplitReason
from annotation.labeling import differences, selectors
from annotation.labeling.events import FieldsAccepted, LabelsEdited, PrefillOutdated, TasksDecided
from annotation.labeling.models import AcceptedLabel, Annotation, Change, Kind, Purpose, Task, TaskState
from annotation.labeling.services import confirming, summaries
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches


@events.atomic()
def create(*, project: Project, kind: str, image_ids: Iterable[int], by: User | None) -> int:
    """Give a task to each of the images that lacks one and such a label. Returns how many."""
    if count := len(add(project, kind, image_ids)):
        projects.audit(project, by, "tasks_created", kind=kind, count=count)
    return count


def add(
    project: Project, kind: str, image_ids: Iterable[int], route: str = "", reason: str = ""
) -> list[Task]:
    """As `create`, in the caller's transaction and with no entry in the log."""
    projects.lock(project)
    new = (
        confirming.new_tasks(project, image_ids)
        if kind == Kind.CONFIRM
        else _new_labelling_tasks(project, kind, image_ids)
    )
    for task in new:
        task.route, task.reason = route, reason
    if new:
        Task.objects.bulk_create(new, batch_size=500)
        hold_until_blurred(project)
    return new


def hold_until_blurred(project: Project) -> None:
    """Take the tasks of waiting photos out of the queue's index. The caller holds the project's lock."""
    waiting = project.images.filter(visibility.waiting())
    Task.objects.filter(image__in=waiting, state=TaskState.OPEN).update(state=TaskState.BLURRING)


def release_blurred(project: Project, image_ids: Sequence[int]) -> None:
    """Put the tasks of blurred photos back in the queue. The caller holds the project's lock."""
    Task.objects.filter(image__in=image_ids, state=TaskState.BLURRING).update(state=TaskState.OPEN)
    for_model = Q(tasks__kind=Kind.FULL, tasks__state=TaskState.OPEN) | Q(accepted_labels__kind=Kind.WEAK)
    if project.images.filter(for_model, pk__in=image_ids).exists():
        events.record(PrefillOutdated(project))


def _new_labelling_tasks(project: Project, kind: str, image_ids: Iterable[int]) -> list[Task]:
    """Build full or weak tasks, and give their images a split."""
    groups: dict[int, int] = {}
    for batch in batches(image_ids):
        groups |= (
            _eligible(selectors.images_needing_label(project, kind), kind)
            .filter(pk__in=batch)
            .values_list("pk", "group_id")
        )
    if not groups:
        return []
    if kind == Kind.WEAK:
        splits.assign(groups.values(), Split.TRAIN, SplitReason.WEAK)
    else:
        splits.assign_unlabelled(project, groups.values())
        suggested = selectors.imported_suggestions().filter(image__project=project)
        if groups.keys() - set(suggested.values_list("image", flat=True)):
            events.record(PrefillOutdated(project))
    return [Task(project=project, image_id=image_id, kind=kind) for image_id in sorted(groups)]


def random_images(project: Project, kind: str, count: int, *, promote: bool = False) -> list[int]:
    """Sample untouched images; to promote, weakly labelled ones; to confirm, those with matches."""
    if kind == Kind.CONFIRM:
        pool = selectors.confirmable(project)
    elif promote:
        weak = AcceptedLabel.objects.filter(image=OuterRef("pk"), kind=Kind.WEAK)
        pool = selectors.images_needing_label(project, kind).filter(Exists(weak), group__held_out=False)
    else:
        pool = selectors.images_needing_label(project, Kind.WEAK)
    image_ids = list(_eligible(pool, kind).values_list("pk", flat=True))
    return random.SystemRandom().sample(image_ids, min(count, len(image_ids)))


def _eligible(images: QuerySet[Image], kind: str) -> QuerySet[Image]:
    """Leave val and test images out of weak tasks, since only training uses keywords."""
    return images.exclude(group__split__in=(Split.VAL, Split.TEST)) if kind == Kind.WEAK else images


@events.atomic()
def withdraw(*, project: Project, image_ids: Iterable[int], by: User) -> int:
    """Cancel the images' tasks that nobody holds or has begun. Returns how many.

    Rework stays, since its task is all that keeps an imported label alive.
    """
    projects.lock(project)
    untouched = selectors.untouched(project.tasks.filter(latest=None))
    count = sum(
        untouched.filter(image__in=batch).update(state=TaskState.CANCELLED) for batch in batches(image_ids)
    )
    projects.audit(project, by, "tasks_withdrawn", count=count)
    return count


def offer_to_anyone(reserved: QuerySet[Task]) -> int:
    """Lift the tasks' reservations, and return how many. A gold task is for one person, and is cancelled."""
    gold = Case(When(purpose=Purpose.GOLD, then=Value(TaskState.CANCELLED)), default=F("state"))
    return reserved.update(state=gold, reserved_for=None, reserved_at=None, chunk=None)


def accept_tasks(
    project: Project, tasks: QuerySet[Task], *, checked: bool, corrected: Mapping[int, Annotation] = {}
) -> None:
    """Accept the tasks' labels, or their edits. `corrected` maps some labels' ids to their revisions."""
    locked = tasks.select_for_update(no_key=True, of=("self",)).order_by("pk")
    decided = list(locked.select_related("latest", "edit"))
    tasks.update(state=TaskState.ACCEPTED, failures=0, reserved_for=None, reserved_at=None, edit=None)
    final = {
        latest: _with_edit(latest, corrected.get(latest.pk, latest), task.edit)
        for task in decided
        if (latest := task.latest)
    }
    accept(project, list(final.values()), checked=checked)
    events.record(TasksDecided(project, frozenset(task.pk for task in decided)))
    if edited := tuple((latest, one) for latest, one in final.items() if one.original != latest):
        events.record(LabelsEdited(project, edited))


def _with_edit(submitted: Annotation, reviewed: Annotation, edit: Annotation | None) -> Annotation:
    """Combine a reviewer's corrections with the edit that waited for them. The corrections go first."""
    if edit is None:
        return reviewed
    if (content := differences.merged(submitted.content, edit.content, reviewed.content)) == edit.content:
        return edit
    (both := edit.successor(content, Change.MERGED, reviewed.author)).save()
    return both


def accept(project: Project, annotations: Sequence[Annotation], *, checked: bool) -> None:
    covers: dict[int, Any] = {}
    for batch in batches(one.image_id for one in annotations):
        covers |= Image.objects.filter(pk__in=batch).exclude(covers=[]).values_list("pk", "covers")
    AcceptedLabel.objects.bulk_create(
        (
            AcceptedLabel(
                project=project,
                image_id=one.image_id,
                kind=one.kind,
                annotation=one,
                checked=checked,
                **summaries.summary(one.kind, one.labels, covers.get(one.image_id, [])),
            )
            for one in annotations
        ),
        update_conflicts=True,
        unique_fields=["image", "kind"],
        update_fields=["annotation", "checked", "accepted_at", *summaries.FIELDS],
    )
    confirming.store_on_weak_labels([one for one in annotations if one.kind == Kind.CONFIRM])
    if any(one.kind != Kind.FULL for one in annotations):
        events.record(PrefillOutdated(project))
    if any("fields" in line for one in annotations for line in one.labels):
        events.record(FieldsAccepted(project))
