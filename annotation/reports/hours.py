"""Hours and cost: by person and activity, and by round of a chunk."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.db.models import F

from annotation.accounts.models import User
from annotation.costs.selectors import Spent, spent
from annotation.labeling.models import Chunk
from annotation.projects.models import Project
from annotation.review.models import Check, CheckState


def by_person(project: Project) -> dict[str, Any]:
    """Totals are sums of the rounded rows, so that a table of them adds up."""
    totals = spent(project, project.time_entries.all(), "user__username", "activity")
    return {
        "currency": project.currency,
        "seconds": sum(total.milliseconds for total in totals.values()) / 1000,
        "cost": sum((total.cost for total in totals.values()), Decimal("0.00")),
        "rows": [
            {"username": username, "activity": activity, "seconds": total.seconds, "cost": total.cost}
            for (username, activity), total in sorted(totals.items())
        ],
    }


def chunk_rows(
    project: Project, chunks: Sequence[Chunk], viewer: User, *, with_costs: bool
) -> list[dict[str, Any]]:
    checks = Check.objects.filter(chunk__in=chunks, void=False).order_by("round")
    costs: dict[tuple[Any, ...], Spent] = {}
    if with_costs:
        labelling = project.time_entries.filter(
            task__annotations__chunk__in=chunks, task__annotations__round=F("round")
        )
        costs = spent(project, labelling, "task__annotations__chunk", "task__annotations__chunk_round")
        reviewing = project.time_entries.filter(spot_check__in=checks)
        for key, total in spent(project, reviewing, "spot_check__chunk", "round").items():
            costs[key] = costs.get(key, Spent()) + total
    rounds: dict[int, list[dict[str, Any]]] = {chunk.pk: [] for chunk in chunks}
    own = {chunk.pk for chunk in chunks if chunk.annotator_id == viewer.pk}
    for check in checks:
        # An open check would tell its author how the sample is going.
        hidden = check.state == CheckState.OPEN and check.chunk_id in own
        total = costs.get((check.chunk_id, check.round), Spent())
        rounds[check.chunk_id].append(
            {
                "round": check.round,
                "state": check.state,
                "sample_percent": check.sample_percent,
                "units": 0 if hidden else check.units,
                "wrong": 0 if hidden else check.wrong,
                "seconds": total.seconds if with_costs else None,
                "cost": total.cost if with_costs else None,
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
