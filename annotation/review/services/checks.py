"""A chunk's check, from drawing its sample to the decision."""

import random
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation import events
from annotation.accounts.models import User
from annotation.labeling.events import TasksDecided
from annotation.labeling.models import Annotation, Chunk, ChunkState, Kind
from annotation.labeling.queues import has_work
from annotation.labeling.services import chunks, outcomes
from annotation.projects import services as projects
from annotation.projects.models import ReviewPlan
from annotation.projects.selectors import role_of
from annotation.review import findings, rule, selectors
from annotation.review.accuracy import Tally
from annotation.review.events import FullChunkPassed
from annotation.review.models import Check, CheckItem, CheckState, Destination, Dispute, Fault, SendBack
from annotation.review.services import corrections

FAILURES_BEFORE_NOTICE = 2

_chance = random.SystemRandom()


def start(chunk: Chunk) -> None:
    """Draw a closed chunk's sample or, where only some chunks are checked, let it wait.

    The draw comes after closing, so that nobody can know the sample while labelling.
    """
    project = chunk.project
    may_wait = project.review_plan == ReviewPlan.CHUNKS and not _has_rework(chunk)
    if may_wait and 100 * _chance.random() >= project.sample_percent:
        chunk.state = ChunkState.WAITING
        chunk.save(update_fields=["state"])
        start_for_stranded(_same_annotator(chunk))
    else:
        draw_sample(chunk)


def draw_sample(chunk: Chunk) -> None:
    """Create the chunk's check, with a random sample and every reworked image that had a fault."""
    project = chunk.project
    whole = project.review_plan == ReviewPlan.CHUNKS
    percent = 100 if whole else rule.sample_percent(project.sample_percent, chunk.round)
    lines = _lines_in(chunk)
    check = chunk.checks.create(
        round=chunk.round,
        sample_percent=percent,
        pass_percent=project.pass_percent,
        chunk_units=sum(map(rule.units, lines.values())),
    )
    sample = set(rule.draw_sample(lines, percent, project.sample_floor, _chance))
    # A fault that the new sample passes over would otherwise be accepted, mended or not.
    earlier = Annotation.objects.filter(image=OuterRef("image"), kind=OuterRef("kind"))
    wrong = earlier.filter(Q(check_items__wrong__gt=0) | Q(send_backs__to=Destination.REWORK))
    faulted = chunk.tasks.filter(Exists(wrong), round__gt=1)
    to_see = list(sample | set(faulted.values_list("latest", flat=True)))
    _chance.shuffle(to_see)
    CheckItem.objects.bulk_create(
        CheckItem(
            project=project,
            spot_check=check,
            annotation_id=pk,
            sampled=pk in sample,
            units=rule.units(lines[pk]),
        )
        for pk in to_see
    )
    if chunk.state != ChunkState.IN_REVIEW:
        chunk.state = ChunkState.IN_REVIEW
        chunk.save(update_fields=["state"])


@transaction.atomic(savepoint=False)
def start_for_stranded(among: QuerySet[Chunk]) -> None:
    """Start a check for waiting chunks whose annotator will close no other chunk to be checked."""
    by_annotator = among.filter(state=ChunkState.WAITING).values_list("project", "annotator", "kind")
    for project_id, annotator_id, kind, last_work_at in by_annotator.annotate(Max("last_work_at")):
        idle = last_work_at < timezone.now() - chunks.IDLE_AFTER
        own = Chunk.objects.filter(project=project_id, annotator=annotator_id, kind=kind)
        if not (waiting := _lock_waiting(own)):
            continue
        project, annotator = waiting[0].project, waiting[0].annotator
        if project.review_plan != ReviewPlan.CHUNKS:
            for chunk in waiting:
                draw_sample(chunk)
        elif not own.filter(state=ChunkState.IN_REVIEW, round=1).exists():
            at_work = annotator and role_of(annotator, project.pk) and has_work(project, annotator, kind)
            if idle or not at_work:
                draw_sample(_chance.choice(waiting))


def void(broken_up: Iterable[Chunk]) -> None:
    """Cancel the chunks' checks.

    The rows stay, so that a reviewer who has one of the images open is told why, and paid.
    """
    Check.objects.filter(chunk__in=broken_up).update(void=True)
    CheckItem.objects.filter(spot_check__chunk__in=broken_up).update(due=False)


def drop_images(image_ids: Sequence[int], losing: Iterable[Chunk], by: User) -> None:
    """Take erased photos out of review. `losing` are the locked chunks whose check they were part of."""
    items = CheckItem.objects.filter(annotation__image__in=image_ids)
    items.filter(decided_at=None).delete()
    items.update(proposals=[])
    SendBack.objects.filter(annotation__image__in=image_ids).delete()
    Dispute.objects.filter(fault__item__in=items).delete()
    Fault.objects.filter(item__in=items).delete()
    for chunk in losing:
        check = chunk.checks.get(state=CheckState.OPEN, void=False)
        if not chunk.size:
            void([chunk])
        elif check.items.filter(sampled=True).exists():
            judge(check, chunk, by)
        else:
            check.delete()
            draw_sample(chunk)


