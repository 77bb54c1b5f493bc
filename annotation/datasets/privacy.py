"""What is blurred in a photo, and when it may be seen. `blurring` is the job that finds it."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.datasets.models import Entry
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image, Privacy, new_key
from annotation.jobs import services as jobs
from annotation.jobs.models import UNFINISHED
from annotation.labeling.services import tasks
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.rest.errors import Conflict
from mlcore.batching import batches
from mlcore.geometry import mend
from mlcore.privacy.covers import Cover

PHOTOS_A_JOB = 200
"""A job then makes way for another, so that pre-fill gets its turn on the same worker."""
MOST_JOBS = 8
MOST_MARKED = 200
NO_MODEL = "no_blur_model"


def waiting(project: Project) -> QuerySet[Image]:
    return project.images.filter(privacy=Privacy.WAITING)


@transaction.atomic
def ensure_blurring(project: Project, *, besides: int = 0) -> None:
    """Have as many jobs as there is work for, so that each worker gets one. `besides` is about to end."""
    projects.lock(project)
    wanted = math.ceil(waiting(project)[: MOST_JOBS * PHOTOS_A_JOB].count() / PHOTOS_A_JOB)
    if project.notices.filter(code=NO_MODEL).exists():
        wanted = min(wanted, 1)
    for _job in range(
        wanted - project.jobs.filter(kind="blur", state__in=UNFINISHED).exclude(pk=besides).count()
    ):
        jobs.create(project=project, kind="blur", by=None)


def stored(cover: Cover, by: User | None) -> dict[str, Any]:
    return cover.to_json() | {"id": new_key(), "by": by and by.username}


def serve(image: Image, copy: files.Kept) -> None:
    """Save the image with its covers and this copy. Its hash names the image, as earlier ones still do."""
    before, image.served = str(image.served), copy.path
    image.save(update_fields=["served", "covers", "privacy", "withheld_at"])
    images.name_by(image, copy.sha256)
    if (
        before not in ("", copy.path, image.unblurred)
        and not Entry.objects.filter(image=image, served=before).exists()
    ):
        transaction.on_commit(partial(files.delete, [before]))


@transaction.atomic
def declare_anonymous(*, project: Project, by: User | None, image_ids: Sequence[int] | None = None) -> int:
    """Let waiting photos be seen as they are: these, or all. Returns how many."""
    projects.lock(project)
    count = 0
    for batch in batches(
        list(waiting(project).values_list("pk", flat=True)) if image_ids is None else image_ids
    ):
        if ids := list(waiting(project).filter(pk__in=batch).values_list("pk", flat=True)):
            Image.objects.filter(pk__in=ids, served="").update(served=F("unblurred"))
            count += Image.objects.filter(pk__in=ids).update(privacy=Privacy.DECLARED)
            tasks.release_blurred(project, ids)
    if count:
        projects.audit(project, by, "declared_anonymous", count=count)
    if not waiting(project).exists():
        projects.withdraw_notice(project, NO_MODEL)
    return count


@transaction.atomic
def revoke_declaration(*, project: Project, by: User, image_ids: Sequence[int]) -> int:
    """Have those of the photos that were declared anonymous wait to be blurred. Returns how many."""
    projects.lock(project)
    declared = project.images.filter(privacy=Privacy.DECLARED)
    changes = {"privacy": Privacy.WAITING, "blur_job": None, "withheld_at": timezone.now()}
    count = sum(declared.filter(pk__in=batch).update(**changes) for batch in batches(image_ids))
    if count:
        tasks.hold_until_blurred(project)
        ensure_blurring(project)
        projects.audit(project, by, "declaration_revoked", count=count)
    return count


@transaction.atomic
def add_cover(*, image_id: int, by: User, cover: Cover) -> Image:
    image = _locked(image_id)
    cover = Cover(cover.kind, mend(cover.points, image.width, image.height))
    if any(one["by"] == by.username and Cover.from_json(one) == cover for one in image.covers):
        return image
    if sum(one["by"] is not None for one in image.covers) >= MOST_MARKED:
        raise Conflict("covers", _("A photo takes at most %(most)d marks.") % {"most": MOST_MARKED})
    image.covers.append(stored(cover, by))
    image.withheld_at = timezone.now()
    _render(image, by, "cover_added", cover.kind)
    return image


@transaction.atomic
def remove_cover(*, image_id: int, by: User, cover_id: str) -> Image:
    image = _locked(image_id)
    if (cover := next((one for one in image.covers if one["id"] == cover_id), None)) is None:
        raise Image.DoesNotExist
    image.covers.remove(cover)
    _render(image, by, "cover_removed", cover["kind"])
    return image


def _locked(image_id: int) -> Image:
    image = Image.objects.select_for_update(no_key=True).get(pk=image_id)
    if image.privacy == Privacy.WAITING:
        raise Conflict("blurring", _("The photos still wait to be blurred."))
    return image


def _render(image: Image, by: User, action: str, kind: str) -> None:
    serve(image, files.blur(image.project_id, str(image.unblurred), list(map(Cover.from_json, image.covers))))
    projects.audit(image.project, by, action, image_id=image.pk, image=image.name, cover=kind)
