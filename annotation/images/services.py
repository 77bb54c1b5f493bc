"""Adding images: the same bytes are one image, and near-duplicates are one group."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.images import duplicates, files
from annotation.images.files import StoredPhoto
from annotation.images.models import Image, ImageHash, Privacy, Tag
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches


@dataclass(frozen=True, slots=True)
class Added:
    image: Image
    new: bool


@transaction.atomic
def add(
    *, project: Project, photos: Sequence[StoredPhoto], anonymous: bool = False, by: User | None = None
) -> list[Added]:
    """Return each photo's image, in order, creating those that are new. An erased image stays erased."""
    projects.lock(project)
    hashes = {sha256 for photo in photos for sha256 in (photo.original.sha256, photo.unblurred.sha256)}
    known = by_hash(project, hashes)
    recorded = set(known)
    added = []
    for photo in photos:
        image = known.get(photo.original.sha256) or known.get(photo.unblurred.sha256)
        if image and image.pk:
            _replace_lost_copy(image, photo)
        added.append(Added(image or _new_image(project, photo, anonymous, by), new=image is None))
        known.setdefault(photo.original.sha256, added[-1].image)
        known.setdefault(photo.unblurred.sha256, added[-1].image)
    new = [(entry.image, photo.fingerprint) for entry, photo in zip(added, photos, strict=True) if entry.new]
    groups = duplicates.assign_groups(project, [fingerprint for _new, fingerprint in new])
    for (image, _fingerprint), group in zip(new, groups, strict=True):
        image.group = group
    Image.objects.bulk_create(image for image, _fingerprint in new)
    ImageHash.objects.bulk_create(
        ImageHash(project=project, sha256=sha256, image=known[sha256]) for sha256 in hashes - recorded
    )
    # A known photo keeps the files that it has; an erased one has none.
    spare = {
        kept.path
        for photo, entry in zip(photos, added, strict=True)
        for kept in (photo.original, photo.unblurred)
        if kept.path not in paths_of(entry.image) and (entry.image.erased or kept.sha256 not in recorded)
    }
    transaction.on_commit(partial(files.delete, spare))
    return added


def by_hash(project: Project, hashes: Collection[str]) -> dict[str, Image]:
    rows = ImageHash.objects.filter(project=project, sha256__in=hashes).select_related("image__group")
    return {row.sha256: row.image for row in rows}


def add_hash(image: Image, sha256: str) -> None:
    """Record the hash of a served copy, so that importing that copy finds this image."""
    ImageHash.objects.get_or_create(project_id=image.project_id, sha256=sha256, defaults={"image": image})


def audit_details(image: Image) -> dict[str, Any]:
    """Return the details that name a photo in the audit log. Erasure finds the name by the id."""
    return {"image_id": image.pk, "image": image.name}


def paths_of(image: Image) -> set[str]:
    return {str(file) for file in (image.original, image.unblurred, image.served) if file}


@transaction.atomic
def tag(*, project: Project, image_ids: Sequence[int], name: str, remove: bool = False) -> int:
    """Add or remove a tag, and return how many of the images are the project's."""
    count = 0
    for batch in batches(image_ids):
        own = list(project.images.filter(pk__in=batch).values_list("pk", flat=True))
        if remove:
            Tag.objects.filter(image__in=own, name=name).delete()
        else:
            Tag.objects.bulk_create((Tag(image_id=pk, name=name) for pk in own), ignore_conflicts=True)
        count += len(own)
    return count


def _new_image(project: Project, photo: StoredPhoto, anonymous: bool, by: User | None) -> Image:
    return Image(
        project=project,
        sha256=photo.original.sha256,
        name=photo.name,
        folder=photo.folder,
        path=photo.path,
        original=photo.original.path,
        unblurred=photo.unblurred.path,
        served=photo.unblurred.path if anonymous else "",
        width=photo.width,
        height=photo.height,
        orientation=photo.orientation,
        privacy=Privacy.DECLARED if anonymous else Privacy.WAITING,
        added_by=by,
        **duplicates.bands(photo.fingerprint),
    )


def _replace_lost_copy(image: Image, photo: StoredPhoto) -> None:
    """Point the image at a new unblurred copy if its own is lost.

    Another version of Pillow may encode the same original to other bytes, which then have another path.
    """
    made_anew = photo.original.sha256 == image.sha256 and photo.unblurred.path != image.unblurred
    if made_anew and not image.erased and not files.exists(str(image.unblurred)):
        image.unblurred = photo.unblurred.path
        image.save(update_fields=["unblurred"])
