"""Each step of work as one transaction over leases, chunks, checks and the ledgers."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs.services import books, budget, hours, pay, pieces
from annotation.datasets import covers, privacy
from annotation.errors import Conflict
from annotation.images import visibility
from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.labeling.models import Annotation, Chunk, ChunkState, Ending, Kind, Lease, Purpose
from annotation.labeling.selectors import paused_members
from annotation.labeling.services import chunks, drafts, leases, submission, tasks
from annotation.labeling.services.drafts import SCRIPT, Origin
from annotation.learning import autopilot
from annotation.projects import services as projects
from annotation.projects.models import Project, Role
from annotation.projects.selectors import role_of
from annotation.review.findings import Finding
from annotation.review.models import CheckItem, Dispute, Queue
from annotation.review.services import checks, conduct, corrections, disputes, gold, referrals, verdicts


def claim(*, project: Project, user: User, kind: str, count: int = 1) -> list[Lease]:
    """Somebody who is paused or out of budget gets back what they hold, and after that a refusal.

    That comes only after the commit, which keeps a pause or a notice that led to it.
    """
    with transaction.atomic():
        accounts.lock(user)
        record, spent = conduct.of(project, user), budget.watch(project)
        under_test = record and not (spent or record.member.paused) and gold.is_under_test(record, kind)
        queues = 0 if spent or (record and record.member.paused) else 1 if under_test else 2
        if held := leases.claim(project=project, user=user, kind=kind, count=count, queues=queues):
            return held
        own = project.chunks.filter(annotator=user)
        checks.start(chunks.close_finished(project, user, kind) if queues else chunks.close_filling(own))
        checks.start_for_stranded(own)
    conduct.refuse_paused(record)
    if spent:
        raise Conflict("budget", _("The project's budget is spent, so there are no more tasks for now."))
    return []


@transaction.atomic
def save_draft(*, lease: Lease, content: dict[str, Any], origin: Origin) -> None:
    accounts.lock(lease.user)
    drafts.save(lease=lease, content=content, origin=origin)
    leases.renew(lease.project, lease.user)


def submit(
    *, lease: Lease, content: dict[str, Any], origin: Origin = SCRIPT, seconds_ago: Sequence[float] = ()
) -> Annotation:
    """Late work is refused only after the commit, which keeps it and its time."""
    with transaction.atomic():
        accounts.lock(lease.user)
        hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
        receipt = submission.submit(lease=lease, content=content, origin=origin)
        if receipt.annotation and not receipt.repeated:
            _follow_up(lease, receipt.annotation)
        checks.start(receipt.closed)
    if receipt.annotation is None:
        raise Conflict("lease_lost", receipt.why_late)
    if receipt.annotation.kind != Kind.CONFIRM:
        covers.follow_label(receipt.annotation.image, receipt.annotation.labels, lease.user)
    return receipt.annotation


def _follow_up(lease: Lease, answer: Annotation) -> None:
    project, task = lease.project, lease.task
    if record := conduct.of(project, lease.user):
        conduct.note_answer(record, lease, answer)
    if task.purpose == Purpose.SECOND_OPINION:
        referrals.compare_opinions(task, answer)
    elif answer.round > 1:
        referrals.reconsider_conflict(project, answer)
    elif task.purpose == Purpose.REGULAR and not project.working_alone:
        referrals.perhaps_ask_second_opinion(project, task, answer)
    if record and task.purpose == Purpose.GOLD:
        gold.score(record, answer)
    elif record and answer.round == 1:
        gold.perhaps_deal(record, task.kind)
    if answer.chunk_id is None or answer.round > 1:
        pieces.settle(project, [task.pk])


@transaction.atomic
def skip(*, lease: Lease, reason: str, seconds_ago: Sequence[float] = ()) -> None:
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    checks.start(leases.skip(lease=lease, reason=reason))
    repeated = lease.ending in (Ending.SKIPPED, Ending.SUBMITTED)
    if not repeated and (record := conduct.of(lease.project, lease.user)):
        conduct.note_skip(record)


@transaction.atomic
def report_labelling(*, lease: Lease, seconds_ago: Sequence[float]) -> None:
    accounts.lock(lease.user)
    hours.record_labelling(lease=lease, seconds_ago=seconds_ago)
    leases.renew(lease.project, lease.user)


def claim_review(*, project: Project, reviewer: User, queue: str = Queue.SAMPLE) -> CheckItem | None:
    conduct.refuse_paused(conduct.of(project, reviewer))
    return verdicts.claim(project=project, reviewer=reviewer, queue=queue)


@transaction.atomic
def report_review(*, item: CheckItem, reviewer: User, seconds_ago: Sequence[float]) -> None:
    hours.record_review(item=item, reviewer=reviewer, seconds_ago=seconds_ago)
    verdicts.renew(item=item, reviewer=reviewer)


def give_verdict(
    *, item: CheckItem, reviewer: User, findings: Sequence[Finding], seconds_ago: Sequence[float] = ()
) -> None:
    """Two transactions, so that the time counts even if the verdict comes too late."""
    hours.record_review(item=item, reviewer=reviewer, seconds_ago=seconds_ago)
    with transaction.atomic():
        if (touched := verdicts.give(item=item, reviewer=reviewer, found=findings)) is not None:
            pieces.record_verdict(item)
            pieces.settle(item.project, touched)
    label = item.annotation
    if label.kind != Kind.CONFIRM and any(finding.correction for finding in findings):
        covers.follow_label(label.image, corrections.labels_after(label, list(findings)), reviewer)


@transaction.atomic
def decide_dispute(*, dispute: Dispute, by: User, overturn: bool, answer: str = "") -> None:
    """It may reach into others' rework, review and pay, so it takes turns with all of them."""
    projects.lock_all_work(dispute.project)
    dispute = Dispute.objects.get(pk=dispute.pk)
    pieces.settle(dispute.project, disputes.decide(dispute=dispute, by=by, overturn=overturn, answer=answer))


