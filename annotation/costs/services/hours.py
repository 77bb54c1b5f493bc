"""Recording a person's active time in the time ledger."""

from collections.abc import Sequence
from copy import copy
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs import activity, selectors
from annotation.costs.models import Activity, TimeEntry
from annotation.costs.services import ledgers
from annotation.labeling.models import EditSession, Lease
from annotation.labeling.selectors import finished_at
from annotation.review.models import CheckItem

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def record_labelling(*, lease: Lease, seconds_ago: Sequence[float]) -> None:
    """Record time on a task, from when it was handed out until its submit, even if the lease lapsed.

    The caller holds the person's lock.
    """
    entry = TimeEntry(
        project=lease.project,
        user=lease.user,
        activity=Activity.REWORK if lease.round > 1 else lease.task.kind,
        kind=lease.task.kind,
        task_id=lease.task_id,
        round=lease.round,
    )
    _record(entry, seconds_ago, lease.started_at, finished_at(lease))


@transaction.atomic(savepoint=False)
def record_review(*, item: CheckItem, reviewer: User, seconds_ago: Sequence[float]) -> None:
    """Record time on a review item, from when it was handed out until the verdict, even if it passed on."""
    accounts.lock(reviewer)
    if hold := item.holds.filter(reviewer=reviewer).first():
        entry = TimeEntry(
            project=item.project,
            user=reviewer,
            activity=Activity.REVIEW,
            kind=item.annotation.kind,
            spot_check=item.spot_check,
            check_item=item,
            round=item.spot_check.round if item.spot_check else item.annotation.round,
        )
        finished = item.decided_at if item.reviewer_id == reviewer.pk else None
        _record(entry, seconds_ago, hold.started_at, finished)


@transaction.atomic(savepoint=False)
def record_editing(*, session: EditSession, seconds_ago: Sequence[float]) -> None:
    """Record time in the editor, from opening a label until saving it.

    It counts as review, or as labelling if an annotator has reopened their own submit.
    """
    accounts.lock(session.user)
    label = session.annotation
    entry = TimeEntry(
        project=label.image.project,
        user=session.user,
        activity=Activity.REVIEW,
        kind=label.kind,
        round=label.round,
    )
    if session.reopened:
        entry.activity, entry.task_id = Activity.REWORK if label.round > 1 else label.kind, label.task_id
    _record(entry, seconds_ago, session.started_at, session.saved_at)


def _record(entry: TimeEntry, seconds_ago: Sequence[float], since: datetime, until: datetime | None) -> None:
    """Credit what no earlier report covered, from any tab or project: so repeats and overlaps add nothing."""
    now = _milliseconds(timezone.now())
    window = (_milliseconds(since), _milliseconds(until) if until else now)
    spans = activity.active_spans((now - round(ago * 1000) for ago in seconds_ago), window)
    if not spans:
        return
    terms, last = selectors.terms_and_last_entry(entry.project, entry.user_id)
    credited = [_span(last)] if last else []
    # A person's entries never overlap, so earlier ones matter only to a report that begins before the last.
    if credited and spans[0][0] < credited[0][0]:
        later = TimeEntry.objects.filter(user=entry.user_id, ended_at__gt=_moment(spans[0][0]))
        credited = list(map(_span, later))
    rows = []
    for start, end in activity.without(spans, credited):
        rows.append(row := copy(entry))
        row.ended_at, row.milliseconds = _moment(end), end - start
    ledgers.book(entry.project, rows, terms)


def _span(entry: TimeEntry) -> activity.Span:
    end = _milliseconds(entry.ended_at)
    return end - entry.milliseconds, end


def _milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def _moment(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND
