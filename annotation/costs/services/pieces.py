"""The ledger of items. Every item is booked, also for people who are paid by the hour."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from annotation.costs.models import Activity, Piece
from annotation.costs.services import books
from annotation.labeling.models import Annotation, Purpose, Task, TaskState
from annotation.projects.models import Project
from annotation.review.models import CheckItem
from mlcore.batching import batches


def settle(project: Project, task_ids: Collection[int]) -> None:
    """Book what makes each task paid once, to the author of its accepted label, or else not at all."""
    for batch in batches(sorted(set(task_ids))):
        last = {piece.task_id: piece for piece in Piece.objects.filter(task__in=batch).order_by("number")}
        rows = []
        # Priced as of its author's first try, or a change of basis since would double or drop it.
        tries = Annotation.objects.filter(task=OuterRef("pk"), author=OuterRef("latest__author")).order_by(
            "pk"
        )
        tasks = Task.objects.filter(pk__in=batch).annotate(first_try=Subquery(tries.values("created_at")[:1]))
        for task in tasks.select_related("latest"):
            paid, number = last.get(task.pk), last[task.pk].number if task.pk in last else 0
            is_paid = paid is not None and paid.items > 0
            if task.state != TaskState.ACCEPTED and paid and is_paid:
                rows.append(_reversal(paid))
            elif task.state == TaskState.ACCEPTED and not is_paid and task.latest and task.latest.author_id:
                rows.append(_piece(task, task.latest, number + 1, task.first_try))
        books.book(project, rows)


def record_verdict(item: CheckItem) -> None:
    piece = Piece(
        user_id=item.reviewer_id,
        activity=Activity.REVIEW,
        kind=item.annotation.kind,
        check_item=item,
        worked_at=timezone.now(),
    )
    books.book(item.project, [piece])


def _piece(task: Task, label: Annotation, number: int, first_try: datetime | None) -> Piece:
    regular = task.purpose == Purpose.REGULAR
    return Piece(
        user_id=label.author_id,
        activity=task.kind,
        kind=task.kind,
        task=task,
        number=number,
        annotation=label,
        images=int(regular),
        lines=len(label.labels) if regular else 0,
        worked_at=first_try or label.created_at,
    )


def _reversal(paid: Piece) -> Piece:
    kept = ("user_id", "activity", "kind", "rate_id", "task_id", "annotation_id", "worked_at")
    return Piece(
        **{name: getattr(paid, name) for name in kept},
        number=paid.number + 1,
        items=-1,
        images=-paid.images,
        lines=-paid.lines,
    )
