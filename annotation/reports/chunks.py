"""Chunks, with each round's check and what it cost."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F

from annotation.accounts.models import User
from annotation.costs.pricing import money
from annotation.costs.selectors import Spent, spent
from annotation.labeling.models import Chunk
from annotation.projects.models import Project
from annotation.review import accuracy
from annotation.review.models import Check, CheckState


def rows(
    project: Project, chunks: Sequence[Chunk], viewer: User, *, with_costs: bool
) -> list[dict[str, Any]]:
    """Describe each chunk, with the result and cost of each of its checks."""
    costs = _costs(project, chunks) if with_costs else None
    rounds: dict[int, list[dict[str, Any]]] = {chunk.pk: [] for chunk in chunks}
    own = {chunk.pk for chunk in chunks if chunk.annotator_id == viewer.pk}
    for check in Check.objects.filter(chunk__in=chunks, void=False).order_by("round"):
        # An open check would tell its author how the sample is going.
        hidden = check.state == CheckState.OPEN and check.chunk_id in own
        tally = accuracy.Tally.of([]) if hidden else check.tally
        low, high = accuracy.interval(tally, check.chunk_units)
        total = costs[check.chunk_id, check.round] if costs is not None else None
        rounds[check.chunk_id].append(
            {
                "round": check.round,
                "state": check.state,
                "sample_percent": check.sample_percent,
                "units": tally.units,
                "wrong": tally.wrong,
                "accuracy_low": low,
                "accuracy_high": high,
                "seconds": total and total.milliseconds / 1000,
                "cost": total and money(total.cents),
            }
        )
    return [
        {
            "id": chunk.pk,
            "annotator": chunk.annotator and chunk.annotator.username,
            "kind": chunk.kind,
            "state": chunk.state,
            "size": chunk.size,
            "last_work_at": chunk.last_work_at,
            "rounds": rounds[chunk.pk],
        }
        for chunk in chunks
    ]


def _costs(project: Project, chunks: Sequence[Chunk]) -> dict[tuple[Any, ...], Spent]:
    """Sum the cost of labelling and review by chunk and round."""
    time, pieces = project.time_entries, project.pieces
    labelling = time.filter(
        task__annotations__chunk__in=chunks, task__annotations__round=F("round"), task__annotations__change=""
    )
    verdicts = pieces.filter(check_item__spot_check__chunk__in=chunks)
    costs: dict[tuple[Any, ...], Spent] = defaultdict(Spent)
    for part in (
        spent(project, labelling, "task__annotations__chunk", "task__annotations__chunk_round"),
        spent(project, time.filter(spot_check__chunk__in=chunks), "spot_check__chunk", "round"),
        spent(
            project,
            pieces.filter(annotation__chunk__in=chunks),
            "annotation__chunk",
            "annotation__chunk_round",
        ),
        spent(project, verdicts, "check_item__spot_check__chunk", "check_item__spot_check__round"),
    ):
        for key, total in part.items():
            costs[key] += total
    return costs
