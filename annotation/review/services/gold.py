"""Gold tasks: accepted images that people label again, unawares, and are scored on."""

import random
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation import events
from annotation.accounts.models import User
from annotation.images import visibility
from annotation.labeling import queues, visible
from annotation.labeling import selectors as labeling
from annotation.labeling.models import (
    AcceptedLabel,
    Annotation,
    Ending,
    Kind,
    Lease,
    Purpose,
    Task,
    TaskState,
)
from annotation.labeling.services import tasks
from annotation.projects import services as projects
from annotation.projects.models import Pause, Project
from annotation.review import accuracy, agreement
from annotation.review.events import FullGoldAdded
from annotation.review.models import AnnotatorState, CheckItem, Comparison
from annotation.review.services import prefill_errors
from annotation.review.services.pauses import pause
from mlcore.batching import batches

RECENT = 30
"""How many of a person's last gold answers of a kind they are judged by."""

_chance = random.SystemRandom()


def _may_be_gold(project: Project, kind: str) -> QuerySet[AcceptedLabel]:
    """Everybody has seen the guidelines' examples, so those and their near-duplicates test nobody."""
    shown = list(project.examples.values_list("image__group", flat=True))
    return project.accepted_labels.filter(kind=kind, gold=False).exclude(image__group__in=shown)


def choose(project: Project, kind: str, count: int) -> list[int]:
    """Sample images to make gold, first those whose label a reviewer has seen."""
    seen = CheckItem.objects.filter(
        annotation__image=OuterRef("image"), annotation__kind=kind, decided_at__isnull=False, line=None
    )
    pool = _may_be_gold(project, kind).annotate(seen=Exists(seen))
    return list(pool.order_by("-seen", "?").values_list("image", flat=True)[:count])


@events.atomic()
def mark(*, project: Project, by: User | None, kind: str, image_ids: Sequence[int], gold: bool) -> int:
    """Make the images' accepted labels of this kind gold, or retire them. Returns how many changed."""
    projects.lock(project)
    others = _may_be_gold(project, kind) if gold else _pool(project.pk, kind)
    if count := sum(others.filter(image__in=batch).update(gold=gold) for batch in batches(image_ids)):
        projects.audit(project, by, "gold_added" if gold else "gold_retired", kind=kind, count=count)
    withdraw_stale_tasks(project, kind)
    if count and gold and kind == Kind.FULL:
        events.record(FullGoldAdded(project, tuple(image_ids)))
    return count


def withdraw_stale_tasks(project: Project, kind: str) -> None:
    """Cancel the waiting gold tasks whose label is gold no longer."""
    undone = project.tasks.filter(purpose=Purpose.GOLD, kind=kind, state=TaskState.OPEN)
    tasks.offer_to_anyone(undone.exclude(image__in=_pool(project.pk, kind).values("image")))


def is_under_test(state: AnnotatorState, kind: str) -> bool:
    """Assign a newcomer's qualification test, and judge it once it is done. True until then."""
    member = state.member
    project, user = member.project, member.user
    if _needs_no_test(state, kind) or not (state.project_has_gold and _pool(project.pk, kind).exists()):
        return False
    assigned = _assigned(state, kind)
    worked = Annotation.objects.filter(
        author=user, kind=kind, task__project=project, task__purpose=Purpose.REGULAR
    )
    if (missing := project.qualification_tasks - assigned.count()) > 0 and not worked.exists():
        if not queues.has_work(project, user, kind):
            return False
        _assign(project, user, kind, missing)
    states = list(assigned.values_list("state", flat=True))
    if {TaskState.OPEN, TaskState.LEASED} & set(states):
        return True
    tally, skipped = _tally(state, kind), states.count(TaskState.CANCELLED)
    state.qualified.append(kind)
    state.save(update_fields=["qualified"])
    if (
        2 * skipped > len(states)
        or 100 * (tally.units - tally.wrong) < project.gold_bar_percent * tally.units
    ):
        pause(member, Pause.QUALIFICATION)
    return False


def maybe_assign_task(state: AnnotatorState, kind: str) -> None:
    """Reserve a gold task for the person at the project's rate, after a regular one.

    Were it decided at the claim, giving tasks back would show which are gold.
    """
    project, user = state.member.project, state.member.user
    drawn = _chance.random() * (100 - project.gold_percent) < project.gold_percent
    if drawn and _needs_no_test(state, kind) and queues.has_work(project, user, kind):
        _assign(project, user, kind, 1)


