"""Labels that reach a reviewer outside the random sample: conflicts, and the model's suspicions."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial

from django.db.models import Q

from annotation import events
from annotation.labeling import selectors as labeling
from annotation.labeling.events import LinesOutdated
from annotation.labeling.models import Annotation, Kind, Purpose, Task
from annotation.projects.models import Project
from annotation.review import agreement
from annotation.review.findings import Finding
from annotation.review.models import CheckItem, Comparison, FaultKind, Queue
from mlcore.typo_detection import SuspectedTypo

URGENT = 1e9
"""A second opinion goes before other tasks, so that a conflict is found while its label is fresh."""

_chance = random.SystemRandom()


@dataclass(frozen=True, slots=True)
class Suspicion:
    annotation_id: int
    suspect: SuspectedTypo


def maybe_ask_second_opinion(project: Project, task: Task, first: Annotation) -> None:
    if 100 * _chance.random() < project.second_opinion_percent:
        Task.objects.create(
            project=project,
            image_id=task.image_id,
            kind=task.kind,
            purpose=Purpose.SECOND_OPINION,
            priority=URGENT,
            subject_id=first.author_id,
            suggestion_id=task.suggestion_id,
        )


def compare_opinions(task: Task, second: Annotation) -> None:
    """Record how the two blind answers agree, and refer any conflict with the current label to review."""
    regular = Q(kind=task.kind, task__purpose=Purpose.REGULAR)
    first = task.image.annotations.filter(regular, author=task.subject_id, round=1).last()
    if first is None or second.author is None:
        return
    found = agreement.compare(
        task.kind,
        first.content,
        second.content,
        covers=task.image.covers,
        field_set=task.project.field_set,
        is_recent=True,
    )
    Comparison.objects.create(
        project=task.project,
        purpose=Purpose.SECOND_OPINION,
        kind=task.kind,
        user=second.author,
        answer=second,
        reference=first,
        units=found.units,
        wrong=found.wrong,
    )
    _refer_conflict(task.project, second)


def reconsider_conflict(project: Project, rework: Annotation) -> None:
    """Refer a conflict again if it lapsed undecided when its label went back, and the rework still has it."""
    same = Q(annotation__image=rework.image_id, annotation__kind=rework.kind, queue=Queue.CONFLICT)
    if CheckItem.objects.filter(same).exclude(decided_at=None).exists():
        return
    opinion = rework.image.annotations.filter(kind=rework.kind, task__purpose=Purpose.SECOND_OPINION).last()
    if opinion and opinion.author_id != rework.author_id:
        _refer_conflict(project, opinion)


def forget_opinion(second: Annotation) -> None:
    """Drop the conflict that a second opinion raised, unless a reviewer has decided it."""
    raised = Q(annotation__image=second.image_id, annotation__kind=second.kind, closed_to=second.author_id)
    CheckItem.objects.filter(raised, queue=Queue.CONFLICT, due=True).update(due=False)


def follow_edits(project: Project, pairs: Sequence[tuple[Annotation, Annotation]]) -> None:
    """Move undecided referrals from labels to their edits. A line that was changed is suspicious no more."""
    successors = dict(pairs)
    items = CheckItem.objects.filter(annotation__in=successors, due=True).exclude(queue=Queue.SAMPLE)
    moved = list(items.select_related("annotation"))
    items.update(due=False)
    for item in moved:
        old, new = item.annotation, successors[item.annotation]
        if item.queue == Queue.CONFLICT:
            opinions = Annotation.objects.filter(
                image=old.image_id, kind=old.kind, task__purpose=Purpose.SECOND_OPINION
            )
            _refer_conflict(project, opinions.latest("pk"))
        elif item.line is None or old.labels[item.line] in new.labels:
            line = None if item.line is None else new.labels.index(old.labels[item.line])
            proposals = [one | {"line": line} for one in item.proposals]
            project.check_items.create(
                queue=item.queue, annotation=new, line=line, score=item.score, proposals=proposals
            )


def _refer_conflict(project: Project, second: Annotation) -> None:
    image, kind = second.image, Kind(second.kind)
    awaiting = labeling.unreviewed(project).filter(image=image, kind=kind).first()
    if (current := awaiting.latest if awaiting else labeling.accepted(image, kind)) is None:
        return
    compare = partial(
        agreement.compare,
        kind,
        covers=image.covers,
        imported=current.is_imported,
        field_set=project.field_set,
        is_recent=not current.is_imported,
    )
    if compare(current.content, second.content).differences:
        differences = compare(current.original.content, second.content).differences
        CheckItem.objects.create(
            project=project,
            queue=Queue.CONFLICT,
            annotation=current.original,
            proposals=[asdict(difference) for difference in differences],
            closed_to=second.author,
        )


@events.atomic()
def queue_suspicious(
    project: Project, annotation_ids: Sequence[int], suspicions: Sequence[Suspicion]
) -> None:
    """Replace what a model thought of these labels before. No line is put to reviewers twice."""
    earlier = CheckItem.objects.filter(annotation__in=annotation_ids)
    untouched = earlier.filter(queue=Queue.SUSPICIOUS, holds=None)
    dropped = dict(untouched.select_for_update(of=("self",)).values_list("pk", "annotation"))
    untouched.filter(pk__in=dropped).delete()
    changed = Annotation.objects.filter(
        pk__in={*dropped.values(), *(one.annotation_id for one in suspicions)}
    )
    events.record(LinesOutdated(tuple(changed.values_list("image", flat=True))))
    settled = {*earlier.values_list("annotation", "line"), *earlier.values_list("annotation", "faults__line")}
    CheckItem.objects.bulk_create(
        CheckItem(
            project=project,
            queue=Queue.SUSPICIOUS,
            annotation_id=one.annotation_id,
            line=one.suspect.line,
            score=one.suspect.score,
            proposals=_proposals(one.suspect),
        )
        for one in suspicions
        if (one.annotation_id, one.suspect.line) not in settled
    )


def _proposals(suspect: SuspectedTypo) -> list[dict[str, object]]:
    finding = Finding(FaultKind.TEXT, suspect.line, correction={"text": suspect.reading})
    return [asdict(finding)] if suspect.reading else []
