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
from annotation.guidance import questions
from annotation.guidance.models import Question
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Annotation, Ending, Kind, Lease, Purpose
from annotation.labeling.queues import TaskQueue
from annotation.labeling.services import chunks, claims, drafts, leases, submission
from annotation.labeling.services.drafts import SCRIPT, Origin
from annotation.privacy import covers
from annotation.projects.models import Project
from annotation.review.models import AnnotatorState
from annotation.review.services import checks, gold, pauses, referrals
from mlcore.regions import Points


@dataclass(frozen=True, slots=True)
class Submitted:
    annotation: Annotation
    held: list[Lease]
    """The person's leases afterwards, if further tasks were asked for."""


@dataclass(frozen=True, slots=True)
class _Claimed:
    held: list[Lease]
    state: AnnotatorState | None
    budget_spent: bool


def claim(*, project: Project, user: User, kind: str, count: int = 1) -> list[Lease]:
    """Return the person's leases, topped up to `count`.

    Somebody who is paused or out of budget gets back what they hold, and after that a refusal.
    That comes only after the commit, which keeps a pause or a notice that led to it.
    """
    result = _claim_in_own_transaction(project, user, kind, count)
    if not result.held:
        pauses.refuse_paused(result.state)
        if result.budget_spent:
            raise Conflict("budget", _("The project's budget is spent, so there are no more tasks for now."))
    return result.held


@events.atomic()
def _claim_in_own_transaction(project: Project, user: User, kind: str, count: int) -> _Claimed:
    accounts.lock(user)
    return _top_up(project, user, kind, count, pauses.state_of(project, user))


def _top_up(project: Project, user: User, kind: str, count: int, state: AnnotatorState | None) -> _Claimed:
    """Lease tasks to the person. If they are left with none, close the chunks that nothing more can fill."""
    spent = budget.check_spending(project)
    queues = _open_queues(state, kind, budget_spent=spent)
    held = claims.claim(project=project, user=user, kind=kind, count=count, queues=queues)
    if not held:
        own = project.chunks.filter(annotator=user)
        if queues:
            chunks.close_finished(project, user, kind)
        else:
            chunks.close_filling(own)
        checks.start_for_stranded(own)
    return _Claimed(held, state, spent)


def _open_queues(state: AnnotatorState | None, kind: str, *, budget_spent: bool) -> list[TaskQueue]:
    """Return the queues that the person may take tasks from."""
    if budget_spent or (state and state.member.paused):
        return []
    if state and gold.is_under_test(state, kind):
        return [TaskQueue.RESERVED]
    # Judging their qualification test may just have paused them.
    return [] if state and state.member.paused else list(TaskQueue)


@events.atomic()
def save_draft(*, lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    """Store unfinished work, and renew the person's leases."""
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
    project, user, kind, claimed = lease.project, lease.user, lease.task.kind, None
    with events.atomic():
        accounts.lock(user)
        state = pauses.state_of(project, user)
        hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
        result = submission.submit(lease=lease, content=content, origin=origin)
        if result.annotation and not result.repeated:
            if not then_claim:
                chunks.close_finished(project, user, kind)
            _follow_up(lease, result.annotation, state)
        # Event handlers book pay, which the budget must count, and take locks that come last in the order.
        # So after a submit that has events, the claim waits for the commit.
        if result.annotation and then_claim and not events.any_pending():
            claimed = _top_up(project, user, kind, then_claim, state)
    if result.annotation is None:
        raise Conflict("lease_lost", result.why_late)
    if kind != Kind.CONFIRM:
        covers.follow_label(result.annotation.image, result.annotation.labels, user)
    if then_claim and claimed is None:
        claimed = _claim_in_own_transaction(project, user, kind, then_claim)
    return Submitted(result.annotation, claimed.held if claimed else [])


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
    """Give the task up for good, and record the time spent on it."""
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    leases.skip(lease=lease, reason=reason)
    repeated = lease.ending in (Ending.SKIPPED, Ending.SUBMITTED)
    if not repeated and (state := pauses.state_of(lease.project, lease.user)):
        pauses.record_skip(state)


@events.atomic()
def ask(
    *,
    lease: Lease,
    text: str,
    points: Points | None,
    draft: dict[str, Any] | None,
    origin: Origin,
    seconds_ago: Sequence[float] = (),
) -> None:
    """Set the task aside with a question. It counts as a skip does, or asking would dodge hard photos."""
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    if Question.objects.filter(lease=lease).exists():
        return
    drafts.lock_task(lease)
    if labeling.finished_at(Lease.objects.get(pk=lease.pk)):
        raise Conflict("submitted", _("You have already submitted or skipped this task."))
    if draft is not None:
        try:
            drafts.save(lease=lease, content=draft, origin=origin)
        except Conflict:
            drafts.keep_late(lease, draft, origin)
    questions.ask(lease=lease, text=text, points=points)
    if state := pauses.state_of(lease.project, lease.user):
        pauses.record_skip(state)


@events.atomic()
def report_labelling(*, lease: Lease, seconds_ago: Sequence[float]) -> None:
    """Record time spent on a task, and renew the person's leases."""
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    leases.renew(lease.project, lease.user)
