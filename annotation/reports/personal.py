"""One person's own work in a project, and work that came too late to count."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from annotation.accounts.models import User
from annotation.costs.pricing import money
from annotation.costs.selectors import spent_cents
from annotation.images.links import photo_link
from annotation.labeling.models import Draft, Purpose, TaskState
from annotation.projects.models import Project
from annotation.review.models import Check

MOST_ADJUSTMENTS = 50


def work_summary(project: Project, user: User) -> dict[str, Any]:
    """Summarise one person's tasks, accuracy, hours and earnings."""
    # A gold task or a second opinion is closed as accepted whether it was right or not.
    done = project.tasks.filter(latest__author=user, purpose=Purpose.REGULAR)
    work = (
        done.values("kind")
        .order_by("kind")
        .annotate(
            accepted=Count("pk", filter=Q(state=TaskState.ACCEPTED)),
            in_review=Count("pk", filter=Q(state=TaskState.SUBMITTED)),
            returned=Count("pk", filter=Q(state__in=(TaskState.OPEN, TaskState.LEASED))),
        )
    )
    # An open check would tell its author how the sample is going.
    checked = Check.objects.filter(chunk__project=project, chunk__annotator=user).exclude(decided_at=None)
    time = project.pay_lines.filter(user=user).aggregate(all=Sum("milliseconds", default=0))["all"]
    return {
        "work": list(work),
        **checked.aggregate(units=Sum("units", default=0), wrong=Sum("wrong", default=0)),
        "seconds": time / 1000,
        "earnings": money(spent_cents(project, user)),
        "adjustments": [
            {"day": one.day, "amount": money(one.cents), "reason": one.reason}
            for one in project.adjustments.filter(user=user).order_by("-pk")[:MOST_ADJUSTMENTS]
        ],
        "currency": project.currency,
    }


def late_work(project: Project, only: User | None) -> QuerySet[Draft]:
    """Select the drafts that arrived after their task had passed on: one person's, or everybody's."""
    drafts = Draft.objects.filter(late=True, task__project=project).select_related("user", "task__image")
    return drafts.filter(user=only) if only else drafts


def late_rows(drafts: Sequence[Draft]) -> list[dict[str, Any]]:
    return [
        {
            "id": draft.pk,
            "username": draft.user.username,
            "kind": draft.task.kind,
            "saved_at": draft.saved_at,
            "photo": photo_link(draft.task.image),
            "labels": draft.content,
        }
        for draft in drafts
    ]
