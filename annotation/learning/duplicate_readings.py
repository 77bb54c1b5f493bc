"""What people and models have read in a photo's near-duplicates."""

from dataclasses import replace

import numpy as np
from django.db.models import Exists, OuterRef

from annotation.images import visibility
from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from mlcore.regions import Region, as_points

MAX_DUPLICATES = 3


def of(image: Image) -> list[Region]:
    """Return their lines in this image's pixels, accepted ones first. None is under a blur."""
    labels = AcceptedLabel.objects.filter(kind=Kind.FULL).select_related("annotation")
    others = Image.objects.filter(visibility.visible(), group=image.group_id).exclude(pk=image.pk)
    lines: list[Region] = []
    for other in others.order_by(Exists(labels.filter(image=OuterRef("pk"))).desc(), "pk")[:MAX_DUPLICATES]:
        if label := labels.filter(image=other).first():
            stored = label.annotation.labels
        elif suggestion := labeling.newest_suggestions().filter(image=other).order_by("pk").last():
            stored = visible.prefill(suggestion, other.covers)
        else:
            continue
        scale = image.width / other.width, image.height / other.height
        for line in map(Region.from_json, visible.uncovered(stored, other.covers)):
            lines += (
                [] if line.illegible else [replace(line, points=as_points(np.multiply(line.points, scale)))]
            )
    return lines