@transaction.atomic
def withdraw(*, project: Project, image_ids: Sequence[int], by: User) -> int:
    count = tasks.withdraw(project=project, image_ids=image_ids, by=by)
    checks.start(chunks.close_exhausted(project.chunks.all()))
    return count


@transaction.atomic
def set_role(*, project: Project, by: User, user_id: int, role: Role | None) -> None:
    """Change a role, or with None remove the member, and free the work that they may no longer do."""
    user = projects.set_role(project=project, by=by, user_id=user_id, role=role)
    remaining = role_of(user, project.pk)
    if remaining is None:
        checks.start(leases.dismiss(project, user))
        checks.start_for_stranded(project.chunks.filter(annotator=user))
    if remaining is None or not remaining.covers(Role.REVIEWER):
        verdicts.release(project=project, reviewer=user)


@transaction.atomic
def change_project(*, project: Project, by: User, **settings: Any) -> None:
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    if "currency" in changed:
        pay.refuse_other_currency(project)
    if "time_zone" in changed:
        projects.lock_all_work(project)
    projects.change_project(project=project, by=by, **settings)
    if "time_zone" in changed:
        books.move_days(project)
    if changed & {"budget", "budget_warning_percent"}:
        budget.reconsider(project)
    if "random_percent" in changed and project.selects and project.model_versions.exists():
        jobs.ensure_queued(project=project, kind="score")
    if "autopilot" in changed:
        projects.withdraw_notice(project, autopilot.WAITS)
    if "review_plan" in changed:
        checks.start_for_stranded(project.chunks.all())


@transaction.atomic
def close_chunk(chunk: Chunk) -> None:
    """One that waits for another's check gets its own."""
    if (chunk := chunks.locked(chunk.pk)).state == ChunkState.WAITING:
        checks.draw(chunk)
    else:
        checks.start(chunks.close_now(chunk))


def sweep() -> None:
    with transaction.atomic():
        checks.start(chunks.close_idle())
        checks.start_for_stranded(Chunk.objects.all())
    for member in paused_members().select_related("project", "user"):
        with transaction.atomic():
            accounts.lock(member.user)
            checks.start(leases.free_rework(member.project, member.user))
    for project in Project.objects.exclude(budget=None):
        budget.watch(project)
    for project in Project.objects.filter(
        pk__in=Image.objects.filter(visibility.waiting()).values("project")
    ):
        privacy.ensure_blurring(project)
