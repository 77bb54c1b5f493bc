"""Images with their scores as arrays, and their ranking for weak labels."""

from collections.abc import Iterable

import numpy as np
from django.db.models import Case, Exists, OuterRef, QuerySet, When
from numpy.typing import NDArray

from annotation.images.models import Image, Split
from annotation.labeling.models import AcceptedLabel, ImageScore, Kind
from annotation.projects.models import Project
from mlcore.selection import ranking
from mlcore.selection.image_score import SURE
from mlcore.selection.ranking import Indexes

Mask = NDArray[np.bool_]

_NO_SPLIT, _TRAIN, _VAL_OR_TEST = range(3)


class Pool:
    """A set of images as parallel arrays, with one element for each image."""

    def __init__(self, project: Project, images: QuerySet[Image]) -> None:
        self._project = project
        weak = Exists(AcceptedLabel.objects.filter(image=OuterRef("pk"), kind=Kind.WEAK))
        split = Case(
            When(group__split="", then=_NO_SPLIT),
            When(group__split=Split.TRAIN, then=_TRAIN),
            default=_VAL_OR_TEST,
        )
        rows = images.values_list("pk", "group", split, weak, "score__doubt", "score__line_doubt")
        table = np.array(list(rows), float).reshape(-1, 6)
        ids, groups, splits, has_weak, self._doubts, line_doubts = table[table[:, 0].argsort()].T
        self.ids, self.groups = ids.astype(np.int64), groups.astype(np.int64)
        self.has_weak = has_weak == 1
        self.without_split, self.in_val_or_test = splits == _NO_SPLIT, splits == _VAL_OR_TEST
        self.scored = ~np.isnan(self._doubts)
        self.sure = {Kind.WEAK: self._doubts < SURE, Kind.FULL: line_doubts < SURE}
        """For each kind of label, the images in which the model is sure of what that label would say."""
        self.by_chance = self.in_val_or_test | (
            ranking.stable_uniform(self.groups) < project.random_percent / 100
        )
        """Images that the model may never choose, so that a sample of them is unbiased."""

    def among(self, image_ids: Iterable[int]) -> Mask:
        return np.isin(self.ids, np.fromiter(image_ids, np.int64))

    def rank(self, which: Mask) -> Indexes:
        """Return the positions of the scored images in `which`, the best for a weak label first."""
        scores = ImageScore.objects.filter(image__project=self._project)
        texts = dict(scores.values_list("image", "text").iterator())
        labels = self._project.accepted_labels.filter(kind=Kind.WEAK).values_list("text", flat=True)
        order = ranking.rank(
            self._doubts[which],
            [texts.get(image_id, "") for image_id in self.ids[which].tolist()],
            (keyword for text in labels.iterator() for keyword in text.split()),
        )
        return np.flatnonzero(which)[order]
