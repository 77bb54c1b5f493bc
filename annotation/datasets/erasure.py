"""Erasing photos for good."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils import timezone

from annotation.accounts.models import User
from annotation.costs.services import pieces
from annotation.datasets import archives, uploads
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image, ImageHash, Tag
from annotation.labeling.services import erasure
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.review.services import checks
from mlcore.batching import batches


@transaction.atomic
def erase(*, project: Project, by: User, image_ids: Sequence[int]) -> int:
    """Their files, labels and the exports that may hold them go. Their hashes stay, to refuse them by."""
    projects.lock(project)
    count = 0
    for batch in batches(image_ids):
        doomed = list(project.images.filter(pk__in=batch).select_for_update(no_key=True).order_by("pk"))
        ids = [image.pk for image in doomed]
        paths = {path for image in doomed for path in images.paths_of(image)}
        paths |= {
            files.copy_path(one.image, one.sha256)
            for one in ImageHash.objects.filter(image__in=ids).select_related("image")
        }
        paths |= uploads.forget(project, ids)
        in_review, closed = erasure.forget(ids)
        pieces.settle(project, checks.drop_images(ids, in_review, by))
        checks.start(closed)
        Tag.objects.filter(image__in=ids).delete()
        blank = dict.fromkeys(("name", "folder", "original", "unblurred", "served"), "")
        count += Image.objects.filter(pk__in=ids).update(
            erased=True, withheld_at=timezone.now(), covers=[], **blank
        )
        transaction.on_commit(partial(files.delete, paths))
    if count:
        projects.audit(project, by, "erased", count=count)
        transaction.on_commit(archives.discard_outdated)
    return count
