"""Photos that wait to be blurred, and declaring them anonymous. `blurring` is the job that blurs them."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Case, F, QuerySet, When

from annotation import events
from annotation.accounts.models import User
from annotation.images import files, visibility
from annotation.images import services as images
from annotation.images.models import Image, Privacy, new_key
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED
from annotation.labeling.events import LinesOutdated
from annotation.labeling.models import Ending, Lease
from annotation.labeling.services import leases, summaries, tasks
from annotation.privacy.events import CopyReplaced, PixelsWithheld
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.transactions import pause_for_other_writers
from mlcore.batching import batches
from mlcore.privacy.covers import Cover

PHOTOS_A_JOB = 200
"""A job then makes way for another, so that pre-fill gets its turn on the same worker."""
MOST_JOBS = 8
NO_MODEL = "no_blur_model"
UNREADABLE = "photos_unreadable"


def waiting(project: Project) -> QuerySet[Image]:
    return project.images.filter(visibility.waiting())


def to_blur(project: Project) -> QuerySet[Image]:
    """Select the waiting photos, except those whose file is lost or damaged."""
    return waiting(project).filter(blur_error="")


@events.atomic()
def retry_blurring(project: Project) -> None:
    """Clear the waiting photos' errors, and queue jobs to blur them."""
    projects.lock(project)
    waiting(project).exclude(blur_error="").update(blur_error="")
    update_notice(project)
    ensure_blurring(project)


@events.atomic()
def ensure_blurring(project: Project, *, besides: int = 0) -> None:
    """Queue as many blur jobs as there is work for, not counting the job `besides`, which is ending."""
    projects.lock(project)
    wanted = math.ceil(to_blur(project)[: MOST_JOBS * PHOTOS_A_JOB].count() / PHOTOS_A_JOB)
    if project.notices.filter(code=NO_MODEL).exists():
        wanted = min(wanted, 1)
    for _job in range(
        wanted - project.jobs.filter(kind=JobKind.BLUR, state__in=UNFINISHED).exclude(pk=besides).count()
    ):
        jobs.create(project=project, kind=JobKind.BLUR, by=None)


def cover_record(cover: Cover, by: User | None) -> dict[str, Any]:
    """Return a cover as it is stored, with a new id and its author."""
    return cover.to_json() | {"id": new_key(), "by": by and by.username}


def replace_served_copy(image: Image, copy: files.StoredCopy) -> None:
    """Save the image with its covers and this copy. The hashes of earlier copies still identify it."""
    before, image.served = str(image.served), copy.path
    image.save(update_fields=["served", "covers", "privacy"])
    images.add_hash(image, copy.sha256)
    summaries.refresh(image)
    events.record(LinesOutdated((image.pk,)))
    if before not in ("", copy.path, image.unblurred):
        events.record(CopyReplaced(image.pk, before))


@events.atomic()
def declare_anonymous(*, project: Project, by: User | None, image_ids: Sequence[int]) -> int:
    """Let those of the photos that wait be seen as they are. Returns how many."""
    if count := sum(_declare(project, batch) for batch in batches(image_ids)):
        projects.audit(project, by, "declared_anonymous", count=count)
    return count


@events.atomic()
def declare_all_anonymous(*, project: Project, by: User | None) -> int:
    """Let all photos that wait now be seen as they are. Returns how many.

    All batches but the first have their own transaction, after the caller's, so that no lock is held long.
    """
    if image_ids := list(waiting(project).values_list("pk", flat=True)):
        first, *rest = batches(image_ids)
        _declare(project, first)
        projects.audit(project, by, "declared_anonymous", count=len(image_ids))
        transaction.on_commit(partial(_declare_each, project, rest))
    return len(image_ids)


def _declare_each(project: Project, id_batches: list[list[int]]) -> None:
    for batch in id_batches:
        with pause_for_other_writers():
            _declare(project, batch)


@events.atomic()
def _declare(project: Project, image_ids: list[int]) -> int:
    projects.lock(project)
    ids = list(waiting(project).filter(pk__in=image_ids).values_list("pk", flat=True))
    served = Case(When(served="", then=F("unblurred")), default=F("served"))
    Image.objects.filter(pk__in=ids).update(privacy=Privacy.DECLARED, served=served, blur_error="")
    tasks.release_blurred(project, ids)
    update_notice(project)
    return len(ids)


@events.atomic()
def revoke_declaration(*, project: Project, by: User | None, image_ids: Sequence[int]) -> int:
    """Send those of the photos that were declared anonymous back to be blurred. Returns how many.

    Whoever holds one loses the lease. Their draft stays, and their submit is still taken.
    """
    projects.lock_all_work(project)
    count = 0
    for batch in batches(image_ids):
        ids = list(project.images.filter(privacy=Privacy.DECLARED, pk__in=batch).values_list("pk", flat=True))
        count += Image.objects.filter(pk__in=ids).update(privacy=Privacy.WAITING, blur_job=None)
        visibility.withhold(ids)
        leases.end(Lease.objects.filter(task__image__in=ids), Ending.RELEASED)
    if count:
        tasks.hold_until_blurred(project)
        ensure_blurring(project)
        projects.audit(project, by, "declaration_revoked", count=count)
        events.record(PixelsWithheld(project, tuple(image_ids)))
    return count


def is_incomplete(image: Image) -> bool:
    """Whether one of its files is lost, or could not be read. This makes no query."""
    return bool(image.blur_error) or not all(map(files.exists, images.paths_of(image)))


@events.atomic()
def restore(image: Image) -> bool:
    """Blur a photo as before, once an import has stored its files again. False if a file is still lost."""
    image = Image.even_erased.select_for_update(no_key=True).get(pk=image.pk)
    if image.erased or not files.exists(str(image.unblurred)):
        return False
    if image.served and not files.exists(str(image.served)):
        replace_served_copy(image, files.blur(image, image.covers))
    image.blur_error = ""
    image.save(update_fields=["blur_error"])
    update_notice(image.project)
    return not is_incomplete(image)


def update_notice(project: Project) -> None:
    """Withdraw the notices about waiting photos that no longer apply."""
    causes = {NO_MODEL: waiting(project), UNREADABLE: waiting(project).exclude(blur_error="")}
    for code, photos in causes.items():
        if project.notices.filter(code=code).exists() and not photos.exists():
            projects.withdraw_notice(project, code)
