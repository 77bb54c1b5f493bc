"""What review does to labels: they are accepted or sent back, and either can be undone.

Callers hold the lock of the chunk concerned.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import F, QuerySet
from django.utils import timezone

from annotation import events
from annotation.accounts.models import User
from annotation.labeling.events import TasksDecided
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Chunk,
    ChunkState,
    Ending,
    Lease,
    Purpose,
    Task,
    TaskState,
)
from annotation.labeling.selectors import paused_members
from annotation.labeling.services import chunks, leases, tasks
from annotation.projects.models import Project, Reworker
from annotation.projects.selectors import role_of

IN_HAND = (TaskState.OPEN, TaskState.LEASED)


def accept(
    chunk: Chunk, *, faulty: Collection[int], corrected: Mapping[int, Annotation], checked: bool
) -> None:
    """Accept the chunk's labels but for the faulty ones, given by their ids."""
    to = _reworker(chunk.project, chunk.annotator)
    _send_back(chunk.tasks.filter(latest__in=faulty), to=to, chunk=None, failures=0)
    tasks.accept_tasks(chunk.project, chunk.tasks.all(), checked=checked, corrected=corrected)
    chunk.state = ChunkState.ACCEPTED
    chunk.save(update_fields=["state"])


def reopen(chunk: Chunk) -> None:
    """Send every task back."""
    to = _reworker(chunk.project, chunk.annotator)
    _send_back(chunk.tasks.all(), to=to, chunk=chunk if to else None, failures=chunk.round)
    chunk.state = ChunkState.REWORK if to else ChunkState.DISSOLVED
    chunk.round += 1
    chunk.last_work_at = timezone.now()
    chunk.save(update_fields=["state", "round", "last_work_at"])


def reinstate(chunk: Chunk, failed_round: int) -> bool:
    """Undo `reopen` for the tasks that nobody has done again. False if it is too late for all of them.

    Rework that is already submitted moves to a chunk of its own, which closes.
    """
    if chunk.round != failed_round + 1 or chunk.state not in (ChunkState.REWORK, ChunkState.DISSOLVED):
        return False
    undone = _recall(Task.objects.filter(latest__chunk=chunk, latest__chunk_round=failed_round))
    if not undone:
        return False
    redone = list(chunk.tasks.exclude(pk__in=undone).order_by("pk"))
    Task.objects.filter(pk__in=undone).update(
        state=TaskState.SUBMITTED, round=F("round") - 1, failures=failed_round - 1, chunk=chunk
    )
    chunk.state, chunk.round, chunk.size = ChunkState.IN_REVIEW, failed_round, len(undone)
    chunk.save(update_fields=["state", "round", "size"])
    if redone:
        apart = chunks.filling(chunk.project_id, chunk.annotator, chunk.kind, failed_round + 1)
        Task.objects.filter(pk__in=[task.pk for task in redone]).update(chunk=apart)
        chunks.close_now(apart)
    return True


def take_back(project: Project, labels: QuerySet[AcceptedLabel]) -> None:
    """Send accepted labels to rework. A label's task goes back, unless another has taken its place."""
    originals = [label.annotation.original for label in labels.select_related("annotation__revises")]
    labels.delete()
    regular = Task.objects.filter(image__in=[one.image_id for one in originals], purpose=Purpose.REGULAR)
    in_hand = set(regular.filter(state__in=UNFINISHED).values_list("image", "kind"))
    done = {
        (task.image_id, task.kind): task for task in regular.filter(state=TaskState.ACCEPTED).order_by("pk")
    }
    by_author: dict[int | None, list[Task]] = defaultdict(list)
    for one in (one for one in originals if (one.image_id, one.kind) not in in_hand):
        task = done.get((one.image_id, one.kind)) or Task(
            project=project, image_id=one.image_id, kind=one.kind
        )
        task.latest = one
        task.save(update_fields=["latest"] if task.pk else None)
        by_author[one.author_id].append(task)
    for author_id, own in by_author.items():
        to = _reworker(project, User.objects.get(pk=author_id) if author_id else None)
        ids = frozenset(task.pk for task in own)
        _send_back(Task.objects.filter(pk__in=ids), to=to, chunk=None, failures=0)
        events.record(TasksDecided(project, ids))


def accept_after_all(annotation: Annotation, revision: Annotation, *, checked: bool) -> None:
    """Accept a label that went back for faults of its own, unless it has been done again since."""
    if recalled := _recall(Task.objects.filter(image=annotation.image, latest=annotation, failures=0)):
        tasks.accept_tasks(
            annotation.image.project,
            Task.objects.filter(pk__in=recalled),
            checked=checked,
            corrected={annotation.pk: revision},
        )


def _recall(returned: QuerySet[Task]) -> list[int]:
    """Take those that are still in rework out of people's hands. What they submit is kept as late work."""
    in_hand = returned.filter(state__in=IN_HAND).select_for_update(no_key=True, of=("self",))
    ids = [task.pk for task in in_hand.order_by("pk")]
    leases.end(Lease.objects.filter(task__in=ids), Ending.RELEASED)
    Task.objects.filter(pk__in=ids).update(reserved_for=None, reserved_at=None)
    return ids


def _reworker(project: Project, author: User | None) -> User | None:
    """Return who does the rework. None means anyone: by the project's setting, or if its author can't."""
    if author is None or project.rework_by != Reworker.AUTHOR or not role_of(author, project.pk):
        return None
    return None if paused_members().filter(project=project, user=author).exists() else author


def _send_back(returned: QuerySet[Task], *, to: User | None, chunk: Chunk | None, failures: int) -> None:
    returned.update(
        state=TaskState.OPEN,
        round=F("round") + 1,
        priority=0,
        failures=failures,
        chunk=chunk,
        reserved_for=to,
        reserved_at=timezone.now() if to else None,
    )
