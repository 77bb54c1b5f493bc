"""Choosing among the candidates of all views: one for each line, and illegible ones where none reads."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

import numpy as np
import shapely

from mlcore.geometry import to_shapely
from mlcore.networks import settling
from mlcore.networks.encoded_image import EncodedImage
from mlcore.networks.lines import in_reading_order, is_sideways, region_of, tight
from mlcore.prefill import views
from mlcore.prefill.alternatives import with_alternatives
from mlcore.prefill.views import Candidate
from mlcore.regions import Region
from mlcore.text import fold

SAME_BOX = 0.5
"""The intersection over union above which two views show the same line."""
CLASH = 0.5
"""Two lines can't both be offered if they share this much of the smaller."""
PER_AGREEING_VIEW = 0.1
DETECTION_WEIGHT, USUAL_DETECTION = 0.4, 0.8
SHORT_TEXT_PENALTY = {1: 0.3, 2: 0.1}
"""By the number of letters. A window or a logo often reads confidently as one or two."""
MAX_NAMES = 2


class Vote:
    """One photo's candidates, with how they overlap. It can be counted under several settings."""

    def __init__(self, candidates: Sequence[Candidate], *, quick: bool = False) -> None:
        """If `quick`, there is only one view, and each line counts as if one more agreed."""
        self._candidates, self._presumed_views = candidates, int(quick)
        self._texts = [fold(each.reading.text) for each in candidates]
        self._twins: list[list[int]] = [[] for _each in candidates]
        """For each candidate, those of other views with the same box."""
        self._clashes: list[set[int]] = [set() for _each in candidates]
        shapes = to_shapely([each.reading.track for each in candidates])
        firsts, seconds = shapely.STRtree(shapes).query(shapes)
        areas = shapely.area(shapes)
        overlaps = shapely.area(shapely.intersection(shapes[firsts], shapes[seconds]))
        for one, other, shared in zip(firsts.tolist(), seconds.tolist(), overlaps, strict=True):
            if shared >= CLASH * min(areas[one], areas[other]):
                self._clashes[one].add(other)
            is_same_box = shared > SAME_BOX * (areas[one] + areas[other] - shared)
            if is_same_box and candidates[one].view != candidates[other].view:
                self._twins[one].append(other)
        self._trust = [self._trust_in(index) for index in range(len(candidates))]

    @classmethod
    def on(cls, encoded: EncodedImage) -> Self:
        """Read the photo in all views."""
        return cls(views.candidates(encoded, views.lines_in_view(encoded), quick=False))

    def suggestions(self, encoded: EncodedImage) -> list[Region]:
        """Return the lines to offer under the image's settings, in reading order."""
        settings, taken = encoded.settings, set[int]()
        trusted = (
            index
            for index in self._by_trust(range(len(self._candidates)))
            if self._texts[index] and self._trust[index] >= settings.min_trust
        )
        legible = self._disjoint(trusted, taken)
        detections = np.array([each.detection for each in self._candidates])
        seen_twice = (
            index
            for index in np.argsort(-detections).tolist()
            if self._twins[index] and detections[index] >= settings.illegible_threshold
        )
        illegible = self._disjoint(seen_twice, taken)
        sideways = is_sideways([self._candidates[index].reading for index in legible])
        regions = [self._legible(encoded, index, sideways) for index in legible]
        regions += [self._illegible(encoded, index) for index in illegible]
        return in_reading_order([region for region in regions if region])

    def _trust_in(self, index: int) -> float:
        """Return the recogniser's confidence, adjusted by the other evidence that the line is right."""
        candidate, text = self._candidates[index], self._texts[index]
        agreeing = {self._candidates[twin].view for twin in self._twins[index] if self._texts[twin] == text}
        return (
            candidate.reading.confidence
            + PER_AGREEING_VIEW * (len(agreeing) + self._presumed_views)
            + DETECTION_WEIGHT * (candidate.detection - USUAL_DETECTION)
            - SHORT_TEXT_PENALTY.get(len(text), 0)
        )

    def _by_trust(self, indices: Iterable[int]) -> list[int]:
        return sorted(indices, key=lambda index: -self._trust[index])

    def _disjoint(self, ranked: Iterable[int], taken: set[int]) -> list[int]:
        """Take each candidate in turn that clashes with none taken so far."""
        chosen = []
        for index in ranked:
            if taken.isdisjoint(self._clashes[index]):
                taken.add(index)
                chosen.append(index)
        return chosen

    def _legible(self, encoded: EncodedImage, index: int, sideways: bool) -> Region | None:
        reading = self._candidates[index].reading
        region = region_of(encoded, tight(encoded, reading), reading.confidence, sideways=sideways)
        if not (region and reading.doubts):
            return region
        known = encoded.names.likeliest(settling.lattice_of(reading), MAX_NAMES) if encoded.names else []
        others = [*(name for name, _lead in known), *self._readings(self._twins[index])]
        return with_alternatives(region, others)

    def _illegible(self, encoded: EncodedImage, index: int) -> Region | None:
        """Offer the box without a text. Its faint readings are a key away."""
        reading = self._candidates[index].reading
        region = region_of(encoded, reading, reading.confidence)
        others = self._readings([index, *self._twins[index]])
        return region and with_alternatives(replace(region, text="", doubts=(), illegible=True), others)

    def _readings(self, indices: Iterable[int]) -> list[str]:
        return [self._candidates[index].reading.text for index in self._by_trust(indices)]
