import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.labeling.models import Chunk
from annotation.labeling.services import chunks, leases
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.rest.errors import Conflict
from annotation.review import rule, selectors
from annotation.review.models import Check, CheckItem, CheckState, Fault, FaultKind
from mlcore.messages import InputError
from mlcore.regions import Points

FAILURES_BEFORE_NOTICE = 2


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    line: int | None = None
    points: Points | None = None
    remark: str = ""


def start_checks(closed: Iterable[Chunk]) -> None:
    """Draw each closed chunk's sample. Nobody could know it while the chunk was being labelled."""
    for chunk in closed:
        project = chunk.project
        percent = rule.sample_percent(project.sample_percent, chunk.round)
        check = chunk.checks.create(
            round=chunk.round, sample_percent=percent, pass_percent=project.pass_percent
        )
        lines = {pk: len(labels) for pk, labels in chunk.tasks.values_list("latest", "latest__labels")}
        rng = random.SystemRandom()
        sample = set(rule.draw(lines, percent, project.sample_floor, rng))
        # A fault that the new sample passes over would otherwise be accepted, mended or not.
        faulted = chunk.tasks.filter(annotations__round=F("round") - 1, annotations__check_items__wrong__gt=0)
        to_see = list(sample | set(faulted.values_list("latest", flat=True)))
        rng.shuffle(to_see)
        CheckItem.objects.bulk_create(
            CheckItem(spot_check=check, annotation_id=pk, sampled=pk in sample) for pk in to_see
        )


@transaction.atomic
def claim(*, project: Project, reviewer: User) -> CheckItem | None:
    """The image that the reviewer holds, or else the next free one of the oldest check."""
    accounts.lock(reviewer)
    now = timezone.now()
    waiting = selectors.reviewable(project, reviewer).order_by("pk")
    free = waiting.filter(Q(reviewer=None) | Q(expires_at__lt=now))
    item = waiting.filter(reviewer=reviewer).select_for_update(no_key=True, of=("self",)).first()
    if item is None and (item := free.select_for_update(skip_locked=True, no_key=True, of=("self",)).first()):
        item.reviewer = reviewer
        item.holds.get_or_create(reviewer=reviewer)
    if item:
        item.expires_at = leases.expiry(project)
        item.save(update_fields=["reviewer", "expires_at"])
    return item


def renew(*, item: CheckItem, project: Project, reviewer: User) -> None:
    held = CheckItem.objects.filter(pk=item.pk, reviewer=reviewer, decided_at=None)
    held.update(expires_at=leases.expiry(project))


def release(*, project: Project, reviewer: User) -> None:
    held = selectors.undecided(project).filter(reviewer=reviewer).select_for_update(no_key=True, of=("self",))
    CheckItem.objects.filter(pk__in=[item.pk for item in held]).update(reviewer=None, expires_at=None)


def void_checks(broken_up: Iterable[Chunk]) -> None:
    """The rows stay, so that a reviewer who has one of the images open is told why, and paid."""
    Check.objects.filter(chunk__in=broken_up).update(void=True)


@transaction.atomic
def give_verdict(*, item: CheckItem, reviewer: User, findings: Sequence[Finding]) -> Check:
    """Record what is wrong in one image; the last verdict decides the chunk. A repeat changes nothing."""
    chunk = chunks.locked(item.spot_check.chunk_id)
    item = CheckItem.objects.select_for_update(no_key=True).get(pk=item.pk)
    check = item.spot_check
    if check.void:
        raise Conflict("lease_lost", _("An import has replaced labels of this chunk, so its check is off."))
    if item.reviewer_id != reviewer.pk:
        raise Conflict("lease_lost", _("This image is not held by you: another reviewer may have taken it."))
    if item.decided_at:
        return check

    lines = len(item.annotation.labels)
    for finding in findings:
        if (finding.kind == FaultKind.MISSED) != (finding.line is None) or (finding.line or 0) >= max(
            lines, 1
        ):
            raise InputError(
                _("Each fault needs the index of its line, except a missed line, which has none.")
            )
    missed = sum(finding.line is None for finding in findings)
    item.units = rule.units(lines, missed)
    item.wrong = min(item.units, missed + len({finding.line for finding in findings} - {None}))
    item.decided_at = timezone.now()
    item.save(update_fields=["units", "wrong", "decided_at"])
    Fault.objects.bulk_create(
        Fault(item=item, kind=one.kind, line=one.line, points=one.points, remark=one.remark)
        for one in findings
    )
    if item.sampled:
        check.units += item.units
        check.wrong += item.wrong
    if not check.items.filter(decided_at=None).exists():
        _decide(check, chunk)
    check.save()
    return check


def _decide(check: Check, chunk: Chunk) -> None:
    check.decided_at = timezone.now()
    if rule.passes(check.units, check.wrong, check.pass_percent):
        check.state = CheckState.PASSED
        faulty = check.items.filter(wrong__gt=0).values_list("annotation__task", flat=True)
        chunks.accept(chunk, faulty_task_ids=list(faulty))
        projects.withdraw_notice(chunk.project, "chunk_failed", chunk=chunk.pk)
        return
    check.state = CheckState.FAILED
    chunks.reopen(chunk)
    if check.round >= FAILURES_BEFORE_NOTICE and chunk.annotator:
        projects.notify(
            chunk.project,
            "chunk_failed",
            check.pk,
            chunk=chunk.pk,
            name=chunk.annotator.username,
            times=check.round,
        )
