"""An annotator's steps: claim a task, save it, and submit or skip it."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs.services import budget, hours
from annotation.errors import Conflict
from annotation.labeling.models import Annotation, Ending, Kind, Lease, Purpose
from annotation.labeling.services import chunks, drafts, leases, submission
from annotation.labeling.services.drafts import SCRIPT, Origin
from annotation.privacy import covers
from annotation.projects.models import Project
from annotation.review.services import checks, gold, pauses, referrals


def claim(*, project: Project, user: User, kind: str, count: int = 1) -> list[Lease]:
    """Somebody who is paused or out of budget gets back what they hold, and after that a refusal.

    That comes only after the commit, which keeps a pause or a notice that led to it.
    """
    with events.atomic():
        accounts.lock(user)
        state, spent = pauses.state_of(project, user), budget.check_spending(project)
        under_test = state and not (spent or state.member.paused) and gold.is_under_test(state, kind)
        queues = 0 if spent or (state and state.member.paused) else 1 if under_test else 2
        if held := leases.claim(project=project, user=user, kind=kind, count=count, queues=queues):
            return held
        own = project.chunks.filter(annotator=user)
        if queues:
            chunks.close_finished(project, user, kind)
        else:
            chunks.close_filling(own)
        checks.start_for_stranded(own)
    pauses.refuse_paused(state)
    if spent:
        raise Conflict("budget", _("The project's budget is spent, so there are no more tasks for now."))
    return []


@events.atomic()
def save_draft(*, lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    accounts.lock(lease.user)
    drafts.save(lease=lease, content=content, origin=origin)
    leases.renew(lease.project, lease.user)


def submit(
    *, lease: Lease, content: dict[str, Any], origin: Origin = SCRIPT, seconds_ago: Sequence[float] = ()
) -> Annotation:
    """Late work is refused only after the commit, which keeps it and its time."""
    with events.atomic():
        accounts.lock(lease.user)
        hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
        receipt = submission.submit(lease=lease, content=content, origin=origin)
        if receipt.annotation and not receipt.repeated:
            _follow_up(lease, receipt.annotation)
    if receipt.annotation is None:
        raise Conflict("lease_lost", receipt.why_late)
    if receipt.annotation.kind != Kind.CONFIRM:
        covers.follow_label(receipt.annotation.image, receipt.annotation.labels, lease.user)
    return receipt.annotation


def _follow_up(lease: Lease, answer: Annotation) -> None:
    project, task = lease.project, lease.task
    if state := pauses.state_of(project, lease.user):
        pauses.record_answer(state, lease, answer)
    if task.purpose == Purpose.SECOND_OPINION:
        referrals.compare_opinions(task, answer)
    elif answer.round > 1:
        referrals.reconsider_conflict(project, answer)
    elif task.purpose == Purpose.REGULAR and not project.working_alone:
        referrals.maybe_ask_second_opinion(project, task, answer)
    if state and task.purpose == Purpose.GOLD:
        gold.score(state, answer)
    elif state and answer.round == 1:
        gold.maybe_assign_task(state, task.kind)


@events.atomic()
def skip(*, lease: Lease, reason: str, seconds_ago: Sequence[float] = ()) -> None:
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    leases.skip(lease=lease, reason=reason)
    repeated = lease.ending in (Ending.SKIPPED, Ending.SUBMITTED)
    if not repeated and (state := pauses.state_of(lease.project, lease.user)):
        pauses.record_skip(state)


@events.atomic()
def report_labelling(*, lease: Lease, seconds_ago: Sequence[float]) -> None:
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    leases.renew(lease.project, lease.user)
