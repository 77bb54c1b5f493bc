"""A project's labels as the samples that training and scoring take."""

from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import orjson
from django.utils import timezone

from annotation.images import files, visibility
from annotation.images.models import Image, Split
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.projects.models import Project
from mlcore.photos import Pixels
from mlcore.training.sample_file import WeakSampleFile
from mlcore.training.samples import Sample, TrainingLabels

COUNTS = ("full_images", "weak_images", "lines", "keywords", "confirmed_boxes")


class PhotoWithheld(Exception):
    """A photo of the snapshot may no longer be used as it was then."""


@dataclass(frozen=True, slots=True)
class TrainingData:
    labels: TrainingLabels
    image_ids: "array[int]"
    counts: dict[str, int]
    """One for each of `COUNTS`, which a model version records."""


@dataclass(frozen=True, slots=True)
class _PhotoRef:
    """What it takes to load a photo with no query. Samples that wait on disk hold it as a string."""

    image_id: int
    height: int
    width: int
    path: str

    def encode(self) -> str:
        return orjson.dumps([self.image_id, self.height, self.width, self.path]).decode()

    @classmethod
    def decode(cls, text: str) -> Self:
        return cls(*orjson.loads(text))


class Snapshot:
    """Gives samples of the visible photos, and tells when one of those has since been withheld."""

    def __init__(self, project: Project) -> None:
        self._project, self._taken_at = project, timezone.now()
        self._image_ids = array("q")
        self._missing: list[_PhotoRef] = []

    @contextmanager
    def for_training(self, *, with_unreviewed: bool) -> Iterator[TrainingData]:
        """Yield the train split's samples. Weak labels wait in a temporary file, and photos in storage."""
        full, image_ids, counts = [], array("q"), Counter(dict.fromkeys(COUNTS, 0))
        with closing(WeakSampleFile(lambda text: self._pixels(_PhotoRef.decode(text)))) as weak:
            for entry in self._labelled(Split.TRAIN, with_unreviewed):
                if sample := self._full_sample(entry):
                    full.append(sample)
                    counts.update(full_images=1, lines=sum(not line.illegible for line in sample.lines or ()))
                elif entry.weak and (keywords := visible.keywords_of(entry.weak, entry.image.covers)):
                    weak.add(self._track(entry.image).encode(), keywords)
                    confirmed = sum(len(keyword.boxes or ()) for keyword in keywords)
                    counts.update(weak_images=1, keywords=len(keywords), confirmed_boxes=confirmed)
                else:
                    continue
                image_ids.append(entry.image.pk)
            yield TrainingData(TrainingLabels(full, weak), image_ids, dict(counts))

    def for_scoring(self, split: Split) -> list[Sample]:
        return list(filter(None, map(self._full_sample, self._labelled(split, False))))

    def check(self) -> None:
        """Raise `PhotoWithheld` if a sample's photo has been erased, blurred anew or sent back to wait."""
        withheld = visibility.withheld_since(self._project.pk, self._taken_at).values_list("pk", flat=True)
        if withheld and np.isin(list(withheld), self._image_ids).any():
            raise PhotoWithheld
        if self._missing:
            photo = self._missing[0]
            image = Image.objects.filter(visibility.visible(), pk=photo.image_id).first()
            if image is None or visibility.served_path(image) != photo.path:
                raise PhotoWithheld
            raise files.lost(image)

    def _labelled(self, split: Split, with_unreviewed: bool) -> Iterator[labeling.Labelled]:
        images = labeling.labelled_images(self._project, with_unreviewed=with_unreviewed)
        image_ids = array("q", images.filter(group__split=split).values_list("pk", flat=True).iterator())
        return labeling.labelled(self._project, image_ids, with_unreviewed=with_unreviewed)

    def _full_sample(self, entry: labeling.Labelled) -> Sample | None:
        if entry.full is None:
            return None
        lines = visible.lines_of(entry.full, entry.image.covers)
        return Sample(partial(self._pixels, self._track(entry.image)), lines)

    def _track(self, image: Image) -> _PhotoRef:
        """Add the photo to those that `check` covers, and return a reference to its served copy."""
        self._image_ids.append(image.pk)
        return _PhotoRef(image.pk, image.height, image.width, visibility.served_path(image))

    def _pixels(self, photo: _PhotoRef) -> Pixels:
        """Load the photo, or black pixels if its file is gone.

        The next `check` raises for it. Raising here would leave the other GPUs waiting for this one.
        """
        try:
            return files.pixels(photo.path)
        except FileNotFoundError:
            self._missing.append(photo)
            return np.zeros((photo.height, photo.width, 3), np.uint8)
