"""Each step of work as one transaction over leases, chunks, checks and the ledger."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.costs import services as costs
from annotation.labeling.models import Annotation, Chunk, Lease
from annotation.labeling.services import chunks, leases, submission, tasks
from annotation.projects import services as projects
from annotation.projects.models import Project, Role
from annotation.projects.selectors import role_of
from annotation.rest.errors import Conflict
from annotation.review import services as review
from annotation.review.models import Check, CheckItem


@transaction.atomic
def claim(*, project: Project, user: User, kind: str, count: int = 1) -> list[Lease]:
    held = leases.claim(project=project, user=user, kind=kind, count=count)
    if not held:
        review.start_checks(chunks.close_finished(project, user, kind))
    return held


def submit(*, lease: Lease, content: dict[str, Any], seconds_ago: Sequence[float] = ()) -> Annotation:
    """Late work is refused only after the commit, which keeps it and its time."""
    with transaction.atomic():
        costs.record_labelling(lease=lease, seconds_ago=seconds_ago)
        receipt = submission.submit(lease=lease, content=content)
        review.start_checks(receipt.closed)
    if receipt.annotation is None:
        raise Conflict("lease_lost", receipt.why_late)
    return receipt.annotation


@transaction.atomic
def skip(*, lease: Lease, reason: str, seconds_ago: Sequence[float] = ()) -> None:
    costs.record_labelling(lease=lease, seconds_ago=seconds_ago)
    review.start_checks(leases.skip(lease=lease, reason=reason))


@transaction.atomic
def report_labelling(*, lease: Lease, seconds_ago: Sequence[float]) -> None:
    accounts.lock(lease.user)
    costs.record_labelling(lease=lease, seconds_ago=seconds_ago)
    leases.renew(lease.project, lease.user)


@transaction.atomic
def report_review(*, item: CheckItem, reviewer: User, seconds_ago: Sequence[float]) -> None:
    costs.record_review(item=item, reviewer=reviewer, seconds_ago=seconds_ago)
    review.renew(item=item, project=item.spot_check.chunk.project, reviewer=reviewer)


def give_verdict(
    *, item: CheckItem, reviewer: User, findings: Sequence[review.Finding], seconds_ago: Sequence[float] = ()
) -> Check:
    """Two transactions, so that the time counts even if the verdict comes too late."""
    costs.record_review(item=item, reviewer=reviewer, seconds_ago=seconds_ago)
    return review.give_verdict(item=item, reviewer=reviewer, findings=findings)


@transaction.atomic
def withdraw(*, project: Project, image_ids: Sequence[int], by: User) -> int:
    count = tasks.withdraw(project=project, image_ids=image_ids, by=by)
    review.start_checks(chunks.close_exhausted(project.chunks.all()))
    return count


@transaction.atomic
def set_role(*, project: Project, by: User, user_id: int, role: Role | None) -> None:
    """Change a role, or with None remove the member, and free the work that they may no longer do."""
    user = projects.set_role(project=project, by=by, user_id=user_id, role=role)
    remaining = role_of(user, project.pk)
    if remaining is None:
        review.start_checks(leases.dismiss(project, user))
    if remaining is None or not remaining.covers(Role.REVIEWER):
        review.release(project=project, reviewer=user)


@transaction.atomic
def close_chunk(chunk: Chunk) -> None:
    review.start_checks(chunks.close_now(chunk))


@transaction.atomic
def close_idle_chunks() -> None:
    review.start_checks(chunks.close_idle())
