"""The blurring job. Several share a project's waiting photos, each taking a few at a time."""

import logging
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from django.db.models import Q

from annotation.datasets import privacy
from annotation.datasets.report import MAX_LISTED, covered_lines
from annotation.images import files
from annotation.images.models import Image, Privacy
from annotation.jobs import services as jobs
from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind
from annotation.labeling.services import tasks
from annotation.projects import services as projects
from mlcore.messages import InputError
from mlcore.networks.weights import ModelUnavailable
from mlcore.privacy.covers import Cover
from mlcore.privacy.detector import Detector, load_detector

logger = logging.getLogger(__name__)

BATCH = 8

Blurred = tuple[Image, list[Cover], files.Kept]


def run(attempt: Attempt) -> dict[str, Any]:
    """With the parameter `all`, as a command runs it, it goes on until no photo is left to take."""
    project, report = attempt.project, {"photos": 0, "faces": 0, "plates": 0, "covered_lines": 0}
    problems: list[str] = []
    most = privacy.waiting(project).count()
    if not (most := most if attempt.job.parameters.get("all") else min(most, privacy.PHOTOS_A_JOB)):
        return report | {"problems": problems}
    try:
        detector = load_detector()
    except ModelUnavailable as error:
        projects.notify(project, privacy.NO_MODEL, cause=str(error))
        return report | {"problems": problems, "no_model": str(error)}
    projects.withdraw_notice(project, privacy.NO_MODEL)

    with closing(detector.map(partial(_blur, detector), _taken(attempt, most))) as results:
        for image, covers, copy in filter(None, results):
            with attempt.owning():
                projects.lock(project)
                if not _store(image, covers, copy):
                    continue
                tasks.release_blurred(project, [image.pk])
            report["photos"] += 1
            for kind in ("face", "plate"):
                report[f"{kind}s"] += sum(cover.kind == kind for cover in covers)
            lost = [
                message
                for kind in ((Kind.FULL, Kind.WEAK) if covers else ())
                if (label := image.annotations.filter(kind=kind).last())
                for message in covered_lines(image.name, label.labels, image.covers)
            ]
            report["covered_lines"] += len(lost)
            problems = [*problems, *lost][:MAX_LISTED]
            attempt.progress(report["photos"] / most)
    if report["covered_lines"]:
        projects.notify(project, "lines_covered")
    if report["photos"]:
        privacy.ensure_blurring(project, besides=attempt.job.pk)
    return report | {"problems": problems}


def _taken(attempt: Attempt, most: int) -> Iterator[Image]:
    """Photos that no living job has, as they are wanted."""
    job, project = attempt.job, attempt.project
    project.images.filter(privacy=Privacy.WAITING, blur_job=job).update(blur_job=None)
    while most > 0:
        with attempt.owning():
            projects.lock(project)
            free = privacy.waiting(project).filter(Q(blur_job=None) | ~Q(blur_job__in=jobs.living(project)))
            batch = list(free.order_by("pk")[: min(BATCH, most)])
            Image.objects.filter(pk__in=[image.pk for image in batch]).update(blur_job=job)
        most = most - len(batch) if batch else 0
        yield from batch


def _blur(detector: Detector, image: Image) -> Blurred | None:
    try:
        covers = detector.find(files.pixels(str(image.unblurred)))
        marked = map(Cover.from_json, image.covers)
        return image, covers, files.blur(image.project_id, str(image.unblurred), [*marked, *covers])
    except (InputError, OSError) as error:
        logger.error("Image %s can't be blurred, and goes on waiting: %s", image.pk, error)
        return None


def _store(image: Image, covers: list[Cover], copy: files.Kept) -> bool:
    """False if it was erased, or let through by somebody else, while it was being blurred."""
    now = Image.even_erased.get(pk=image.pk)
    if now.erased:
        files.delete([copy.path])
    if now.erased or now.privacy != Privacy.WAITING:
        return False
    image.privacy = Privacy.SEARCHED
    image.covers += [privacy.stored(cover, None) for cover in covers]
    privacy.serve(image, copy)
    return True
