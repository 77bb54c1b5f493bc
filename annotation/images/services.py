"""Adding images: the same bytes are one image, and near-duplicates are one scene."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from annotation.images.files import StoredPhoto
from annotation.images.models import Image, ImageHash, Scene
from annotation.projects import services as projects
from annotation.projects.models import Project

BANDS = ("band_0", "band_1", "band_2", "band_3")
NEAR_BITS = 6


@dataclass(frozen=True, slots=True)
class Added:
    image: Image
    new: bool


@transaction.atomic
def add(*, project: Project, photos: Sequence[StoredPhoto], anonymous: bool = False) -> list[Added]:
    """The image of each photo, in order."""
    projects.lock(project)
    hashes = {sha256 for photo in photos for sha256 in (photo.sha256, photo.served_sha256)}
    rows = ImageHash.objects.filter(project=project, sha256__in=hashes).select_related("image__scene")
    known = {row.sha256: row.image for row in rows}
    recorded = set(known)
    neighbours = _Neighbours(project, [photo.fingerprint for photo in photos])
    added, scenes = [], []
    for photo in photos:
        image = known.get(photo.sha256) or known.get(photo.served_sha256)
        added.append(Added(image or _image(project, photo, anonymous), new=image is None))
        if image is None:
            image = added[-1].image
            if (scene := neighbours.scene_near(photo.fingerprint)) is None:
                scenes.append(scene := Scene(project=project))
            image.scene = scene
            neighbours.add(photo.fingerprint, scene)
        known.setdefault(photo.sha256, image)
        known.setdefault(photo.served_sha256, image)
    Scene.objects.bulk_create(scenes)
    Image.objects.bulk_create([entry.image for entry in added if entry.new])
    ImageHash.objects.bulk_create(
        ImageHash(project=project, sha256=sha256, image=known[sha256]) for sha256 in hashes - recorded
    )
    return added


def _image(project: Project, photo: StoredPhoto, anonymous: bool) -> Image:
    return Image(
        project=project,
        sha256=photo.sha256,
        name=photo.name,
        original=photo.original,
        served=photo.served,
        width=photo.width,
        height=photo.height,
        orientation=photo.orientation,
        declared_anonymous=anonymous,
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
