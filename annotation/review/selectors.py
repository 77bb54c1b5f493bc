from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.accounts.models import User
from annotation.images.models import Image, Privacy
from annotation.labeling.models import AcceptedLabel, Annotation, Chunk, Kind, Task, TaskState
from annotation.projects.models import Project
from annotation.review.estimate import Evidence
from annotation.review.findings import Finding
from annotation.review.models import Check, CheckItem, CheckState, Fault, Queue


def due(project: Project, queue: str) -> QuerySet[CheckItem]:
    """Outside the sample, a label is of interest only while it is accepted or awaits review."""
    items = project.check_items.filter(due=True, queue=queue)
    if queue == Queue.SAMPLE:
        return items.exclude(annotation__image__privacy=Privacy.WAITING)
    label, image = OuterRef("annotation"), OuterRef("annotation__image")
    submitted = Task.objects.filter(image=image, latest=label, state=TaskState.SUBMITTED)
    return items.filter(Exists(_accepted_as(label, image)) | Exists(submitted))


def reviewable(project: Project, reviewer: User, queue: str) -> QuerySet[CheckItem]:
    """Nobody reviews their own work."""
    return due(project, queue).exclude(annotation__author=reviewer).exclude(closed_to=reviewer)


def accepted_as(annotation: Annotation) -> QuerySet[AcceptedLabel]:
    """The image's accepted label, if that is this annotation or a revision of it."""
    return _accepted_as(annotation.pk, annotation.image_id)


def _accepted_as(annotation: int | OuterRef, image: int | OuterRef) -> QuerySet[AcceptedLabel]:
    return AcceptedLabel.objects.filter(
        Q(annotation=annotation) | Q(annotation__revises=annotation), image=image
    )


def standing_faults() -> QuerySet[Fault]:
    return Fault.objects.filter(overturned=False).order_by("pk")


def faults_in(annotation: Annotation) -> QuerySet[Fault]:
    return standing_faults().filter(item__annotation=annotation)


def as_findings(faults: QuerySet[Fault]) -> list[Finding]:
    return [Finding(*row) for row in faults.values_list("kind", "line", "points", "remark", "correction")]


def findings_in(annotation: Annotation) -> list[Finding]:
    return as_findings(faults_in(annotation))


def faults_of(project: Project, author: User) -> QuerySet[Fault]:
    """Those that a person may know of: an open check would tell them how the sample is going."""
    own = Fault.objects.filter(item__project=project, item__annotation__author=author)
    return own.exclude(item__spot_check__state=CheckState.OPEN)


def begun(chunks: Iterable[Chunk]) -> set[int]:
    """The ids of those chunks in which a reviewer has given a verdict."""
    decided = CheckItem.objects.filter(spot_check__chunk__in=chunks).exclude(decided_at=None)
    return set(decided.values_list("spot_check__chunk", flat=True))


def faulted(images: Iterable[Image]) -> set[int]:
    """The ids of the images' annotations in which a reviewer has found a fault."""
    wrong = CheckItem.objects.filter(annotation__image__in=images, wrong__gt=0)
    return set(wrong.values_list("annotation", flat=True))


def finished_checks(project: Project) -> QuerySet[Check]:
    return Check.objects.filter(chunk__project=project, void=False).exclude(state=CheckState.OPEN)


def evidence(project: Project) -> dict[str, list[Evidence]]:
    """By kind, for `estimate.error_rate`."""
    found: dict[str, list[Evidence]] = {kind: [] for kind in Kind.values}
    for check in finished_checks(project).select_related("chunk"):
        found[check.chunk.kind].append(Evidence(check.tally, check.accepted_units, check.unseen_units))
    return found
