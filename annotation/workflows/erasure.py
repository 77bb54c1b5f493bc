"""Erasing photos for good."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from django.db import transaction

from annotation import events
from annotation.accounts.models import User
from annotation.datasets import redaction, uploads
from annotation.datasets.models import Entry
from annotation.guidance import questions
from annotation.images import files, visibility
from annotation.images import services as images
from annotation.images.models import ColumnValue, Image, ImageHash, Tag
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED
from annotation.labeling.services import erasure
from annotation.learning import field_suggestions, readings
from annotation.lines import index, replacing
from annotation.privacy import anonymity, covers
from annotation.privacy.events import PixelsWithheld
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review.services import checks, disputes
from mlcore.batching import batches
from mlcore.formats import photo_names

NAMING_JOBS = (JobKind.IMPORT, JobKind.BLUR, JobKind.EXPORT, JobKind.RELEASE, JobKind.TRAIN)
"""The kinds of job whose report or error may name a photo."""


@events.atomic()
def erase(*, project: Project, by: User, image_ids: Sequence[int]) -> int:
    """Delete photos' files, names and labels, and the exports that may hold them. Returns how many.

    Their hashes stay, to refuse them by. Everybody's work in the project waits until this is done.
    """
    projects.lock_all_work(project)
    erased, stems = set(), set()
    for batch in batches(image_ids):
        to_erase = list(project.images.filter(pk__in=batch).select_for_update(no_key=True).order_by("pk"))
        erased |= {image.pk for image in to_erase}
        for image in to_erase:
            name = PurePath(image.name)
            stems |= {name.stem, photo_names.unique_name(name, image.sha256).stem}
        _erase(project, by, to_erase)
    if erased:
        _redact_names(project, erased, stems)
        for module in (covers, disputes, anonymity, questions):
            module.update_notice(project)
        projects.audit(project, by, "erased", count=len(erased))
        events.record(PixelsWithheld(project, tuple(erased)))
    return len(erased)


@events.atomic()
def _erase(project: Project, by: User, to_erase: Sequence[Image]) -> None:
    """Erase one batch.

    Its events are handled before the next batch, which must find a check on each chunk in review.
    """
    ids = [image.pk for image in to_erase]
    paths = {path for image in to_erase for path in images.paths_of(image)}
    paths |= {
        files.copy_path(one.image, one.sha256)
        for one in ImageHash.objects.filter(image__in=ids).select_related("image")
    }
    paths |= uploads.remove_photos(project, ids)
    blank = dict.fromkeys(("name", "folder", "path", "original", "unblurred", "served", "blur_error"), "")
    Image.objects.filter(pk__in=ids).update(
        erased=True, covers=[], undone_plates=[], covers_to_review=False, **blank
    )
    visibility.withhold(ids)
    checks.drop_images(ids, erasure.remove_from_work(ids), by)
    readings.forget(ids)
    index.forget_images(ids)
    project.examples.filter(image__in=ids).delete()
    project.questions.filter(task__image__in=ids).delete()
    replacing.forget_images(project, ids)
    field_suggestions.queue_learning(project, afresh=True)
    ColumnValue.objects.filter(image__in=ids).delete()
    project.comparisons.filter(answer__image__in=ids).update(covers=[])
    Tag.objects.filter(image__in=ids).delete()
    Entry.objects.filter(image__in=ids).update(name="", served="", covers=[])
    transaction.on_commit(partial(files.delete, paths))


def _redact_names(project: Project, image_ids: set[int], stems: set[str]) -> None:
    """Remove the photos' names from the audit log, ended jobs and notices.

    An admin's answers to disputes about them go too.
    """
    for entry in project.audit_log.filter(details__has_key="image"):
        named = entry.details.get("image_id")
        if named in image_ids if named else PurePath(entry.details["image"]).stem in stems:
            entry.details |= {"image": redaction.ERASED} | (
                {"answer": ""} if "answer" in entry.details else {}
            )
            entry.save(update_fields=["details"])
    for job in project.jobs.filter(kind__in=NAMING_JOBS).exclude(state__in=UNFINISHED):
        before = {field: getattr(job, field) for field in ("report", "parameters", "error")}
        after = {field: redaction.redacted(value, stems) for field, value in before.items()}
        if after != before:
            project.jobs.filter(pk=job.pk).update(**after)
    for notice in project.notices.filter(details__has_key="cause"):
        project.notices.filter(pk=notice.pk).update(details=redaction.redacted(notice.details, stems))
