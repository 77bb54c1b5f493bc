"""Taking in a finished label."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import events, sql
from annotation.labeling import labels, selectors, visible
from annotation.labeling.events import TasksDecided
from annotation.labeling.models import Annotation, Content, Ending, Kind, Lease, Purpose, Task, TaskState
from annotation.labeling.services import chunks, drafts, holdouts, tasks
from annotation.labeling.services.drafts import Origin
from annotation.projects.models import Project
from mlcore.regions import Keyword, Region

_END_LIVE_LEASE = """
    UPDATE labeling_lease SET ended_at = %(now)s, ending = 'submitted'
    WHERE id = %(lease)s AND ended_at IS NULL
    RETURNING EXISTS (SELECT 1 FROM labeling_draft WHERE labeling_draft.task_id = labeling_lease.task_id)
"""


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
    project, user, task = lease.project, lease.user, lease.task
    # While a lease is live, its task stays as it was read. Only rework may leave its chunk meanwhile.
    ended = None if task.chunk_id else sql.first(_END_LIVE_LEASE, lease=lease.pk, now=timezone.now())
    if ended is None:
        if task.chunk_id:
            chunks.locked(task.chunk_id)
        task = drafts.lock_task(lease)
        if result := _repeated_or_late(task, lease, content, origin):
            return result
        task.leases.filter(ended_at=None).update(ended_at=timezone.now(), ending=Ending.SUBMITTED)

    may_have_drafts = ended is None or ended.value()
    began_from = content.get("suggestion")
    regular = task.purpose == Purpose.REGULAR
    chunk = task.chunk = chunks.add(task, user) if regular and not project.working_alone else None
    label = Annotation(
        image=task.image,
        kind=task.kind,
        **_validated(project, task, content)._asdict(),
        task=task,
        round=task.round,
        chunk=chunk,
        chunk_round=chunk.round if chunk else None,
        author=user,
        suggestion=selectors.suggestion_named(began_from, task.image) if began_from else task.suggestion,
    )
    task.latest, task.edit = sql.insert(label), None
    # A gold task or a second opinion is only compared: it ends here, and never becomes the image's label.
    task.state = TaskState.SUBMITTED if regular else TaskState.ACCEPTED
    holdouts.measure_agreement(task, label)
    sql.update(task, "state", "latest", "edit", "chunk", *holdouts.AGREEMENT_FIELDS)
    if may_have_drafts:
        drafts.finish(lease, origin)
    if regular and chunk is None:
        tasks.accept_tasks(project, Task.objects.filter(pk=task.pk), checked=False)
    elif not regular or task.round > 1:
        # Rework may also pay somebody who has won a dispute about the label that it replaces.
        events.record(TasksDecided(project, frozenset([task.pk])))
    if chunk:
        chunk.project = project
        chunks.close_if_complete(chunk)
    return SubmitResult(label)


def _repeated_or_late(
    task: Task, lease: Lease, content: dict[str, Any], origin: Origin
) -> SubmitResult | None:
    """Return the result of a submit that stores no label, or None if this one does."""
    if earlier := selectors.submitted_on(lease):
        if earlier.content == _validated(lease.project, task, content, complete=False):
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


def _validated(project: Project, task: Task, sent: dict[str, Any], *, complete: bool = True) -> Content:
    if task.kind == Kind.CONFIRM:
        return Content(list(sent["boxes"]), {})
    image, field_set = task.image, project.field_set
    if task.kind == Kind.WEAK:
        keywords = [replace(Keyword.from_json(keyword), boxes=None) for keyword in sent["keywords"]]
        return Content([one.to_json() for one in labels.validate_submitted(keywords, image, field_set)], {})
    lines = labels.validate_submitted(
        list(map(Region.from_json, sent["lines"])), image, field_set, complete=complete
    )
    given = Content([line.to_json() for line in lines], sent.get("photo_fields", {}))
    whole = visible.restored(Kind.FULL, given, task.latest, image.covers)
    return Content(
        whole.labels, labels.validate_photo_fields(whole.photo_fields, field_set, complete=complete)
    )
