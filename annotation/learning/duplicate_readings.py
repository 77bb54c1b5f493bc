"""Offering what people and models have read in a photo's near-duplicates, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.db.models import Exists, OuterRef

from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Draft, Kind, Suggestion
from mlcore.batching import batches
from mlcore.regions import Region, as_points

MAX_DUPLICATES = 3


def of(image: Image) -> list[Region]:
    """Return their lines in this image's pixels, accepted ones first. None is under a blur of either photo.

    A group with a gold label shares nothing, since that would give the answer away.
    """
    labels = AcceptedLabel.objects.filter(kind=Kind.FULL).select_related("annotation")
    others = Image.objects.filter(
        visibility.visible(),
        ~Exists(labels.filter(image__group=image.group_id, gold=True)),
        group=image.group_id,
    ).exclude(pk=image.pk)
    lines: list[Region] = []
    for other in others.order_by(Exists(labels.filter(image=OuterRef("pk"))).desc(), "pk")[:MAX_DUPLICATES]:
        if label := labels.filter(image=other).first():
            stored = label.annotation.labels
        elif suggestion := labeling.newest_suggestions().filter(image=other).order_by("pk").last():
            stored = visible.prefill(suggestion, other.covers)
        else:
            continue
        scale = image.width / other.width, image.height / other.height
        lines += (
            replace(line, points=as_points(np.multiply(line.points, scale)))
            for line in map(Region.from_json, visible.uncovered(stored, other.covers))
            if not line.illegible
        )
    if not lines:
        return []
    # The image may have been blurred since it was loaded.
    covers = Image.even_erased.values_list("covers", flat=True).get(pk=image.pk)
    hidden = visible.covered([line.to_json() for line in lines], covers)
    return [line for line, is_hidden in zip(lines, hidden, strict=True) if not is_hidden]


def withdraw(image_ids: Sequence[int]) -> bool:
    """Remove the alternatives from the suggestions and drafts in these images' groups.

    Returns whether a suggestion had some. Those then count as quick ones, which pre-fill replaces.
    """
    twins = Image.even_erased.filter(group=OuterRef("group")).exclude(pk=OuterRef("pk"))
    changed = False
    for batch in batches(image_ids):
        groups = Image.even_erased.filter(Exists(twins), pk__in=batch).values("group")
        for suggestion in Suggestion.objects.filter(image__group__in=groups).only("readings"):
            if _drop_alternatives(suggestion.readings):
                suggestion.quick = changed = True
                suggestion.save(update_fields=["readings", "quick"])
        for draft in Draft.objects.filter(task__image__group__in=groups).select_for_update(of=("self",)):
            if _drop_alternatives(draft.content.get("lines", ())):
                draft.save(update_fields=["content"])
    return changed


def _drop_alternatives(lines: Sequence[visible.Stored]) -> bool:
    dropped = [line.pop("alternatives", None) for line in lines]
    return any(dropped)
