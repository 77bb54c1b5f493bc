"""Adding images: the same bytes are one image, and near-duplicates are one scene."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotation.accounts.models import User
from annotation.images import files
from annotation.images.files import StoredPhoto
from annotation.images.models import Image, ImageHash, Privacy, Scene, Tag
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches

BANDS = ("band_0", "band_1", "band_2", "band_3")
NEAR_BITS = 6


@dataclass(frozen=True, slots=True)
class Added:
    image: Image
    new: bool


@transaction.atomic
def add(
    *, project: Project, photos: Sequence[StoredPhoto], anonymous: bool = False, by: User | None = None
) -> list[Added]:
    """The image of each photo, in order. It may be an erased one, and then stays so."""
    projects.lock(project)
    hashes = {sha256 for photo in photos for sha256 in (photo.original.sha256, photo.unblurred.sha256)}
    known = by_hash(project, hashes)
    recorded = set(known)
    neighbours = _Neighbours(project, [photo.fingerprint for photo in photos])
    added, scenes = [], []
    for photo in photos:
        image = known.get(photo.original.sha256) or known.get(photo.unblurred.sha256)
        added.append(Added(image or _image(project, photo, anonymous, by), new=image is None))
        if image is None:
            image = added[-1].image
            if (scene := neighbours.scene_near(photo.fingerprint)) is None:
                scenes.append(scene := Scene(project=project))
            image.scene = scene
            neighbours.add(photo.fingerprint, scene)
        known.setdefault(photo.original.sha256, image)
        known.setdefault(photo.unblurred.sha256, image)
    Scene.objects.bulk_create(scenes)
    Image.objects.bulk_create([entry.image for entry in added if entry.new])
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
    rows = ImageHash.objects.filter(project=project, sha256__in=hashes).select_related("image__scene")
    return {row.sha256: row.image for row in rows}


def name_by(image: Image, sha256: str) -> None:
    """Record the hash of a copy that leaves, so that it is known when it comes back."""
    ImageHash.objects.get_or_create(project_id=image.project_id, sha256=sha256, defaults={"image": image})


def reference(image: Image) -> dict[str, Any]:
    """How an entry in the audit log names a photo. Erasing finds the name by the id."""
    return {"image_id": image.pk, "image": image.name}


def paths_of(image: Image) -> set[str]:
    return {str(file) for file in (image.original, image.unblurred, image.served) if file}


@transaction.atomic
def tag(*, project: Project, image_ids: Sequence[int], name: str, remove: bool = False) -> int:
    """Returns how many of the images are the project's."""
    count = 0
    for batch in batches(image_ids):
        own = list(project.images.filter(pk__in=batch).values_list("pk", flat=True))
        if remove:
            Tag.objects.filter(image__in=own, name=name).delete()
        else:
            Tag.objects.bulk_create((Tag(image_id=pk, name=name) for pk in own), ignore_conflicts=True)
        count += len(own)
    return count


def _image(project: Project, photo: StoredPhoto, anonymous: bool, by: User | None) -> Image:
    return Image(
        project=project,
        sha256=photo.original.sha256,
        name=photo.name,
        folder=photo.folder,
        original=photo.original.path,
        unblurred=photo.unblurred.path,
        served=photo.unblurred.path if anonymous else "",
        width=photo.width,
        height=photo.height,
        orientation=photo.orientation,
        privacy=Privacy.DECLARED if anonymous else Privacy.WAITING,
        added_by=by,
        **dict(_bands(photo.fingerprint)),
    )


def _bands(fingerprint: int) -> list[tuple[str, int]]:
    return [(band, fingerprint >> 16 * index & 0xFFFF) for index, band in enumerate(BANDS)]


class _Neighbours:
    """The project's images that share a band with any of a batch of fingerprints."""

    def __init__(self, project: Project, fingerprints: list[int]) -> None:
        self._by_band: dict[tuple[str, int], list[tuple[int, Scene | int]]] = defaultdict(list)
        sharing = Q()
        for index, band in enumerate(BANDS):
            sharing |= Q(**{f"{band}__in": {_bands(fingerprint)[index][1] for fingerprint in fingerprints}})
        for scene_id, *bands in project.images.filter(sharing).values_list("scene_id", *BANDS):
            self.add(sum(value << 16 * index for index, value in enumerate(bands)), scene_id)

    def add(self, fingerprint: int, scene: Scene | int) -> None:
        for band in _bands(fingerprint):
            self._by_band[band].append((fingerprint, scene))

    def scene_near(self, fingerprint: int) -> Scene | None:
        distances = (
            ((other ^ fingerprint).bit_count(), scene)
            for band in _bands(fingerprint)
            for other, scene in self._by_band[band]
        )
        distance, scene = min(distances, key=lambda pair: pair[0], default=(64, 0))
        if distance > NEAR_BITS:
            return None
        return scene if isinstance(scene, Scene) else Scene.objects.get(pk=scene)
