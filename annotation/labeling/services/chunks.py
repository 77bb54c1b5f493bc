"""How a chunk fills and closes. `outcomes` has what a check then does with it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import events, sql
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.labeling import queues
from annotation.labeling.events import ChunkClosed
from annotation.labeling.models import Chunk, ChunkState, Kind, Task, TaskState
from annotation.labeling.services import tasks
from annotation.projects.models import Project

IDLE_AFTER = timedelta(days=3)
CLOSABLE = (ChunkState.FILLING, ChunkState.REWORK)

_COUNT_IN_FILLING = f"""
    UPDATE labeling_chunk SET size = size + 1, last_work_at = %(now)s
    WHERE project_id = %(project)s AND annotator_id = %(user)s AND kind = %(kind)s AND round = %(round)s
        AND state = 'filling'
    RETURNING {sql.columns(Chunk)}
"""


def capacity(project: Project, kind: str) -> int:
    return project.full_chunk_size if kind == Kind.FULL else project.weak_chunk_size


def locked(chunk_id: int) -> Chunk:
    return Chunk.objects.select_for_update(no_key=True).get(pk=chunk_id)


def add(task: Task, user: User) -> Chunk:
    """Count a submitted task in its chunk, and return that locked. `close_if_complete` must follow.

    The chunk is the one that failed for rework, or else the author's open one. Work of a failed chunk that
    went to anyone has a chunk of its own, or fresh work would hide its faults.
    """
    if task.chunk_id:
        return _count_work(locked(task.chunk_id))
    round_number = task.failures + 1
    begun = sql.first(
        _COUNT_IN_FILLING,
        project=task.project_id,
        user=user.pk,
        kind=task.kind,
        round=round_number,
        now=timezone.now(),
    )
    return (
        begun.instance(Chunk)
        if begun
        else _count_work(filling(task.project_id, user, task.kind, round_number))
    )


def filling(project_id: int, annotator: User | None, kind: str, round_number: int = 1) -> Chunk:
    chunk, _created = Chunk.objects.select_for_update(no_key=True).get_or_create(
        project_id=project_id, annotator=annotator, kind=kind, round=round_number, state=ChunkState.FILLING
    )
    return chunk


def record_work(chunk: Chunk) -> None:
    """Count a submitted task, and close the chunk if that completes it."""
    close_if_complete(_count_work(chunk))


def _count_work(chunk: Chunk) -> Chunk:
    chunk.last_work_at = timezone.now()
    if chunk.state == ChunkState.FILLING:
        chunk.size += 1
    chunk.save(update_fields=["size", "last_work_at"])
    return chunk


def close_if_complete(chunk: Chunk) -> None:
    if chunk.state == ChunkState.FILLING:
        complete = chunk.size >= capacity(chunk.project, chunk.kind) or _has_all_failed_work(chunk)
    else:
        complete = not chunk.tasks.exclude(state=TaskState.SUBMITTED).exists()
    if complete:
        _close(chunk)


def _has_all_failed_work(chunk: Chunk) -> bool:
    if chunk.round == 1 or chunk.annotator is None:
        return False
    return not queues.has_failed_work(chunk.project, chunk.annotator, chunk.kind)


def close_finished(project: Project, user: User, kind: str) -> None:
    """If no task is left for this person, close the chunks of all for whom that is so."""
    if not queues.has_work(project, user, kind):
        close_exhausted(project.chunks.filter(kind=kind))


def close_exhausted(chunks: QuerySet[Chunk]) -> None:
    """Close those of the chunks whose annotator has no task left to take."""
    for chunk in _closable(chunks):
        if chunk.annotator and not queues.has_work(chunk.project, chunk.annotator, chunk.kind):
            _close(chunk)


def close_all(chunks: QuerySet[Chunk]) -> None:
    for chunk in _closable(chunks):
        _close(chunk)


def close_filling(chunks: QuerySet[Chunk]) -> None:
    close_all(chunks.filter(state=ChunkState.FILLING))


def close_idle() -> None:
    """Close what has seen no work for three days, and offer rework that has waited as long to anyone."""
    cutoff = timezone.now() - IDLE_AFTER
    waiting = Task.objects.filter(state=TaskState.OPEN, chunk=None, reserved_at__lt=cutoff)
    tasks.offer_to_anyone(waiting)
    close_all(Chunk.objects.filter(last_work_at__lt=cutoff))


def close_now(chunk: Chunk) -> None:
    chunk = locked(chunk.pk)
    if chunk.state not in CLOSABLE:
        raise Conflict("chunk_closed", _("This chunk has already closed."))
    _close(chunk)


def _closable(chunks: QuerySet[Chunk]) -> list[Chunk]:
    """Lock and return the closable chunks, skipping those that somebody is adding to at this moment."""
    return list(chunks.filter(state__in=CLOSABLE).select_for_update(skip_locked=True, no_key=True))


def _close(chunk: Chunk) -> None:
    """Send the submitted tasks to review. Rework that wasn't done leaves the chunk and goes to anyone."""
    undone = chunk.tasks.exclude(state=TaskState.SUBMITTED).select_for_update(no_key=True).order_by("pk")
    chunk.tasks.filter(pk__in=[task.pk for task in undone]).update(
        chunk=None, reserved_for=None, reserved_at=None
    )
    chunk.size = chunk.tasks.count()
    chunk.state = ChunkState.IN_REVIEW if chunk.size else ChunkState.DISSOLVED
    chunk.save(update_fields=["size", "state"])
    if chunk.size:
        events.record(ChunkClosed(chunk))