def judge(check: Check, chunk: Chunk, by: User) -> None:
    """Count the verdicts so far, and decide the chunk if they settle it. The caller holds its lock."""
    items = list(check.items.values_list("sampled", "decided_at", "units", "wrong"))
    tally = Tally.of([(units, wrong) for sampled, decided, units, wrong in items if sampled and decided])
    check.units, check.wrong = tally.units, tally.wrong
    check.scatter, check.unit_squares = tally.scatter, tally.unit_squares
    unchecked = sum(units for sampled, decided, units, _wrong in items if sampled and not decided)
    lost = rule.cannot_pass(check.units, check.wrong, unchecked, check.pass_percent)
    if check.state == CheckState.FAILED and not lost:
        _reinstate(check, chunk)
    if check.state == CheckState.OPEN and lost:
        _fail(check, chunk, by)
    elif check.state == CheckState.OPEN and all(decided for _sampled, decided, _units, _wrong in items):
        _pass(check, chunk, by)
    check.save()
    if check.state in (CheckState.PASSED, CheckState.OVERTURNED):
        redone = chunk.annotations.filter(chunk_round=check.round, task__round__gt=F("round"))
        events.record(TasksDecided(chunk.project, frozenset(redone.values_list("task", flat=True))))


def _pass(check: Check, chunk: Chunk, by: User) -> None:
    _decide(check, CheckState.PASSED, by)
    # A chunk with rework is known to get a check, so it vouches for nothing else.
    vouched_for = _lock_waiting(_same_annotator(chunk)) if not _has_rework(chunk) else []
    for each in (chunk, *vouched_for):
        _accept(each, checked=each is chunk)
    seen = set(check.items.values_list("annotation", flat=True))
    units = {pk: rule.units(lines) for each in (chunk, *vouched_for) for pk, lines in _lines_in(each).items()}
    check.accepted_units = sum(units.values())
    check.unseen_units = sum(count for pk, count in units.items() if pk not in seen)
    for code in ("chunk_failed", "chunk_failed_once"):
        projects.withdraw_notice(chunk.project, code, chunk=chunk.pk)
    if chunk.kind == Kind.FULL:
        events.record(FullChunkPassed(chunk.project))


def _accept(chunk: Chunk, *, checked: bool) -> None:
    has_fault = Exists(selectors.standing_faults().filter(item__annotation=OuterRef("pk")))
    inherits = Exists(selectors.overturned_corrections().filter(item__annotation__task=OuterRef("task")))
    faulted = Annotation.objects.filter(has_fault | inherits, pk__in=chunk.tasks.values("latest"))
    faulty = {one.pk for one in faulted if findings.needs_rework(selectors.findings_in(one))}
    corrected = {one.pk: corrections.revision_of(one) for one in faulted if one.pk not in faulty}
    outcomes.accept(chunk, faulty=faulty, corrected=corrected, checked=checked)


def _fail(check: Check, chunk: Chunk, by: User) -> None:
    _decide(check, CheckState.FAILED, by)
    check.items.update(due=False)
    outcomes.reopen(chunk)
    for waiting in _lock_waiting(_same_annotator(chunk)):
        draw_sample(waiting)
    if (check.round >= FAILURES_BEFORE_NOTICE or chunk.project.autopilot) and chunk.annotator:
        name = chunk.annotator.username
        projects.notify(
            chunk.project, _notice_of(check), check.pk, chunk=chunk.pk, name=name, times=check.round
        )


def _notice_of(failed: Check) -> str:
    return "chunk_failed" if failed.round > 1 else "chunk_failed_once"


def _reinstate(check: Check, chunk: Chunk) -> None:
    """Reopen a failed check after a fault was overturned, unless the rework is done already."""
    projects.withdraw_notice(chunk.project, _notice_of(check), chunk=chunk.pk, times=check.round)
    if not outcomes.reinstate(chunk, check.round):
        check.state = CheckState.OVERTURNED
        return
    check.state, check.decided_at = CheckState.OPEN, None
    check.items.filter(decided_at=None).update(due=True)


def _decide(check: Check, state: CheckState, by: User) -> None:
    check.state, check.decided_at = state, timezone.now()
    details = {"chunk": check.chunk_id, "round": check.round, "units": check.units, "wrong": check.wrong}
    projects.audit(check.chunk.project, by, f"check_{state}", **details)


def _has_rework(chunk: Chunk) -> bool:
    return chunk.tasks.filter(round__gt=1).exists()


def _lines_in(chunk: Chunk) -> dict[int, int]:
    return {pk: len(labels) for pk, labels in chunk.tasks.values_list("latest", "latest__labels")}


def _same_annotator(chunk: Chunk) -> QuerySet[Chunk]:
    return Chunk.objects.filter(project=chunk.project_id, annotator=chunk.annotator_id, kind=chunk.kind)


def _lock_waiting(among: QuerySet[Chunk]) -> list[Chunk]:
    """Lock and return the waiting chunks, skipping those that another transaction has locked."""
    return list(among.filter(state=ChunkState.WAITING).select_for_update(skip_locked=True, no_key=True))
