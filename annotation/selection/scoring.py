"""The score job: a model scores the images that may need a label, and the weak queue is reordered."""

import random
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotation.images import batch_jobs, files, visibility
from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.jobs.kinds import HANDLERS, JobKind
from annotation.jobs.models import Job, JobState
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors as labeling
from annotation.labeling.models import ImageScore, Kind, Task, TaskState
from annotation.learning import selectors, services
from annotation.projects.models import Project
from annotation.selection import ordering
from mlcore.networks.reader import Reader
from mlcore.selection.image_score import score_image

MIN_SECONDS = 60
"""After this time the job makes way for a waiting one, and queues itself behind that."""
ORDERINGS = 10
"""How often the queue is ordered in the course of a pool that takes several jobs."""


def run(attempt: Attempt) -> dict[str, Any]:
    project = attempt.project
    if not project.selects:
        return {"scored": 0, "left": 0}
    same_queue = [
        name for name, handler in HANDLERS.items() if handler.queue == HANDLERS[JobKind.SCORE].queue
    ]
    others = Job.objects.filter(state=JobState.QUEUED, kind__in=same_queue)
    report = score(attempt, lambda seconds: seconds > MIN_SECONDS and others.exists())
    if report["left"]:
        jobs.ensure_queued(project=project, kind=JobKind.SCORE)
    step = project.images.count() / ORDERINGS
    if not report["left"] or (report["left"] + report["scored"]) // step > report["left"] // step:
        report["ordered"] = ordering.order_queue(attempt)
    return report


def score(attempt: Attempt, stops: Callable[[float], bool]) -> dict[str, Any]:
    """Score the stale images with the active model, until `stops` is true of the seconds taken."""
    project, began = attempt.project, time.monotonic()
    version = selectors.active_version(project)
    number = selectors.number_of(version)
    report: dict[str, Any] = {"version": number, "scored": 0, "left": 0}
    if not (image_ids := _waiting(project, number)):
        return report
    if (reader := services.reader_or_notice(project, version)) is None:
        return report | {"no_model": True}
    report["left"] = batch_jobs.process(
        attempt,
        image_ids,
        load=lambda batch: ((image, image) for image in Image.objects.filter(pk__in=batch)),
        analyse=partial(_image_score, reader, number),
        store=partial(_store, report),
        stop=lambda: selectors.active_version(project) != version or stops(time.monotonic() - began),
    )
    return report


def stale(project: Project, version: int) -> QuerySet[Image]:
    """Return the images with no full label or full task that lack a score from this version."""
    images = labeling.images_needing_label(project, Kind.FULL).filter(visibility.visible())
    return images.exclude(score__model_version=version)


def _waiting(project: Project, version: int) -> list[int]:
    """Return the stale images' ids: those with open tasks first, and otherwise in random order."""
    queued = Exists(Task.objects.filter(image=OuterRef("pk"), state=TaskState.OPEN))
    rows = list(stale(project, version).values_list("pk", queued))
    random.shuffle(rows)
    return [image_id for image_id, _queued in sorted(rows, key=lambda row: not row[1])]


def _image_score(reader: Reader, version: int, image: Image) -> ImageScore | None:
    if (pixels := files.pixels_if_readable(visibility.served_path(image))) is None:
        return None
    return ImageScore(image=image, model_version=version, **asdict(score_image(reader, pixels)))


def _store(report: dict[str, Any], scores: list[ImageScore]) -> None:
    fields = [field.name for field in ImageScore._meta.concrete_fields if not field.primary_key]
    ImageScore.objects.bulk_create(
        scores, update_conflicts=True, unique_fields=["image"], update_fields=fields
    )
    report["scored"] += len(scores)
