"""The campaign's hours, cost, pace and forecast, read from pay lines and never from the ledgers' rows."""

import math
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone

from annotation.costs import pricing
from annotation.costs import selectors as costs
from annotation.costs.models import PAPER_SECONDS, Activity, PayLine, Per
from annotation.labeling.models import ChunkState, Kind
from annotation.projects.models import Project
from annotation.reports import forecast, progress
from annotation.review import selectors as review
from annotation.review.models import Queue

RECENT = timedelta(days=14)
MOST_DAYS_AHEAD = 36_500


def dashboard(project: Project) -> dict[str, Any]:
    """Summarise the hours, cost, review backlog and forecast."""
    lines = project.pay_lines.all()
    total, rework = _sums(lines), _sums(lines.filter(activity=Activity.REWORK))
    spent = costs.spent_cents(project)
    labelling = _sums(lines.exclude(activity=Activity.REVIEW))
    return {
        "currency": project.currency,
        "seconds": total["seconds"],
        "spent": pricing.money(spent),
        "committed": pricing.money(costs.committed_cents(project)),
        "out_of_budget": costs.is_out_of_budget(project),
        "unpriced_seconds": _sums(lines.filter(rate=None))["seconds"],
        "rework_share": rework["seconds"] / labelling["seconds"] if labelling["seconds"] else None,
        "rework_cost": pricing.money(rework["cents"]),
        "days": _days(project),
        "kinds": [_unit_costs(kind, lines.filter(kind=kind)) for kind in Kind.values],
        "backlog": _backlog(project),
        "forecast": completion_forecast(project, spent),
    }


def _sums(lines: QuerySet[PayLine]) -> dict[str, Any]:
    names = ("milliseconds", "items", "images", "lines", "cents")
    sums = lines.aggregate(**{f"all_{name}": Sum(name, default=0) for name in names})
    return {name: sums[f"all_{name}"] for name in names} | {"seconds": sums["all_milliseconds"] / 1000}


def _days(project: Project) -> list[dict[str, Any]]:
    """List the hours and cost of each day that has any, by activity."""
    days: dict[date, list[dict[str, Any]]] = defaultdict(list)
    work = project.pay_lines.values_list("day", "activity").annotate(
        Sum("milliseconds"), Sum("cents"), Sum("images")
    )
    for day, activity, milliseconds, cents, images in work.order_by("activity"):
        days[day].append(
            {
                "activity": activity,
                "seconds": milliseconds / 1000,
                "cost": pricing.money(cents),
                "images": images,
            }
        )
    for day, cents in project.adjustments.values_list("day").annotate(Sum("cents")):
        days[day].append({"activity": "adjustment", "seconds": 0, "cost": pricing.money(cents), "images": 0})
    return [{"day": day, "activities": days[day]} for day in sorted(days)]


def _unit_costs(kind: str, lines: QuerySet[PayLine]) -> dict[str, Any]:
    """Divide all work on a kind, rework and review included, by the images and lines accepted."""
    sums = _sums(lines)
    shares = {
        f"{name}_per_{unit}": total / sums[count] if sums[count] > 0 else None
        for name, total in (("seconds", sums["seconds"]), ("cost", sums["cents"] / 100))
        for unit, count in (("image", "images"), ("line", "lines"))
    }
    reference = PAPER_SECONDS.get(kind)
    return {
        "kind": kind,
        "images": sums["images"],
        "lines": sums["lines"],
        "paper_seconds": reference,
    } | shares


def _backlog(project: Project) -> dict[str, Any]:
    closed = project.chunks.filter(state__in=(ChunkState.IN_REVIEW, ChunkState.WAITING))
    chunks = closed.aggregate(count=Count("pk"), since=Min("last_work_at"))
    reviews = _sums(project.pay_lines.filter(activity=Activity.REVIEW))
    images = review.due(project, Queue.SAMPLE).count()
    return {
        "chunks": chunks["count"],
        "images": images,
        "seconds": images * reviews["seconds"] / reviews["items"] if reviews["items"] else None,
        "oldest_hours": chunks["since"] and (timezone.now() - chunks["since"]) / timedelta(hours=1),
    }


def _recent(project: Project) -> QuerySet[PayLine]:
    return project.pay_lines.filter(day__gt=project.today() - RECENT)


def completion_forecast(project: Project, spent: int) -> dict[str, Any]:
    """Forecast the hours, cost and end day of the tasks that are not yet accepted."""
    today = project.today()
    left, unaccepted = [], 0
    for stage in progress.stages(project):
        under_way = stage["rework"] + stage["in_review"]
        done = finished_work(project, stage["kind"], under_way)
        left.append(
            forecast.remaining_work(
                stage["kind"], done, to_label=stage["to_label"], unaccepted=stage["to_label"] + under_way
            )
        )
        unaccepted += stage["to_label"] + under_way
    seconds, cents = sum(each.seconds for each in left), round(sum(each.cents for each in left))
    began = project.pay_lines.aggregate(first=Min("day", default=today))["first"]
    pace = _sums(_recent(project))["seconds"] / max(min(RECENT.days, (today - began).days + 1), 1)
    days = math.ceil(seconds / pace) if pace and unaccepted else None
    return {
        "images": unaccepted,
        "seconds": seconds,
        "cost_to_come": pricing.money(cents),
        "total_cost": pricing.money(spent + cents),
        "seconds_a_day": pace,
        "end_day": today + timedelta(days=days) if days is not None and days < MOST_DAYS_AHEAD else None,
        "assumed": any(each.assumed for each in left),
    }


def finished_work(project: Project, kind: str, under_way: int = 0) -> forecast.FinishedWork:
    """Sum up the work on a kind: times over the whole campaign, and prices over its recent days."""
    lines, recent = project.pay_lines.filter(kind=kind), _recent(project)
    first, rework, reviews = (
        _sums(lines.filter(activity=each)) for each in (kind, Activity.REWORK, Activity.REVIEW)
    )
    timed, made = (
        _sums(own if (own := recent.filter(which)).exists() else project.pay_lines.filter(which))
        for which in (Q(kind=kind, ledger=Per.HOUR), Q(kind=kind, ledger=Per.ITEM))
    )
    # Until there is work to go by, the rate for everybody does.
    general = pricing.rate_for(project.rates.all(), 0, kind, kind, timezone.now())
    return forecast.FinishedWork(
        first["seconds"],
        rework["seconds"],
        reviews["seconds"],
        submitted=first["images"] + under_way,
        accepted=first["images"],
        cents_per_second=timed["cents"] / timed["seconds"]
        if timed["seconds"] and timed["cents"]
        else pricing.cents(general, pricing.HOUR, 0) / 3600,
        cents_per_image=made["cents"] / made["images"]
        if made["images"] > 0
        else pricing.cents(general, 0, 100) / 100,
    )
