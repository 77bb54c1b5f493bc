"""A project's labels as the samples that training and scoring take."""

from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

from annotation.images import files
from annotation.images.models import Split
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.projects.models import Project
from mlcore.training.samples import Labels, Sample
from mlcore.training.spool import Spool

COUNTS = ("full_images", "weak_images", "lines", "keywords", "confirmed_boxes")


@dataclass(frozen=True, slots=True)
class Material:
    labels: Labels
    image_ids: "array[int]"
    counts: dict[str, int]
    """One for each of `COUNTS`, which a model version records."""


@contextmanager
def for_training(project: Project, *, with_unreviewed: bool) -> Iterator[Material]:
    """The train split as it is now. Weak labels are on disk for the while, and photos stay in storage."""
    full, image_ids, counts = [], array("q"), Counter(dict.fromkeys(COUNTS, 0))
    with closing(Spool(files.pixels)) as weak:
        for entry in _labelled(project, Split.TRAIN, with_unreviewed):
            if sample := _full(entry):
                full.append(sample)
                counts.update(full_images=1, lines=sum(not line.illegible for line in sample.lines or ()))
            elif entry.weak and (keywords := visible.keywords_of(entry.weak, entry.image.covers)):
                weak.add(str(entry.image.served), keywords)
                confirmed = sum(len(keyword.boxes or ()) for keyword in keywords)
                counts.update(weak_images=1, keywords=len(keywords), confirmed_boxes=confirmed)
            else:
                continue
            image_ids.append(entry.image.pk)
        yield Material(Labels(full, weak), image_ids, dict(counts))


def for_scoring(project: Project, split: Split) -> list[Sample]:
    return list(filter(None, map(_full, _labelled(project, split, False))))


def _labelled(project: Project, split: Split, with_unreviewed: bool) -> Iterator[labeling.Labelled]:
    images = labeling.labelled_images(project, with_unreviewed=with_unreviewed).filter(scene__split=split)
    image_ids = array("q", images.values_list("pk", flat=True).iterator())
    return labeling.labelled(project, image_ids, with_unreviewed=with_unreviewed)


def _full(entry: labeling.Labelled) -> Sample | None:
    if entry.full is None:
        return None
    return Sample(
        partial(files.pixels, str(entry.image.served)), visible.lines_of(entry.full, entry.image.covers)
    )
