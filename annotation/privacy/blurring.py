"""The blurring job. Several share a project's waiting photos, each taking a few at a time."""

import logging
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.images import files, visibility
from annotation.images.models import Image, Privacy
from annotation.jobs import services as jobs
from annotation.jobs.models import MAX_LISTED
from annotation.jobs.runner import Attempt
from annotation.labeling.models import Kind
from annotation.labeling.services import tasks
from annotation.privacy import anonymity, covers
from annotation.privacy.covers import covered_lines
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.messages import InputError
from mlcore.networks.weights import ModelUnavailable
from mlcore.privacy.detector import PrivacyDetector, load_detector

logger = logging.getLogger(__name__)

BATCH = 8


@dataclass(frozen=True, slots=True)
class _Blurred:
    image: Image
    found: list[dict[str, Any]]
    """The detectors' covers, as they are stored."""
    copy: files.StoredCopy | None
    error: str = ""
    """Why there is no copy."""


def run(attempt: Attempt) -> dict[str, Any]:
    """Blur up to `PHOTOS_A_JOB` waiting photos or, with the parameter `all`, until none is left."""
    project = attempt.project
    report = {"photos": 0, "faces": 0, "plates": 0, "covered_lines": 0, "unreadable": 0}
    problems: list[tuple[int, str]] = []
    most = anonymity.to_blur(project).count()
    if not (most := most if attempt.job.parameters.get("all") else min(most, anonymity.PHOTOS_A_JOB)):
        return report | {"problems": []}
    try:
        detector = load_detector()
    except ModelUnavailable as error:
        projects.notify(project, anonymity.NO_MODEL, cause=str(error))
        return report | {"problems": [], "no_model": str(error)}
    projects.withdraw_notice(project, anonymity.NO_MODEL)

    with closing(detector.map(partial(_blur, detector), _claim_photos(attempt, most))) as results:
        for result in results:
            with attempt.transaction():
                projects.lock(project)
                if not _store(project, result):
                    continue
            if result.error:
                report["unreadable"] += 1
                messages = [f"{result.image.name}: {result.error}"]
            else:
                report["photos"] += 1
                for kind in ("face", "plate"):
                    report[f"{kind}s"] += sum(cover["kind"] == kind for cover in result.found)
                messages = _check_labels(result.image)
                report["covered_lines"] += len(messages)
            problems += [(result.image.pk, message) for message in messages][: MAX_LISTED - len(problems)]
            attempt.progress(report["photos"] / most)
    if report["covered_lines"]:
        projects.notify(project, "lines_covered")
    if report["photos"] or report["unreadable"]:
        anonymity.ensure_blurring(project, besides=attempt.job.pk)
    unerased = Image.objects.in_bulk({image_id for image_id, _message in problems})
    return report | {"problems": [message for image_id, message in problems if image_id in unerased]}


def _claim_photos(attempt: Attempt, most: int) -> Iterator[Image]:
    """Claim and yield photos that no running job has claimed, a batch at a time."""
    job, project = attempt.job, attempt.project
    anonymity.waiting(project).filter(blur_job=job).update(blur_job=None)
    while most > 0:
        with attempt.transaction():
            projects.lock(project)
            free = anonymity.to_blur(project).filter(
                Q(blur_job=None) | ~Q(blur_job__in=jobs.running_with_heartbeat(project))
            )
            batch = list(free.order_by("pk")[: min(BATCH, most)])
            Image.objects.filter(pk__in=[image.pk for image in batch]).update(blur_job=job)
        most = most - len(batch) if batch else 0
        yield from batch


def _blur(detector: PrivacyDetector, image: Image) -> _Blurred:
    try:
        found = [
            anonymity.cover_record(cover, None) for cover in detector.find(files.pixels(str(image.unblurred)))
        ]
        return _Blurred(image, found, files.blur(image, image.covers + found))
    except (InputError, FileNotFoundError) as error:
        logger.error("Image %s can't be blurred, and goes on waiting: %s", image.pk, error)
        return _Blurred(image, [], None, _("its stored file is lost or damaged. Import the photo again."))


def _store(project: Project, result: _Blurred) -> bool:
    """Save a result. Returns False if the photo was erased, made visible or changed meanwhile."""
    image, now = result.image, Image.even_erased.select_for_update(no_key=True).get(pk=result.image.pk)
    if now.erased and result.copy:
        files.delete([result.copy.path])
    if now.erased or visibility.is_visible(now) or now.covers != image.covers:
        return False
    if result.copy is None:
        Image.objects.filter(pk=image.pk).update(blur_error=result.error)
        projects.notify(project, anonymity.UNREADABLE)
        return True
    image.privacy, image.covers = Privacy.SEARCHED, image.covers + result.found
    anonymity.replace_served_copy(image, result.copy)
    tasks.release_blurred(project, [image.pk])
    return True


def _check_labels(image: Image) -> list[str]:
    """Blur the labelled plates that the detectors missed. Returns a message for each line under a blur."""
    newest = {
        label.kind: label.labels for label in image.annotations.exclude(kind=Kind.CONFIRM).order_by("pk")
    }
    image = covers.follow_label(image, [one for labels in newest.values() for one in labels], None)
    return [
        message for labels in newest.values() for message in covered_lines(image.name, labels, image.covers)
    ]
