"""An annotator's steps: claim a task, save it, and submit or skip it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs.services import budget, hours
from annotation.errors import Conflict
from annotation.labeling.models import Annotation, Ending, Kind, Lease, Purpose
from annotation.labeling.queues import TaskQueue
from annotation.labeling.services import chunks, drafts, leases, submission
from annotation.labeling.services.drafts import SCRIPT, Origin
from annotation.privacy import covers
from annotation.projects.models import Project
from annotation.review.models import AnnotatorState
from annotation.review.services import checks, gold, pauses, referrals


@dataclass(frozen=True, slots=True)
class Submitted:
    annotation: Annotation
    held: list[Lease]
    """The person's leases afterwards, if further tasks were asked for."""


def claim(*, project: Project, user: User, kind: str, count: int = 1) -> list[Lease]:
    """Return the person's leases, topped up to `count`.

    Somebody who is paused or out of budget gets back what they hold, and after that a refusal.
    That comes only after the commit, which keeps a pause or a notice that led to it.
    """
    with events.atomic():
        accounts.lock(user)
        state, spent = pauses.state_of(project, user), budget.check_spending(project)
        if held := _top_up(project, user, kind, count, _open_queues(state, kind, budget_spent=spent)):
            return held
    pauses.refuse_paused(state)
    if spent:
        raise Conflict("budget", _("The project's budget is spent, so there are no more tasks for now."))
    return []


def _open_queues(state: AnnotatorState | None, kind: str, *, budget_spent: bool) -> list[TaskQueue]:
    """Return the queues that the person may take tasks from."""
    if budget_spent or (state and state.member.paused):
        return []
    if state and gold.is_under_test(state, kind):
        return [TaskQueue.RESERVED]
    # Judging their qualification test may just have paused them.
    return [] if state and state.member.paused else list(TaskQueue)


def _top_up(project: Project, user: User, kind: str, count: int, queues: list[TaskQueue]) -> list[Lease]:
    """Lease tasks to the person. If they are left with none, close the chunks that nothing more can fill."""
    if held := leases.claim(project=project, user=user, kind=kind, count=count, queues=queues):
        return held
    own = project.chunks.filter(annotator=user)
    if queues:
        chunks.close_finished(project, user, kind)
    else:
        chunks.close_filling(own)
    checks.start_for_stranded(own)
    return []


@events.atomic()
def save_draft(*, lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    accounts.lock(lease.user)
    drafts.save(lease=lease, content=content, origin=origin)
    leases.renew(lease.project, lease.user)


def submit(
    *,
    lease: Lease,
    content: dict[str, Any],
    origin: Origin = SCRIPT,
    seconds_ago: Sequence[float] = (),
    then_claim: int = 0,
) -> Submitted:
    """Store a label and its time, and then top the person's leases of its kind up to `then_claim`.

    Late work is refused only after the commit, which keeps it and its time.
    """
    project, user, kind, held = lease.project, lease.user, lease.task.kind, []
    with events.atomic():
        accounts.lock(user)
        state = pauses.state_of(project, user)
        hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
        result = submission.submit(lease=lease, content=content, origin=origin)
        if result.annotation and not result.repeated:
            if not then_claim:
                chunks.close_finished(project, user, kind)
            _follow_up(lease, result.annotation, state)
        if result.annotation and then_claim:
            events.handle_pending()  # The budget must count this label's pay.
            queues = _open_queues(state, kind, budget_spent=budget.check_spending(project))
            held = _top_up(project, user, kind, then_claim, queues)
    if result.annotation is None:
        raise Conflict("lease_lost", result.why_late)
    if kind != Kind.CONFIRM:
        covers.follow_label(result.annotation.image, result.annotation.labels, user)
    return Submitted(result.annotation, held)


def _follow_up(lease: Lease, answer: Annotation, state: AnnotatorState | None) -> None:
    """Judge the answer's pace and accuracy, and create the gold task or second opinion that may follow."""
    project, task = lease.project, lease.task
    if state:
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
