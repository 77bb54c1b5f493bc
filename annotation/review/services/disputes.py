"""An annotator disputes a fault, and an admin decides."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.labeling.services import outcomes
from annotation.projects import services as projects
from annotation.rest.errors import Conflict
from annotation.review import findings, selectors
from annotation.review.models import Check, CheckItem, CheckState, Dispute, DisputeState, Fault
from annotation.review.services import checks, corrections


@transaction.atomic
def open_dispute(*, fault: Fault, reason: str) -> None:
    """A fault is disputed once."""
    project = fault.item.project
    _dispute, new = Dispute.objects.get_or_create(
        fault=fault, defaults={"project": project, "reason": reason}
    )
    if not new:
        raise Conflict("disputed", _("This fault has been disputed already."))
    projects.withdraw_notice(project, "disputes")
    projects.notify(project, "disputes")


def decide(*, dispute: Dispute, by: User, overturn: bool, answer: str) -> list[int]:
    item = dispute.fault.item
    author = item.annotation.author
    if author == by:
        raise Conflict("own_dispute", _("Another admin must decide a dispute about your own work."))
    accounts.lock(author or by)
    chunk = corrections.lock(item)
    state = DisputeState.OVERTURNED if overturn else DisputeState.UPHELD
    if not Dispute.objects.filter(pk=dispute.pk, state=DisputeState.OPEN).update(state=state, answer=answer):
        raise Conflict("decided", _("This dispute has been decided already."))
    details = {"user": author and author.username, "image": item.annotation.image.name, "answer": answer}
    projects.audit(dispute.project, by, f"fault_{state}", **details)
    if not dispute.project.disputes.filter(state=DisputeState.OPEN).exists():
        projects.withdraw_notice(dispute.project, "disputes")
    if not overturn:
        return []
    Fault.objects.filter(pk=dispute.fault_id).update(overturned=True)
    touched = _recount(item)
    if chunk and item.spot_check_id:
        touched += checks.judge(Check.objects.get(pk=item.spot_check_id), chunk, by)
    return touched


def _recount(item: CheckItem) -> list[int]:
    """Treat the label as if the overturned fault had never been marked."""
    annotation = item.annotation
    left = selectors.as_findings(selectors.standing_faults().filter(item=item))
    item.units, item.wrong = findings.count(len(annotation.labels), left)
    item.save(update_fields=["units", "wrong"])
    touched = corrections.enforce(annotation)
    if findings.needs_rework(selectors.findings_in(annotation)):
        return touched
    passed = Check.objects.filter(chunk=annotation.chunk_id, state=CheckState.PASSED).exists()
    return touched + outcomes.accept_after_all(
        annotation, corrections.revision_of(annotation), checked=passed
    )
