"""A project's labels as the samples that training and scoring take."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import orjson
from django.utils import timezone

from annotation.images import files, visibility
from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Annotation, Kind
from annotation.learning import selectors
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
        """Yield the samples to train on. Weak labels wait in a temporary file, and photos in storage."""
        images = selectors.images_to_train_on(self._project, with_unreviewed=with_unreviewed)
        wanted = array("q", images.values_list("pk", flat=True).iterator())
        full, image_ids, counts = [], array("q"), Counter(dict.fromkeys(COUNTS, 0))
        with closing(WeakSampleFile(lambda text: self._pixels(_PhotoRef.decode(text)))) as weak:
            for entry in labeling.labelled(self._project, wanted, with_unreviewed=with_unreviewed):
                if entry.full:
                    full.append(sample := self._sample(entry.full, entry.image))
                    counts.update(full_images=1, lines=sum(not line.illegible for line in sample.lines or ()))
                elif entry.weak and (keywords := visible.keywords_of(entry.weak, entry.image.covers)):
                    weak.add(self._track(entry.image).encode(), keywords)
                    confirmed = sum(len(keyword.boxes or ()) for keyword in keywords)
                    counts.update(weak_images=1, keywords=len(keywords), confirmed_boxes=confirmed)
                else:
                    continue
                image_ids.append(entry.image.pk)
            yield TrainingData(TrainingLabels(full, weak), image_ids, dict(counts))

    def for_scoring(self, labels: Iterable[AcceptedLabel]) -> dict[Sample, Image]:
        """Return the labels' samples, each with its image."""
        samples = ((self._sample(label.annotation, label.image), label.image) for label in labels)
        return {sample: image for sample, image in samples if sample.lines is not None or sample.keywords}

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

    def _sample(self, label: Annotation, image: Image) -> Sample:
        load = partial(self._pixels, self._track(image))
        if label.kind == Kind.FULL:
            return Sample(load, visible.lines_of(label, image.covers))
        return Sample(load, None, visible.keywords_of(label, image.covers))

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
