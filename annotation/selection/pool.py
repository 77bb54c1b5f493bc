"""Images with their appraisals as arrays, and their ranking for one kind of label."""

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
    """Every array has an element for each image."""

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
        """The model sees nothing: an empty photo or its worst failure, so it counts as a usual one."""
        self.by_chance = self.held_out | (ranking.stable_uniform(self.groups) < project.random_percent / 100)
        """These are never the model's to choose, so what is drawn from them is a fair sample."""

        self.routes = np.array([route or "" for route in routes], "U10")
        self.routes[self.has_weak & (self.routes == Route.UNREAD)] = ""
        doubtful = doubtful_matches(project).values_list("image", flat=True)
        self.routes[self.among(doubtful)] = Route.DOUBTFUL
        self.routes[self.among(labeling.flagged(project).values_list("pk", flat=True))] = Route.UNMATCHED

    def among(self, image_ids: Iterable[int]) -> Mask:
        return np.isin(self.ids, np.fromiter(image_ids, np.int64))

    def seconds(self, kind: str) -> Floats:
        """What each image's label of this kind should take."""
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
        """The positions of those of the scored images, best first; and a `Reason` for every image."""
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
        """Only full labels teach the detector, so for those a look that weak labels cover is still new."""
        labels = self._project.accepted_labels.filter(image__group__split=Split.TRAIN)
        characters = Counter[str]()
        for texts in batches(labels.exclude(kind=Kind.CONFIRM).values_list("text", flat=True).iterator()):
            characters.update("".join(texts))
        covering = labels.filter(Q(kind=kind) | Q(kind=Kind.FULL)).values("image")
        looks = ImageScore.objects.filter(image__in=covering).order_by("pk").values_list("look", flat=True)
        return ranking.LabelledSet(characters, _as_array(looks))


def _as_array(looks: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex("".join(looks)), np.uint8).reshape(-1, DESCRIPTOR_BYTES)
