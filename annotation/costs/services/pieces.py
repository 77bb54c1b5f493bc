"""The ledger of items. Every item is booked, also for people who are paid by the hour."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from annotation.costs.models import Activity, Piece
from annotation.costs.services import ledgers
from annotation.labeling.models import Annotation, Purpose, Task, TaskState
from annotation.projects.models import Project
from annotation.review.models import CheckItem
from annotation.review.selectors import labels_with_won_disputes
from mlcore.batching import batches


def settle(project: Project, task_ids: Collection[int]) -> None:
    """Book what pays each task to the author of its accepted label, and to nobody while it has none.

    Whoever has won a dispute about a label that somebody else then redid is paid too. Nobody is paid twice.
    """
    for batch in batches(sorted(set(task_ids))):
        booked: dict[int | None, list[Piece]] = defaultdict(list)
        for piece in Piece.objects.filter(task__in=batch).order_by("number"):
            booked[piece.task_id].append(piece)
        tasks = Task.objects.select_related("latest").annotate(first_try=_first_try()).in_bulk(batch)
        rows = [row for pk, task in tasks.items() for row in _due(task, task.first_try, booked[pk])]
        for label in labels_with_won_disputes([pk for pk, task in tasks.items() if task.round > 1]):
            earlier = [piece for piece in (*booked[label.task_id], *rows) if piece.task_id == label.task_id]
            if label.task and label.author_id not in _paid(earlier):
                rows.append(_piece(label.task, label, len(earlier) + 1, label.created_at, counts=False))
        ledgers.book(project, rows)


def _first_try() -> Subquery:
    """Select when the author first submitted the task.

    That decides its rate, or a change between hourly and item pay would pay it twice or not at all.
    """
    tries = Annotation.objects.filter(task=OuterRef("pk"), author=OuterRef("latest__author"))
    return Subquery(tries.order_by("pk").values("created_at")[:1])


def _paid(booked: Sequence[Piece]) -> dict[int, Piece]:
    """Return those of one task's rows that are not reversed, by person."""
    last = {piece.user_id: piece for piece in booked}
    return {user_id: piece for user_id, piece in last.items() if piece.items > 0}


def _due(task: Task, first_try: datetime, booked: Sequence[Piece]) -> list[Piece]:
    paid, label, regular = _paid(booked), task.latest, task.purpose == Purpose.REGULAR
    if task.state != TaskState.ACCEPTED:
        # Pay for a won dispute adds no image, and stays whatever becomes of the task.
        return [_reversal(piece, len(booked) + 1) for piece in paid.values() if piece.images or not regular]
    if label and label.author_id and label.author_id not in paid:
        return [_piece(task, label, len(booked) + 1, first_try, counts=regular)]
    return []


def record_verdict(item: CheckItem) -> None:
    piece = Piece(
        user_id=item.reviewer_id,
        activity=Activity.REVIEW,
        kind=item.annotation.kind,
        check_item=item,
        worked_at=timezone.now(),
    )
    ledgers.book(item.project, [piece])


def _piece(task: Task, label: Annotation, number: int, worked_at: datetime, *, counts: bool) -> Piece:
    """Build the row that pays for a label. `counts` says whether the label adds to the data set."""
    return Piece(
        user_id=label.author_id,
        activity=task.kind,
        kind=task.kind,
        task=task,
        number=number,
        annotation=label,
        images=int(counts),
        lines=len(label.labels) if counts else 0,
        worked_at=worked_at,
    )


def _reversal(paid: Piece, number: int) -> Piece:
    kept = ("user_id", "activity", "kind", "rate_id", "task_id", "annotation_id", "worked_at")
    return Piece(
        **{name: getattr(paid, name) for name in kept},
        number=number,
        items=-1,
        images=-paid.images,
        lines=-paid.lines,
    )
