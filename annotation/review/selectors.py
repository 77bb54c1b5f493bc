from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotation.accounts.models import User
from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Change,
    Chunk,
    Kind,
    Task,
    TaskState,
)
from annotation.projects.models import Project
from annotation.review import findings
from annotation.review.estimate import Evidence
from annotation.review.findings import Finding
from annotation.review.models import (
    Check,
    CheckItem,
    CheckState,
    Comparison,
    Destination,
    Dispute,
    Fault,
    Queue,
    SendBack,
)


def due(project: Project, queue: str) -> QuerySet[CheckItem]:
    """Return the items that await a verdict in the queue.

    Outside the sample, an item counts only while its label is accepted or awaits review.
    """
    items = project.check_items.filter(visibility.visible("annotation__image"), due=True, queue=queue)
    if queue == Queue.SAMPLE:
        return items
    label, image = OuterRef("annotation"), OuterRef("annotation__image")
    submitted = Task.objects.filter(image=image, latest=label, state=TaskState.SUBMITTED)
    return items.filter(Exists(_accepted_as(label, image)) | Exists(submitted))


def reviewable(project: Project, reviewer: User, queue: str) -> QuerySet[CheckItem]:
    """Return the due items that this reviewer may take: none of their own work, edits or opinions."""
    edited = Q(annotation__editor=reviewer) & ~Q(annotation__change=Change.COPIED)
    return (
        due(project, queue).exclude(annotation__author=reviewer).exclude(edited).exclude(closed_to=reviewer)
    )


def accepted_as(annotation: Annotation) -> QuerySet[AcceptedLabel]:
    """The image's accepted label, if that is this annotation or a revision of it."""
    return _accepted_as(annotation.pk, annotation.image_id)


def _accepted_as(annotation: int | OuterRef, image: int | OuterRef) -> QuerySet[AcceptedLabel]:
    return AcceptedLabel.objects.filter(
        Q(annotation=annotation) | Q(annotation__revises=annotation), image=image
    )


def earlier_rounds(annotation: Annotation) -> QuerySet[Annotation]:
    """The labels that were sent back before this one was made, oldest first."""
    if annotation.round == 1 or annotation.change not in ("", Change.AMENDED):
        return Annotation.objects.none()
    same = Annotation.objects.filter(image=annotation.image_id, kind=annotation.kind, revises=None)
    # An imported label that was accepted has no task until it is sent back.
    sent_back = Q(task=annotation.task_id) | Q(task=None, check_items__wrong__gt=0)
    sent_back |= Q(send_backs__to=Destination.REWORK)
    before = same.filter(sent_back, pk__lt=annotation.pk, round__lt=annotation.round)
    # An edit that waited for a review is not what its faults refer to.
    waited = ~Q(change__in=("", Change.AMENDED)) & Q(check_items=None, send_backs=None)
    return before.exclude(pk__in=same.filter(waited)).distinct().order_by("pk")


def last_send_back(annotation: Annotation, to: Destination) -> SendBack | None:
    """Return who last sent this label to rework, or any version of it to review, and why."""
    sent = SendBack.objects.filter(to=to).select_related("by")
    if to == Destination.REWORK:
        return sent.filter(annotation=annotation).last()
    return sent.filter(annotation__image=annotation.image_id, annotation__kind=annotation.kind).last()


def is_replaced(annotation: Annotation) -> bool:
    """Whether an edit has taken the label's place, so that a verdict on it would change nothing."""
    edits = Annotation.objects.filter(image=annotation.image_id).filter(
        Q(replaces=annotation) | Q(replaces__revises=annotation)
    )
    return edits.exists() and not (
        accepted_as(annotation).exists()
        or Task.objects.filter(latest=annotation, state__in=UNFINISHED).exists()
    )


def standing_faults() -> QuerySet[Fault]:
    """Return the faults that have not been overturned."""
    return Fault.objects.filter(overturned=False).order_by("pk")


def faults_in(annotation: Annotation) -> QuerySet[Fault]:
    return standing_faults().filter(item__annotation=annotation)