def score(state: AnnotatorState, answer: Annotation) -> None:
    """Compare a gold answer, and pause somebody who is surely below the bar."""
    member = state.member
    if (reference := labeling.accepted(answer.image, Kind(answer.kind))) is None:
        return
    covers = [{"kind": cover["kind"], "points": cover["points"]} for cover in answer.image.covers]
    comparison = Comparison(
        project=member.project,
        purpose=Purpose.GOLD,
        kind=answer.kind,
        user=member.user,
        answer=answer,
        covers=covers,
    )
    _compare(comparison, reference)
    comparison.save()
    _low, high = accuracy.interval(_tally(state, answer.kind))
    if (
        100 * high < member.project.gold_bar_percent
        and _needs_no_test(state, answer.kind)
        and not member.paused
    ):
        pause(member, Pause.GOLD)


def rescore(project: Project, references: Sequence[Annotation]) -> None:
    """Score earlier answers again, against labels that have been changed. Nobody is paused or resumed.

    The answer of whoever changed a label keeps its score.
    """
    by_image = {(one.image_id, one.kind): one for one in references}
    images = [one.image_id for one in references]
    answers = project.comparisons.filter(purpose=Purpose.GOLD, answer__image__in=images)
    for comparison in answers.select_related("answer__image", "answer__suggestion"):
        reference = by_image.get((comparison.answer.image_id, comparison.kind))
        if reference and comparison.user_id != reference.changed_by_id:
            _compare(comparison, reference)
            comparison.save()


def _compare(comparison: Comparison, reference: Annotation) -> None:
    """Count the errors in a comparison's answer, under the blurs that its author saw."""
    answer, covers = comparison.answer, comparison.covers or comparison.answer.image.covers
    full = labeling.accepted(answer.image, Kind.FULL) if answer.kind == Kind.WEAK else None
    texts = [line["text"] for line in full.labels if not line["illegible"]] if full else []
    shown = reference.content._replace(labels=visible.labels(answer.kind, reference.labels, covers))
    found = agreement.compare(
        answer.kind,
        shown,
        answer.content,
        texts,
        covers=covers,
        imported=reference.is_imported,
        field_set=comparison.project.field_set,
    )
    comparison.reference, comparison.units, comparison.wrong = reference, found.units, found.wrong
    prefill_errors.count(comparison, reference)


def _needs_no_test(state: AnnotatorState, kind: str) -> bool:
    return kind in state.qualified or not state.member.project.qualification_tasks


def _pool(project_id: int, kind: str) -> QuerySet[AcceptedLabel]:
    return AcceptedLabel.objects.filter(project=project_id, gold=True, kind=kind)


def _assigned(state: AnnotatorState, kind: str) -> QuerySet[Task]:
    """Return the person's gold tasks that were answered or skipped, or still wait."""
    member = state.member
    skipped = Lease.objects.filter(task=OuterRef("pk"), ending=Ending.SKIPPED)
    return member.project.tasks.filter(
        ~Q(state=TaskState.CANCELLED) | Exists(skipped),
        image__in=_pool(member.project_id, kind).values("image"),
        kind=kind,
        purpose=Purpose.GOLD,
        subject=member.user,
    )


def _assign(project: Project, user: User, kind: str, count: int) -> None:
    """Reserve gold tasks for the person, on images that they have never been shown."""
    unseen = _pool(project.pk, kind).filter(
        visibility.visible("image"),
        ~labeling.shown_to(user, OuterRef("image")),
        ~Exists(Task.objects.filter(image=OuterRef("image"), reserved_for=user)),
    )
    Task.objects.bulk_create(
        Task(
            project=project,
            image_id=image_id,
            kind=kind,
            purpose=Purpose.GOLD,
            reserved_for=user,
            reserved_at=timezone.now(),
            subject=user,
            suggestion_id=suggestion_id if kind == Kind.CONFIRM else None,
        )
        for image_id, suggestion_id in unseen.order_by("?").values_list("image", "annotation__suggestion")[
            :count
        ]
    )


def _tally(state: AnnotatorState, kind: str) -> accuracy.Tally:
    member = state.member
    answers = member.project.comparisons.filter(
        purpose=Purpose.GOLD, user=member.user, kind=kind, pk__gt=state.forgiven
    )
    return accuracy.Tally.of(list(answers.order_by("-pk").values_list("units", "wrong")[:RECENT]))
