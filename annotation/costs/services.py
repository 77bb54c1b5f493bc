from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs import activity
from annotation.costs.models import Activity, Rate, TimeEntry
from annotation.labeling.models import Lease
from annotation.labeling.selectors import finished_at
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review.models import CheckItem

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def record_labelling(*, lease: Lease, seconds_ago: Sequence[float]) -> None:
    """Time on a task counts from when it was handed out until it is submitted, even if the lease lapsed."""
    entry = TimeEntry(
        project_id=lease.project_id,
        user=lease.user,
        activity=Activity.REWORK if lease.round > 1 else lease.task.kind,
        task_id=lease.task_id,
        round=lease.round,
    )
    _record(entry, seconds_ago, lease.started_at, finished_at(lease))


def record_review(*, item: CheckItem, reviewer: User, seconds_ago: Sequence[float]) -> None:
    """Time on an image counts from when it was handed out until the verdict, even if it passed on."""
    if hold := item.holds.filter(reviewer=reviewer).first():
        check = item.spot_check
        entry = TimeEntry(
            project_id=check.chunk.project_id,
            user=reviewer,
            activity=Activity.REVIEW,
            spot_check=check,
            round=check.round,
        )
        finished = item.decided_at if item.reviewer_id == reviewer.pk else None
        _record(entry, seconds_ago, hold.started_at, finished)


@transaction.atomic(savepoint=False)
def _record(entry: TimeEntry, seconds_ago: Sequence[float], since: datetime, until: datetime | None) -> None:
    """Credit what no earlier report covered, from any tab or project: so repeats and overlaps add nothing."""
    now = _milliseconds(timezone.now())
    window = (_milliseconds(since), _milliseconds(until) if until else now)
    spans = activity.active_spans((now - round(ago * 1000) for ago in seconds_ago), window)
    if not spans:
        return
    accounts.lock(entry.user)
    later = TimeEntry.objects.filter(user=entry.user, ended_at__gt=_moment(spans[0][0]))
    credited = [
        (_milliseconds(end) - length, _milliseconds(end))
        for end, length in later.values_list("ended_at", "milliseconds")
    ]
    for start, end in activity.without(spans, credited):
        entry.pk, entry.ended_at, entry.milliseconds = None, _moment(end), end - start
        entry.save(force_insert=True)


def _milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def _moment(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND


@transaction.atomic
def set_rate(
    *, project: Project, by: User | None, per_hour: Decimal, user_id: int | None = None, activity: str = ""
) -> Rate:
    """The rate holds from now on, so work that an earlier rate priced keeps its cost."""
    user = project.members.get(user_id=user_id).user if user_id else None
    rate = project.rates.create(user=user, activity=activity, per_hour=per_hour, starts_at=timezone.now())
    _audit(rate, by, "rate_set")
    return rate


@transaction.atomic
def delete_rate(*, project: Project, by: User, rate_id: int) -> None:
    """For a mistake: the work that the rate priced is priced as if it had never been set."""
    rate = project.rates.get(pk=rate_id)
    _audit(rate, by, "rate_deleted")
    rate.delete()


def _audit(rate: Rate, by: User | None, action: str) -> None:
    name = rate.user and rate.user.username
    projects.audit(rate.project, by, action, per_hour=str(rate.per_hour), user=name, activity=rate.activity)
