"""An annotator disputes a fault, and an admin decides."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.images import services as images
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling.events import TasksDecided
from annotation.labeling.services import outcomes
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review import findings, selectors
from annotation.review.models import Check, CheckItem, CheckState, Destination, Dispute, DisputeState, Fault
from annotation.review.services import checks, corrections


@transaction.atomic
def open_dispute(*, fault: Fault, by: User, reason: str) -> None:
    """Dispute a fault and notify the admins. Each fault can be disputed once."""
    project = fault.item.project
    accounts.lock(by)
    visibility.refuse_erased(Image.even_erased.get(pk=fault.item.annotation.image_id))
    dispute, new = Dispute.objects.get_or_create(fault=fault, defaults={"project": project, "reason": reason})
    if new:
        projects.withdraw_notice(project, "disputes")
        projects.notify(project, "disputes")
    elif (dispute.reason, dispute.state) != (reason, DisputeState.OPEN):
        raise Conflict("disputed", _("This fault has been disputed already."))


def update_notice(project: Project) -> None:
    """Withdraw the notice about disputes if none is open."""
    if not project.disputes.filter(state=DisputeState.OPEN).exists():
        projects.withdraw_notice(project, "disputes")


def decide(*, dispute: Dispute, by: User, overturn: bool, answer: str) -> None:
    """Uphold or overturn a disputed fault. The caller has locked all work in the project."""
    item = dispute.fault.item
    author = item.annotation.author
    if author == by:
        raise Conflict("own_dispute", _("Another admin must decide a dispute about your own work."))
    chunk = corrections.lock(item)
    state = DisputeState.OVERTURNED if overturn else DisputeState.UPHELD
    if not Dispute.objects.filter(pk=dispute.pk, state=DisputeState.OPEN).update(state=state, answer=answer):
        raise Conflict("decided", _("This dispute has been decided already."))
    details = {"user": author and author.username, "answer": answer}
    projects.audit(
        dispute.project, by, f"fault_{state}", **details, **images.audit_details(item.annotation.image)
    )
    update_notice(dispute.project)
    if not overturn:
        return
    Fault.objects.filter(pk=dispute.fault_id).update(overturned=True)
    _recount(item)
    if chunk and item.spot_check_id:
        checks.judge(Check.objects.get(pk=item.spot_check_id), chunk, by)


def _recount(item: CheckItem) -> None:
    """Treat the label as if the overturned fault had never been marked."""
    annotation = item.annotation
    left = selectors.as_findings(selectors.standing_faults().filter(item=item))
    item.units, item.wrong = findings.count(len(annotation.labels), left)
    item.save(update_fields=["units", "wrong"])
    corrections.apply_to_accepted(annotation)
    if task := annotation.task:
        events.record(TasksDecided(item.project, frozenset([task.pk])))
        if task.latest and task.latest != annotation:
            corrections.apply_to_accepted(task.latest)
    sent_back = selectors.last_send_back(annotation, Destination.REWORK)
    if sent_back or findings.needs_rework(selectors.findings_in(annotation)):
        return
    passed = Check.objects.filter(chunk=annotation.chunk_id, state=CheckState.PASSED).exists()
    outcomes.accept_after_all(annotation, corrections.revision_of(annotation), checked=passed)
