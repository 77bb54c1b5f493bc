"""Near-duplicates: photos whose 64-bit fingerprints differ in few bits share a group, and so a split."""

from collections.abc import Sequence

import numpy as np
from django.db.models import F
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray

from annotation.images.models import DuplicateGroup, Image
from annotation.projects.models import Project

BANDS = ("band_0", "band_1", "band_2", "band_3")
NEAR_BITS = 6
_FLIPS = (0, *(1 << bit for bit in range(16)))


def bands(fingerprint: int) -> dict[str, int]:
    """Split a fingerprint into the four 16-bit parts that an image stores and indexes."""
    return {band: fingerprint >> 16 * index & 0xFFFF for index, band in enumerate(BANDS)}


def assign_groups(project: Project, fingerprints: Sequence[int]) -> list[DuplicateGroup]:
    """Return each new photo's duplicate group, saved. The caller holds the project's lock.

    A photo that is near several groups joins them into one, as far as their splits allow.
    """
    if not fingerprints:
        return []
    known, group_ids = _candidates(project, fingerprints)
    every = np.concatenate([known, np.array(fingerprints, np.uint64)])
    stored: dict[int, DuplicateGroup] = {}
    new: list[DuplicateGroup] = []
    for fingerprint in fingerprints:
        distances = np.bitwise_count(every[: len(known) + len(new)] ^ np.uint64(fingerprint))
        places = sorted(np.flatnonzero(distances <= NEAR_BITS), key=lambda at: int(distances[at]))
        stored |= DuplicateGroup.objects.in_bulk(
            {group_ids[at] for at in places if at < len(known)} - stored.keys()
        )
        near = [stored[group_ids[at]] if at < len(known) else new[at - len(known)] for at in places]
        group = min(
            near, key=lambda one: (not one.split, one.pk is None), default=DuplicateGroup(project=project)
        )
        for other in near:
            if other is not group and not other.split:
                if other.pk:
                    Image.even_erased.filter(group=other).update(group=group)
                    other.delete()
                new = [group if one is other else one for one in new]
                stored = {pk: group if one is other else one for pk, one in stored.items()}
        new.append(group)
    DuplicateGroup.objects.bulk_create({id(group): group for group in new if group.pk is None}.values())
    return new


def _candidates(project: Project, fingerprints: Sequence[int]) -> tuple[NDArray[np.uint64], list[int]]:
    """The fingerprints and groups of the project's images that may be near any of these.

    Two that differ in six bits either share the last band, or differ by one bit at most in another.
    """
    # Adding 0 stops the planner from using the project's index in place of the bands'.
    own = Image.objects.alias(owner=F("project") + 0).filter(owner=project.pk)
    rows: set[tuple[int, ...]] = set()
    for band in BANDS:
        flips = (0,) if band == BANDS[-1] else _FLIPS
        probes = {value ^ flip for value in {bands(one)[band] for one in fingerprints} for flip in flips}
        # As parameters, these thousands of whole numbers would take Django longer than the query takes.
        listed = RawSQL(",".join(map(str, probes)), ())
        rows.update(own.filter(**{f"{band}__in": listed}).values_list("group", *BANDS))
    table = np.array(list(rows), np.uint64).reshape(-1, 1 + len(BANDS))
    shifts = 16 * np.arange(len(BANDS), dtype=np.uint64)
    return (table[:, 1:] << shifts).sum(axis=1, dtype=np.uint64), table[:, 0].tolist()
