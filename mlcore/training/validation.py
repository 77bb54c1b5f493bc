"""Scoring models on the validation images within a run's time, and fitting their settings there."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random

from mlcore.metrics import Scores, evaluate
from mlcore.networks import Reader
from mlcore.networks.manifest import Settings
from mlcore.regions import Region
from mlcore.training.progress import Tracker
from mlcore.training.samples import Sample, readings

MAX_SHARE = 0.15
"""Of a run's time, the most that one pass over the images may take."""
MIN_IMAGES = 20
MIN_GAIN = 0.3
"""A setting changes only for this much more merit, since less is noise."""
STRIDES = (
    ("growth", 0.15, 0.5, 2.5),
    ("box_threshold", 0.1, 0.3, 0.9),
    ("min_score", 0.1, 0.3, 0.95),
    ("pixel_threshold", 0.1, 0.1, 0.6),
)
"""The settings to fit, the weightiest first: name, stride, least and most."""


def merit(scores: Scores) -> float:
    """A right box saves work even if its text is wrong, and counting it steadies the choice."""
    return scores.end_to_end_f + 0.25 * scores.detection_f


class Validator:
    """The first pass settles how many images there is time for. Later passes use the same ones."""

    def __init__(self, samples: Sequence[Sample], tracker: Tracker) -> None:
        self._samples = Random(0).sample(list(samples), len(samples))
        self._tracker = tracker
        self._settled = False
        self.pass_s = 0.0
        """How long the last pass took."""

    def score(self, reader: Reader) -> Scores:
        began = self._tracker.elapsed_s
        with closing(readings(reader, self._samples)) as pairs:
            scores = evaluate(self._paced(pairs, began + MAX_SHARE * self._tracker.budget_s))
        self._samples, self._settled = self._samples[: scores.images], True
        self.pass_s = self._tracker.elapsed_s - began
        return scores

    def fit(self, reader: Reader, scores: Scores) -> tuple[Settings, Scores]:
        """Walk each setting uphill from the reader's own, which gave `scores`, while the run has time."""
        settings = reader.settings
        for name, stride, least, most in STRIDES:
            first = getattr(settings, name)
            for signed in (stride, -stride):
                while least <= (value := round(getattr(settings, name) + signed, 3)) <= most:
                    if self._tracker.elapsed_s + 1.2 * self.pass_s > self._tracker.budget_s:
                        return settings, scores
                    trial = replace(settings, **{name: value})
                    trial_scores = self.score(reader.tuned(trial))
                    if merit(trial_scores) < merit(scores) + MIN_GAIN:
                        break
                    settings, scores = trial, trial_scores
                if getattr(settings, name) != first:
                    break
        return settings, scores

    def _paced(
        self, pairs: Iterator[tuple[Sequence[Region], list[Region]]], deadline_s: float
    ) -> Iterator[tuple[Sequence[Region], list[Region]]]:
        for count, pair in enumerate(pairs, start=1):
            yield pair
            self._tracker.tick()
            if not self._settled and count >= MIN_IMAGES and self._tracker.elapsed_s > deadline_s:
                return
