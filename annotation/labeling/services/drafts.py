"""Keeping unfinished work. Callers hold the person's lock."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.images import visibility
from annotation.labeling import selectors
from annotation.labeling.models import Draft, Lease, Task, TaskState
from annotation.prepared import Prepared
from annotation.rest.errors import Conflict


@dataclass(frozen=True, slots=True)
class Origin:
    """Which editor some work comes from, and the revision of the draft that it opened with."""

    writer: str = ""
    base_revision: int | None = None
    """None overwrites whatever draft there is."""

    def has_seen(self, draft: Draft) -> bool:
        wrote_it = self.writer != "" and self.writer == draft.writer
        return wrote_it or self.base_revision in (None, draft.revision)


def save(*, lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    """Store a draft, unless it would overwrite a newer one. If its task has passed on, it is late work."""
    task = locked_task(lease)
    if selectors.submitted_on(lease):
        raise Conflict(
            "submitted", _("You have already submitted this task, so these changes are not saved.")
        )
    if (draft := selectors.draft_of(lease)) and not origin.has_seen(draft):
        raise Conflict(
            "draft_changed", _("You have saved newer work on this task from another browser or device.")
        )
    store(lease, content, origin, late=has_passed_on(task, lease))


def store(lease: Lease, content: dict[str, Any], origin: Origin, *, late: bool) -> None:
    draft = selectors.draft_of(lease) or Draft(task_id=lease.task_id, user=lease.user, round=lease.round)
    draft.content, draft.late, draft.writer = content, late, origin.writer
    draft.revision += 1
    draft.save()


def finish(lease: Lease, origin: Origin) -> None:
    """Delete the draft of a submitted task. One that the submitting editor never saw is kept as late work."""
    if (draft := selectors.draft_of(lease)) is None:
        return
    if origin.has_seen(draft):
        draft.delete()
    else:
        Draft.objects.filter(pk=draft.pk).update(late=True)


def locked_task(lease: Lease) -> Task:
    """The lease's task as it is now. Raises a Conflict if its photo is erased."""
    task = _locked.get(lease.task_id)
    if task.state == TaskState.CANCELLED:
        # The join gave the image as it was before this query waited for the lock.
        task.image.refresh_from_db(fields=["erased"])
    visibility.refuse_erased(task.image)
    return task


def has_passed_on(task: Task, lease: Lease) -> bool:
    """Whether the round is over or in other hands. A lapsed lease will do while nobody else has the task."""
    if task.round != lease.round:
        return True
    if task.state in (TaskState.OPEN, TaskState.BLURRING):
        return task.reserved_for_id not in (None, lease.user_id)
    return lease.user_id not in _holders(task.pk)


@Prepared
def _locked(task_id: int) -> QuerySet[Task]:
    return (
        Task.objects.filter(pk=task_id).select_related("image").select_for_update(no_key=True, of=("self",))
    )


@Prepared
def _holders(task_id: int) -> QuerySet[Lease, int]:
    return Lease.objects.filter(task=task_id, ended_at=None).values_list("user", flat=True)
