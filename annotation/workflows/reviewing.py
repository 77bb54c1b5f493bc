"""The steps of review: close a chunk, claim a label, give the verdict, decide a dispute."""

from collections.abc import Sequence

from annotation import events
from annotation.accounts.models import User
from annotation.costs.services import hours, pieces
from annotation.labeling.models import Chunk, ChunkState, Kind
from annotation.labeling.services import chunks
from annotation.privacy import covers
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review.findings import Finding
from annotation.review.models import CheckItem, Dispute, Queue
from annotation.review.services import checks, corrections, disputes, pauses, verdicts


@events.atomic()
def close_chunk(chunk: Chunk) -> None:
    """Close a chunk and send it to review. One that waits for another chunk's check gets its own."""
    if (chunk := chunks.locked(chunk.pk)).state == ChunkState.WAITING:
        checks.draw_sample(chunk)
    else:
        chunks.close_now(chunk)


def claim_review(*, project: Project, reviewer: User, queue: str = Queue.SAMPLE) -> CheckItem | None:
    pauses.refuse_paused(pauses.state_of(project, reviewer))
    return verdicts.claim(project=project, reviewer=reviewer, queue=queue)


@events.atomic()
def report_review(*, item: CheckItem, reviewer: User, seconds_ago: Sequence[float]) -> None:
    hours.record_review(item=item, reviewer=reviewer, seconds_ago=seconds_ago)
    verdicts.renew(item=item, reviewer=reviewer)


def give_verdict(
    *, item: CheckItem, reviewer: User, findings: Sequence[Finding], seconds_ago: Sequence[float] = ()
) -> None:
    """Store a verdict and its time. The time commits first, so it counts even if the verdict is too late."""
    hours.record_review(item=item, reviewer=reviewer, seconds_ago=seconds_ago)
    with events.atomic():
        if verdicts.give(item=item, reviewer=reviewer, found=findings):
            pieces.record_verdict(item)
    label = item.annotation
    if label.kind != Kind.CONFIRM and any(finding.correction for finding in findings):
        covers.follow_label(label.image, corrections.content_after(label, list(findings)).labels, reviewer)


@events.atomic()
def decide_dispute(*, dispute: Dispute, by: User, overturn: bool, answer: str = "") -> None:
    """Uphold or overturn a disputed fault. It locks all work, since it may change others' rework and pay."""
    projects.lock_all_work(dispute.project)
    dispute = Dispute.objects.get(pk=dispute.pk)
    disputes.decide(dispute=dispute, by=by, overturn=overturn, answer=answer)
