"""What is done because time has passed."""

from annotation import events
from annotation.accounts import services as accounts
from annotation.costs.services import budget
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling.models import Chunk
from annotation.labeling.selectors import paused_members
from annotation.labeling.services import chunks, leases
from annotation.privacy import anonymity
from annotation.projects.models import Project
from annotation.review.models import Comparison
from annotation.review.services import checks, prefill_errors


def sweep() -> None:
    with events.atomic():
        chunks.close_idle()
        checks.start_for_stranded(Chunk.objects.filter(project__archived_at=None))
    for member in paused_members().select_related("project", "user"):
        with events.atomic():
            accounts.lock(member.user)
            leases.free_rework(member.project, member.user)
    prefill_errors.recount(Comparison.objects.all())
    for project in Project.objects.filter(archived_at=None).exclude(budget=None):
        budget.check_spending(project)
    for project in Project.objects.filter(
        pk__in=Image.objects.filter(visibility.waiting()).values("project")
    ):
        anonymity.ensure_blurring(project)