def as_findings(faults: QuerySet[Fault]) -> list[Finding]:
    return [Finding(*row) for row in faults.values_list("kind", "line", "points", "remark", "correction")]


def findings_in(annotation: Annotation) -> list[Finding]:
    return as_findings(faults_in(annotation))


def overturned_corrections() -> QuerySet[Fault]:
    return Fault.objects.filter(overturned=True).exclude(correction=None).order_by("pk")


def corrections_for(annotation: Annotation) -> list[Finding]:
    """Return the changes due in a label: reversals of overturned corrections, and then its own faults."""
    reversals = (
        findings.reversal(annotation.kind, earlier.content, fault, annotation.content)
        for earlier in earlier_rounds(annotation)
        for fault in as_findings(overturned_corrections().filter(item__annotation=earlier))
    )
    return [*filter(None, reversals), *findings_in(annotation)]


def labels_with_won_disputes(task_ids: Iterable[int]) -> list[Annotation]:
    """Labels that somebody else has redone, and that would have been accepted but for an overturned fault."""
    overturned = Fault.objects.filter(overturned=True)
    own_check = {"chunk": OuterRef("chunk"), "round": OuterRef("chunk_round")}
    in_check = {f"item__spot_check__{name}": value for name, value in own_check.items()}
    not_passed = Check.objects.filter(**own_check, state__in=(CheckState.OPEN, CheckState.FAILED))
    labels = Annotation.objects.filter(
        Exists(overturned.filter(item__annotation=OuterRef("pk"))) | Exists(overturned.filter(**in_check)),
        ~Exists(not_passed),
        task__in=task_ids,
        author__isnull=False,
    ).exclude(task__latest__author=F("author"))
    return [label for label in labels.order_by("pk") if not findings.needs_rework(findings_in(label))]


def faults_of(project: Project, author: User) -> QuerySet[Fault]:
    """Return the faults in a person's work, except in open checks, which would reveal their progress.

    A check that a dispute has opened again keeps showing the faults that were found until then.
    """
    own = Fault.objects.filter(item__project=project, item__annotation__author=author)
    disputed_since = Dispute.objects.filter(
        fault__item__spot_check=OuterRef("item__spot_check"), created_at__gte=OuterRef("item__decided_at")
    )
    return own.filter(~Q(item__spot_check__state=CheckState.OPEN) | Exists(disputed_since))


def chunks_with_verdicts(chunks: Iterable[Chunk]) -> set[int]:
    """The ids of those chunks in which a reviewer has given a verdict."""
    decided = CheckItem.objects.filter(spot_check__chunk__in=chunks).exclude(decided_at=None)
    return set(decided.values_list("spot_check__chunk", flat=True))


def faulted_annotations(images: Iterable[Image]) -> set[int]:
    """The ids of the images' annotations in which a reviewer has found a fault, or that were sent back."""
    wrong = CheckItem.objects.filter(annotation__image__in=images, wrong__gt=0)
    sent = SendBack.objects.filter(annotation__image__in=images, to=Destination.REWORK)
    return {pk for rows in (wrong, sent) for pk in rows.values_list("annotation", flat=True)}


def finished_checks(project: Project) -> QuerySet[Check]:
    return Check.objects.filter(chunk__project=project, void=False).exclude(state=CheckState.OPEN)


def prefilled_gold_answers(project: Project) -> QuerySet[Comparison]:
    """Return the comparisons whose counts of pre-fill errors hold.

    Those are counted against a label that is still accepted, or whose photo has been erased since.
    """
    accepted = AcceptedLabel.objects.filter(annotation=OuterRef("prefill_reference"))
    return project.comparisons.filter(Exists(accepted) | Q(prefill_reference__image__erased=True))


def evidence(project: Project) -> dict[str, list[Evidence]]:
    """Return the finished checks by kind of task, for `estimate.error_rate`."""
    found: dict[str, list[Evidence]] = {kind: [] for kind in Kind.values}
    for check in finished_checks(project).select_related("chunk"):
        found[check.chunk.kind].append(Evidence(check.tally, check.accepted_units, check.unseen_units))
    return found
