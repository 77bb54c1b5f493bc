"""Hours and cost by person and activity."""

from typing import Any

from django.db.models import Sum

from annotation.costs.pricing import money
from annotation.projects.models import Project


def by_person(project: Project) -> dict[str, Any]:
    """Sum the hours, items and cost for each person and activity."""
    sums = project.pay_lines.values_list("user__username", "activity").order_by("user__username", "activity")
    rows = list(sums.annotate(Sum("milliseconds"), Sum("items"), Sum("cents")))
    adjustments = project.adjustments.aggregate(all=Sum("cents", default=0))["all"]
    return {
        "currency": project.currency,
        "seconds": sum(row[2] for row in rows) / 1000,
        "adjustments": money(adjustments),
        "cost": money(sum(row[4] for row in rows) + adjustments),
        "rows": [
            {
                "username": username,
                "activity": activity,
                "seconds": milliseconds / 1000,
                "items": items,
                "cost": money(cents),
            }
            for username, activity, milliseconds, items, cents in rows
        ],
    }
