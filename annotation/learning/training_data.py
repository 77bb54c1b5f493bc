"""A project's labels as the samples that training and scoring take."""

from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
from django.utils import timezone

from annotation.images import files, visibility
from annotation.images.models import Image, Split
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.projects.models import Project
from mlcore.photos import Pixels
from mlcore.training.samples import Labels, Sample
from mlcore.training.spool import Spool

COUNTS = ("full_images", "weak_images", "lines", "keywords", "confirmed_boxes")


class PhotoWithheld(Exception):
    """A photo of the snapshot may no longer be used as it was then."""


@dataclass(frozen=True, slots=True)
class TrainingData:
    labels: Labels
    image_ids: "array[int]"
    counts: dict[str, int]
    """One for each of `COUNTS`, which a model version records."""


class Snapshot:
    """Gives samples of the visible photos, and tells when one of those has since been withheld."""

    def __init__(self, project: Project) -> None:
        self._project, self._taken_at = project, timezone.now()
        self._image_ids = array("q")
        self._missing: list[tuple[int, str]] = []

    @contextmanager
    def for_training(self, *, with_unreviewed: bool) -> Iterator[TrainingData]:
        """The train split. Weak labels are on disk for the while, and photos stay in storage."""
        full, image_ids, counts = [], array("q"), Counter(dict.fromkeys(COUNTS, 0))
        with closing(Spool(self._pixels)) as weak:
            for entry in self._labelled(Split.TRAIN, with_unreviewed):
                if sample := self._full(entry):
                    full.append(sample)
                    counts.update(full_images=1, lines=sum(not line.illegible for line in sample.lines or ()))
                elif entry.weak and (keywords := visible.keywords_of(entry.weak, entry.image.covers)):
                    weak.add(self._use(entry.image), keywords)
                    confirmed = sum(len(keyword.boxes or ()) for keyword in keywords)
                    counts.update(weak_images=1, keywords=len(keywords), confirmed_boxes=confirmed)
                else:
                    continue
                image_ids.append(entry.image.pk)
            yield TrainingData(Labels(full, weak), image_ids, dict(counts))

    def for_scoring(self, split: Split) -> list[Sample]:
        return list(filter(None, map(self._full, self._labelled(split, False))))

    def check(self) -> None:
        """Raise `PhotoWithheld` if a sample's photo has been erased, blurred anew or sent back to wait."""
        withheld = visibility.withheld_since(self._project.pk, self._taken_at).values_list("pk", flat=True)
        if withheld and np.isin(list(withheld), self._image_ids).any():
            raise PhotoWithheld
        if self._missing:
            image_id, path = self._missing[0]
            image = Image.objects.filter(visibility.visible(), pk=image_id).first()
            if image is None or visibility.served_path(image) != path:
                raise PhotoWithheld
            raise files.lost(image)

    def _labelled(self, split: Split, with_unreviewed: bool) -> Iterator[labeling.Labelled]:
        images = labeling.labelled_images(self._project, with_unreviewed=with_unreviewed)
        image_ids = array("q", images.filter(group__split=split).values_list("pk", flat=True).iterator())
        return labeling.labelled(self._project, image_ids, with_unreviewed=with_unreviewed)

    def _full(self, entry: labeling.Labelled) -> Sample | None:
        if entry.full is None:
            return None
        lines = visible.lines_of(entry.full, entry.image.covers)
        return Sample(partial(self._pixels, self._use(entry.image)), lines)

    def _use(self, image: Image) -> str:
        """Watch the photo from now on, and return the name that `_pixels` takes."""
        self._image_ids.append(image.pk)
        return f"{image.pk} {image.height} {image.width} {visibility.served_path(image)}"

    def _pixels(self, name: str) -> Pixels:
        """A deleted file reads as black until the next `check`: an error here would strand other GPUs."""
        image_id, height, width, path = name.split(" ", 3)
        try:
            return files.pixels(path)
        except FileNotFoundError:
            self._missing.append((int(image_id), path))
            return np.zeros((int(height), int(width), 3), np.uint8)
