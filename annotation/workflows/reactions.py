"""What follows from each event. Only here do checks start and items get paid."""

from functools import partial

from django.db import transaction

from annotation import events
from annotation.costs.services import pieces
from annotation.datasets import archives
from annotation.datasets.models import Entry
from annotation.images import files
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.labeling.events import (
    ChunkClosed,
    FieldsAccepted,
    LabelsEdited,
    LinesOutdated,
    PrefillOutdated,
    TasksDecided,
)
from annotation.learning import duplicate_readings, field_suggestions
from annotation.learning.events import ModelActivated
from annotation.lines import index
from annotation.privacy.events import CopyReplaced, PixelsWithheld
from annotation.review.events import FullChunkPassed, FullGoldAdded
from annotation.review.services import checks, gold, referrals


@events.handles(ChunkClosed)
def start_check(event: ChunkClosed) -> None:
    checks.start(event.chunk)


@events.handles(TasksDecided)
def settle_pay(event: TasksDecided) -> None:
    pieces.settle(event.project, event.task_ids)


@events.handles(LabelsEdited)
def follow_edits(event: LabelsEdited) -> None:
    gold.rescore(event.project, [edit for _earlier, edit in event.pairs])
    referrals.follow_edits(event.project, event.pairs)
    index.forget_images([edit.image_id for _earlier, edit in event.pairs])


@events.handles(LinesOutdated)
def drop_from_index(event: LinesOutdated) -> None:
    index.forget_images(event.image_ids)


@events.handles(PrefillOutdated)
def queue_prefill(event: PrefillOutdated) -> None:
    jobs.ensure_queued(project=event.project, kind=JobKind.PREFILL)


@events.handles(FieldsAccepted)
def queue_field_learning(event: FieldsAccepted) -> None:
    field_suggestions.queue_learning(event.project)


@events.handles(FullChunkPassed)
def queue_screening(event: FullChunkPassed) -> None:
    jobs.ensure_queued(project=event.project, kind=JobKind.SCREEN)


@events.handles(ModelActivated)
def queue_predictions(event: ModelActivated) -> None:
    jobs.ensure_queued(project=event.project, kind=JobKind.PREFILL)
    if event.project.selects:
        jobs.ensure_queued(project=event.project, kind=JobKind.SCORE)


@events.handles(PixelsWithheld)
def withdraw_exports_and_copied_text(event: PixelsWithheld) -> None:
    transaction.on_commit(partial(archives.discard_outdated, event.project.pk), robust=True)
    if duplicate_readings.withdraw(event.image_ids):
        jobs.ensure_queued(project=event.project, kind=JobKind.PREFILL)


@events.handles(FullGoldAdded)
def prefill_gold(event: FullGoldAdded) -> None:
    """A gold task must not hold its answer, nor give itself away by opening empty."""
    field_suggestions.queue_learning(event.project, afresh=True)
    duplicate_readings.withdraw(event.image_ids)
    jobs.ensure_queued(project=event.project, kind=JobKind.PREFILL)


@events.handles(CopyReplaced)
def delete_unreleased_copy(event: CopyReplaced) -> None:
    if not Entry.objects.filter(image=event.image_id, served=event.path).exists():
        transaction.on_commit(partial(files.delete, [event.path]))
