"""Keeping unfinished work. Callers hold the person's lock."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.images import visibility
from annotation.labeling import selectors
from annotation.labeling.models import Draft, Lease, Task, TaskState


@dataclass(frozen=True, slots=True)
class Origin:
    """Which editor some work comes from, and the revision of the draft that it opened with."""

    writer: str = ""
    base_revision: int | None = None
    """None overwrites whatever draft there is."""

    def has_seen(self, draft: Draft) -> bool:
        wrote_it = self.writer != "" and self.writer == draft.writer
        return wrote_it or self.base_revision in (None, draft.revision)


SCRIPT = Origin()
"""Work from a caller that keeps no draft of its own."""


def save(*, lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    """Store a draft, unless it would overwrite a newer one. If its task has passed on, it is late work."""
    task = lock_task(lease)
    if selectors.submitted_on(lease):
        raise Conflict(
            "submitted", _("You have already submitted this task, so these changes are not saved.")
        )
    late, drafts = has_passed_on(task, lease), selectors.drafts_of(lease)
    if drafts and not (late or origin.has_seen(drafts[0])):
        raise Conflict(
            "draft_changed", _("You have saved newer work on this task from another browser or device.")
        )
    _store(lease, content, origin, drafts, late=late)


def keep_late(lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    _store(lease, content, origin, selectors.drafts_of(lease), late=True)


def _store(lease: Lease, content: dict[str, Any], origin: Origin, drafts: list[Draft], *, late: bool) -> None:
    """Write over the draft that this editor has seen, and never over another."""
    new = Draft(task_id=lease.task_id, user=lease.user, round=lease.round)
    draft = next(filter(origin.has_seen, drafts), new)
    draft.content, draft.late, draft.writer = content, late, origin.writer
    draft.revision = 1 + max((one.revision for one in drafts), default=0)
    draft.save()


def finish(lease: Lease, origin: Origin) -> None:
    """Delete the draft of a submitted task. One that the submitting editor never saw is kept as late work."""
    for draft in selectors.drafts_of(lease):
        if origin.has_seen(draft):
            draft.delete()
        else:
            Draft.objects.filter(pk=draft.pk).update(late=True)


def lock_task(lease: Lease) -> Task:
    """Lock the lease's task and return it as it is now. Raises a Conflict if its photo is erased."""
    tasks = Task.objects.select_related("image").select_for_update(no_key=True, of=("self",))
    task = tasks.get(pk=lease.task_id)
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
    return not Lease.objects.filter(task=task.pk, user=lease.user_id, ended_at=None).exists()
