"""Images with their scores as arrays, and their ranking for one kind of label."""

from collections import Counter
from collections.abc import Iterable
from itertools import compress

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet
from numpy.typing import NDArray

from annotation.images.models import Image, Split
from annotation.labeling import selectors as labeling
from annotation.labeling.models import AcceptedLabel, ImageScore, Kind, Reason, Route
from annotation.projects.models import Project
from annotation.selection import timing
from annotation.selection.eligibility import doubtful_matches
from mlcore.batching import batches
from mlcore.selection import label_time, ranking
from mlcore.selection.image_score import DESCRIPTOR_BYTES
from mlcore.selection.ranking import Floats, Indexes

Mask = NDArray[np.bool_]

_NUMBERS = ("boxes", "faint", "undetected", "unread", "headline")


class Pool:
    """A set of images as parallel arrays, with one element for each image."""

    def __init__(self, project: Project, images: QuerySet[Image]) -> None:
        self._project = project
        weak = Exists(AcceptedLabel.objects.filter(image=OuterRef("pk"), kind=Kind.WEAK))
        own = (f"score__{name}" for name in ("route", "characters", "look", *_NUMBERS))
        rows = list(images.order_by("pk").values_list("pk", "group", "group__split", weak, *own))
        columns = zip(*rows, strict=True) if rows else [()] * (7 + len(_NUMBERS))
        ids, groups, splits, has_weak, routes, self._characters, self._looks, *numbers = columns
        self.ids, self.groups = np.array(ids, np.int64), np.array(groups, np.int64)
        self.has_weak = np.array(has_weak, bool)
        self._numbers = dict(zip(_NUMBERS, np.array(numbers, float), strict=True))
        self.scored = ~np.isnan(self._numbers["boxes"])
        self.without_split = np.array(splits, str) == ""
        self.held_out = ~self.without_split & (np.array(splits, str) != Split.TRAIN)
        self._blank = self._numbers["boxes"] + self._numbers["faint"] == 0
        """Images where the model finds nothing. Each is empty or its worst failure, so counts as average."""
        self.by_chance = self.held_out | (ranking.stable_uniform(self.groups) < project.random_percent / 100)
        """Images that the model may never choose, so that a sample of them is unbiased."""

        self.routes = np.array([route or "" for route in routes], "U10")
        self.routes[self.has_weak & (self.routes == Route.UNREAD)] = ""
        doubtful = doubtful_matches(project).values_list("image", flat=True)
        self.routes[self.among(doubtful)] = Route.DOUBTFUL
        self.routes[self.among(labeling.flagged(project).values_list("pk", flat=True))] = Route.UNMATCHED

    def among(self, image_ids: Iterable[int]) -> Mask:
        return np.isin(self.ids, np.fromiter(image_ids, np.int64))

    def seconds(self, kind: str) -> Floats:
        """Predict the seconds that each image's label of this kind takes."""
        timed = timing.task_times(self._project, kind)
        seconds = np.full(len(self.ids), timed.usual)
        if kind == Kind.FULL:
            boxes = np.column_stack([self._numbers["boxes"], self._numbers["faint"]])[self.scored]
            seconds[self.scored] = label_time.predict_seconds(boxes, timed.usual, timed.boxes, timed.seconds)
            seconds[self._blank] = timed.usual
        return seconds

    def rank(
        self, kind: str, which: Mask, seconds: Floats, rng: np.random.Generator
    ) -> tuple[Indexes, NDArray[np.str_]]:
        """Return the positions of the images in `which`, best first, and a `Reason` for every image."""
        reasons, numbers = np.full(len(self.ids), Reason.CHANCE.value, "U10"), self._numbers
        if not which.any():
            return np.flatnonzero(which), reasons
        doubt, legible = numbers["headline"], None
        if kind == Kind.FULL:
            doubt = numbers["undetected"] + numbers["unread"] + (self.routes == Route.UNMATCHED)
            doubt[self._blank] += max(np.nanmean(doubt), 1)
            legible = np.where(self._blank, np.nanmean(numbers["boxes"]), numbers["boxes"])[which]
        candidates = ranking.Candidates(
            doubt[which],
            legible,
            list(compress(self._characters, which)),
            _as_array(compress(self._looks, which)),
            seconds[which],
        )
        order, strongest = ranking.rank(candidates, self._training_coverage(kind), rng)
        reasons[which] = np.array(ranking.REASONS)[strongest]
        return np.flatnonzero(which)[order], reasons

    def _training_coverage(self, kind: str) -> ranking.LabelledSet:
        """Return the characters and image embeddings that the train split already has.

        Only full labels train the detector, so weakly labelled images don't count when ranking for full
        tasks.
        """
        labels = self._project.accepted_labels.filter(image__group__split=Split.TRAIN)
        characters = Counter[str]()
        for texts in batches(labels.exclude(kind=Kind.CONFIRM).values_list("text", flat=True).iterator()):
            characters.update("".join(texts))
        covering = labels.filter(Q(kind=kind) | Q(kind=Kind.FULL)).values("image")
        looks = ImageScore.objects.filter(image__in=covering).order_by("pk").values_list("look", flat=True)
        return ranking.LabelledSet(characters, _as_array(looks))


def _as_array(looks: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex("".join(looks)), np.uint8).reshape(-1, DESCRIPTOR_BYTES)
