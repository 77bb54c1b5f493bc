"""An annotator reopens their last submit, and amends it.

A gold task or a second opinion can be reopened like any other, or a refusal would give it away.
"""

from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.images import visibility
from annotation.labeling import current
from annotation.labeling.events import LabelsEdited
from annotation.labeling.models import Annotation, Change, Content, EditSession, Purpose, Task, TaskState
from annotation.labeling.services import chunks, edits
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review.models import AnnotatorState, Comparison
from annotation.review.services import gold, pauses, referrals


@events.atomic()
def reopen(*, project: Project, user: User, kind: str) -> EditSession:
    """Open the person's last submit of this kind, as they left it."""
    pauses.refuse_paused(pauses.state_of(project, user))
    submits = Annotation.objects.filter(author=user, kind=kind, task__project=project, change="")
    if (last := submits.last()) is None:
        raise Conflict("no_label", _("You have not submitted such a task yet."))
    label = _amendable(_locked_task(last), user.pk)
    return EditSession.objects.create(annotation=label, user=user, reopened=True, covers=label.image.covers)


def amend(base: Annotation, content: Content, state: AnnotatorState | None) -> Annotation:
    """Put the labels in place of a reopened submit. The caller holds the person's lock."""
    task = _locked_task(base)
    if task.latest and task.latest.content == content:
        return task.latest
    if (latest := _amendable(task, base.author_id)) != base:
        raise Conflict("submitted", _("You have changed this label since, perhaps in another tab."))
    project = task.project
    if task.purpose == Purpose.REGULAR and task.state == TaskState.ACCEPTED:
        label = edits.editable(current.locked(project, task.kind, [task.image_id]).get(task.image_id))
        [task.latest] = edits.store(project, [edits.Edit(label, content)], Change.AMENDED, base.author)
    else:
        task.latest = latest.successor(content, Change.AMENDED, base.author)
        task.latest.save()
    task.save(update_fields=["latest"])
    Comparison.objects.filter(answer=latest).delete()
    if task.purpose == Purpose.GOLD and state:
        gold.score(state, task.latest)
    elif task.purpose == Purpose.SECOND_OPINION:
        referrals.forget_opinion(latest)
        referrals.compare_opinions(task, task.latest)
    elif task.state == TaskState.SUBMITTED:
        events.record(LabelsEdited(project, ((latest, task.latest),)))
    return task.latest


def _locked_task(label: Annotation) -> Task:
    projects.lock(label.image.project)
    if label.chunk_id:
        chunks.locked(label.chunk_id)
    return Task.objects.select_for_update(no_key=True).get(annotations=label)


def _amendable(task: Task, author_id: int | None) -> Annotation:
    """Return the task's label, or raise a Conflict if it is out of its author's hands."""
    visibility.served_path(task.image)
    label = task.latest
    if task.purpose != Purpose.REGULAR:
        in_hand = True
    elif task.project.working_alone and task.state == TaskState.ACCEPTED:
        in_hand = task.image.accepted_labels.filter(annotation=label).exists()
    else:
        filling = task.chunk is not None and task.chunk.state in chunks.CLOSABLE
        in_hand = filling and task.state == TaskState.SUBMITTED and task.edit_id is None
    if not (label and label.author_id == author_id and in_hand):
        raise Conflict("too_late", _("That label has gone to review, or was edited, so you can't change it."))
    return label
