"""Handing labels to reviewers under leases, and taking their verdicts."""

from collections.abc import Sequence
from dataclasses import asdict

import orjson
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.images import services as images
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling.models import Annotation, Kind
from annotation.labeling.services import leases
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review import findings, selectors
from annotation.review.findings import Finding
from annotation.review.models import CheckItem, Fault, FaultKind, Queue
from annotation.review.services import checks, corrections
from mlcore.messages import InputError


@transaction.atomic
def claim(*, project: Project, reviewer: User, queue: str = Queue.SAMPLE) -> CheckItem | None:
    """Lease the next free label in the queue to the reviewer, or return the one that they hold."""
    accounts.lock(reviewer)
    waiting = selectors.reviewable(project, reviewer, queue).order_by("-score", "pk")
    free = waiting.filter(Q(reviewer=None) | Q(expires_at__lt=timezone.now()))
    item = waiting.filter(reviewer=reviewer).select_for_update(no_key=True, of=("self",)).first()
    if item is None and (item := free.select_for_update(skip_locked=True, no_key=True, of=("self",)).first()):
        item.reviewer = reviewer
        item.holds.get_or_create(reviewer=reviewer)
        leases.record_exposure(item.annotation.image_id, reviewer)
    if item:
        item.expires_at = leases.expiry(project)
        item.save(update_fields=["reviewer", "expires_at"])
    return item


def renew(*, item: CheckItem, reviewer: User) -> None:
    """Extend the reviewer's lease on the item."""
    held = CheckItem.objects.filter(pk=item.pk, reviewer=reviewer, decided_at=None)
    held.update(expires_at=leases.expiry(item.project))


@transaction.atomic
def release(*, project: Project, reviewer: User) -> None:
    """Give back every label that the reviewer holds in the project."""
    accounts.lock(reviewer)
    project.check_items.filter(due=True, reviewer=reviewer).update(reviewer=None, expires_at=None)


def give(*, item: CheckItem, reviewer: User, found: Sequence[Finding]) -> bool:
    """Record what is wrong in one image, in `item` and its check too. False if this is a repeat.

    A verdict still counts after another has failed the chunk, so that its remarks reach the rework.
    """
    accounts.lock(reviewer)
    chunk, annotation = corrections.lock(item), item.annotation
    visibility.refuse_erased(Image.even_erased.get(pk=annotation.image_id))
    item.refresh_from_db(from_queryset=CheckItem.objects.select_for_update(no_key=True))
    check = item.spot_check
    if check and check.void:
        raise Conflict(
            "lease_lost", _("An import has replaced labels of this chunk, so its spot-check was cancelled.")
        )
    # Somebody who has given it back may still decide it, for as long as nobody else has taken it.
    given_back = item.reviewer_id is None and item.holds.filter(reviewer=reviewer).exists()
    if item.reviewer_id != reviewer.pk and not given_back:
        raise Conflict(
            "lease_lost", _("This image is no longer assigned to you: another reviewer may have taken it.")
        )
    if item.decided_at:
        if selectors.as_findings(item.faults.order_by("pk")) != list(map(_as_stored, found)):
            raise Conflict(
                "verdict_given",
                _("You have already given another verdict on this label, and that one stands."),
            )
        return False

    if check is None and selectors.is_replaced(annotation):
        raise Conflict("lease_lost", _("Somebody has edited this label since you opened it."))
    _validate_findings(annotation, found)
    item.units, item.wrong = findings.count(len(annotation.labels), found)
    item.reviewer, item.decided_at, item.due = reviewer, timezone.now(), False
    item.save(update_fields=["units", "wrong", "reviewer", "decided_at", "due"])
    Fault.objects.bulk_create(Fault(item=item, **asdict(finding)) for finding in found)
    if found:
        corrections.apply_to_accepted(annotation)
    if check and chunk:
        checks.judge(check, chunk, reviewer)
    elif found:
        projects.audit(
            item.project,
            reviewer,
            "label_faulted",
            **images.audit_details(annotation.image),
            count=len(found),
        )
    return True


def _as_stored(finding: Finding) -> Finding:
    """Return the finding as the database returns it, with lists for tuples."""
    return Finding(**orjson.loads(orjson.dumps(finding)))


def _validate_findings(annotation: Annotation, found: Sequence[Finding]) -> None:
    """Raise an InputError for a fault with a bad line index, or a correction that can't apply."""
    lines = annotation.labels
    for finding in found:
        if finding.kind in (FaultKind.FIELD, FaultKind.SIGN) and annotation.kind != Kind.FULL:
            raise InputError(_("Only a full label has fields and signs."))
        if finding.is_of_photo:
            _validate_photo_finding(annotation, finding)
            continue
        missed = finding.kind == FaultKind.MISSED
        if missed != (finding.line is None) or (finding.line or 0) >= max(len(lines), 1):
            raise InputError(
                _("Each fault needs the index of its line, except a missed line, which has none.")
            )
        if finding.correction is None:
            continue
        if missed and annotation.kind == Kind.CONFIRM:
            raise InputError(_("A confirm task has no missed lines to add."))
        if annotation.kind == Kind.FULL and not finding.correction.get(
            "points", finding.points or not missed
        ):
            raise InputError(_("A corrected line needs a box."))
        own = [] if missed else lines[finding.line : (finding.line or 0) + 1]
        alone = Annotation(image=annotation.image, kind=annotation.kind, labels=own)
        placed = Finding(finding.kind, None if missed else 0, finding.points, correction=finding.correction)
        if corrections.content_after(alone, [placed]).labels == own:
            raise InputError(_("A correction must change its line. Leave it out to send the line to rework."))


def _validate_photo_finding(annotation: Annotation, finding: Finding) -> None:
    if finding.correction is not None and (
        finding.correction.keys() != {"fields"}
        or corrections.content_after(annotation, [finding]) == annotation.content
    ):
        raise InputError(_("A correction of the photo must change its fields, and nothing else."))
