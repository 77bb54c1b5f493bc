"""Taking in a finished label."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import events
from annotation.labeling import labels, selectors, visible
from annotation.labeling.events import TasksDecided
from annotation.labeling.models import Annotation, Ending, Kind, Lease, Purpose, Suggestion, Task, TaskState
from annotation.labeling.services import chunks, drafts, holdouts, tasks
from annotation.labeling.services.drafts import Origin
from mlcore.regions import Keyword, Region

_LOCKED_TASKS = Task.objects.select_for_update(no_key=True).values_list("state", "round", "chunk", "failures")
_LIVE_LEASES = Lease.objects.filter(ended_at=None)


@dataclass(frozen=True, slots=True)
class SubmitResult:
    annotation: Annotation | None
    """None if the work came too late, and was kept as a draft."""
    why_late: str = ""
    repeated: bool = False


def submit(*, lease: Lease, content: dict[str, Any], origin: Origin) -> SubmitResult:
    """Store the label once, however often it is sent. A lapsed lease will do if nobody else has the task.

    A confirm task's content is what `confirming.answered` gives. The caller holds the person's lock.
    """
    project, user = lease.project, lease.user
    if lease.task.chunk_id:
        chunks.locked(lease.task.chunk_id)
    task = lease.task
    if not _end_live_lease(lease):
        task = drafts.lock_task(lease)
        if result := _repeated_or_late(task, lease, content, origin):
            return result
        task.leases.filter(ended_at=None).update(ended_at=timezone.now(), ending=Ending.SUBMITTED)

    began_from = content.get("suggestion")
    regular = task.purpose == Purpose.REGULAR
    chunk = task.chunk = chunks.chunk_for(task, user) if regular and not project.working_alone else None
    task.latest = Annotation.objects.create(
        image=task.image,
        kind=task.kind,
        labels=_labels(task, content),
        task=task,
        round=task.round,
        chunk=chunk,
        chunk_round=chunk.round if chunk else None,
        author=user,
        suggestion=_suggestion_named(began_from, task) if began_from else task.suggestion,
    )
    # A gold task or a second opinion is only compared: it ends here, and never becomes the image's label.
    task.state = TaskState.SUBMITTED if regular else TaskState.ACCEPTED
    task.save(update_fields=["state", "latest", "chunk"])
    drafts.finish(lease, origin)
    holdouts.record_agreement(task, task.latest)
    if regular and chunk is None:
        tasks.accept_tasks(project, Task.objects.filter(pk=task.pk), checked=False)
    elif not regular or task.round > 1:
        # Rework may also pay somebody who has won a dispute about the label that it replaces.
        events.record(TasksDecided(project, frozenset([task.pk])))
    if chunk:
        chunk.project = project
        chunks.record_work(chunk)
    return SubmitResult(task.latest)


def _end_live_lease(lease: Lease) -> bool:
    """Lock the task, and end the lease as submitted. False if it had ended, or the task has changed.

    After True, the task that was read with the lease is current, and the person is its holder.
    """
    task = lease.task
    expected = (TaskState.LEASED, lease.round, task.chunk_id, task.failures)
    if lease.ended_at or list(_LOCKED_TASKS.filter(pk=task.pk)) != [expected]:
        return False
    return bool(_LIVE_LEASES.filter(pk=lease.pk).update(ended_at=timezone.now(), ending=Ending.SUBMITTED))


def _repeated_or_late(
    task: Task, lease: Lease, content: dict[str, Any], origin: Origin
) -> SubmitResult | None:
    """Return the result of a submit that stores no label, or None if this one does."""
    if earlier := selectors.submitted_on(lease):
        if earlier.labels == _labels(task, content):
            return SubmitResult(earlier, repeated=True)
        why = _(
            "You have already submitted this task, perhaps in another tab. "
            "That label stands, and this one is kept as late work."
        )
    elif drafts.has_passed_on(task, lease):
        why = _(
            "The task passed to someone else or was withdrawn. "
            "Your work is kept as a draft, and its time counts."
        )
    else:
        return None
    drafts.keep_late(lease, content, origin)
    return SubmitResult(None, why)


def _suggestion_named(key: str, task: Task) -> Suggestion | None:
    return next(iter(Suggestion.objects.filter(image=task.image_id, key=key)), None)


def _labels(task: Task, content: dict[str, Any]) -> list[dict[str, Any]]:
    if task.kind == Kind.CONFIRM:
        return list(content["boxes"])
    if task.kind == Kind.FULL:
        lines = labels.validate_submitted([Region.from_json(line) for line in content["lines"]], task.image)
        return visible.restored(Kind.FULL, [line.to_json() for line in lines], task.latest, task.image.covers)
    keywords = [replace(Keyword.from_json(keyword), boxes=None) for keyword in content["keywords"]]
    return [keyword.to_json() for keyword in labels.validate_submitted(keywords, task.image)]
