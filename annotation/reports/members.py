"""A project's members, with how much each has done lately."""

from datetime import timedelta
from typing import Any

from django.db.models import Max, Q, Sum

from annotation.projects.models import Project

RECENT_DAYS = 7


def with_activity(project: Project) -> list[dict[str, Any]]:
    recent = Q(day__gt=project.today() - timedelta(days=RECENT_DAYS))
    rows = project.pay_lines.values_list("user").annotate(
        last=Max("day", filter=Q(milliseconds__gt=0)),
        done=Sum("items", filter=recent, default=0),
        time=Sum("milliseconds", filter=recent, default=0),
    )
    work = {
        user: {"last_active": last, "recent_items": done, "recent_seconds": time / 1000}
        for user, last, done, time in rows
    }
    idle = {"last_active": None, "recent_items": 0, "recent_seconds": 0}
    shown = ("effective_role", "user", "may_contribute", "paused", "joined_at")
    return [
        {name: getattr(member, name) for name in shown} | work.get(member.user_id, idle)
        for member in project.members.select_related("user").order_by("user__username")
    ]
