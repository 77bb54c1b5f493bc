"""Scoring models on the validation images within a run's time, and fitting their settings there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import get_args

from mlcore.metrics import Scores, evaluate
from mlcore.networks import Reader
from mlcore.networks.lines import read_scene
from mlcore.networks.manifest import Settings, Unit
from mlcore.networks.threads import Result
from mlcore.regions import Region
from mlcore.training.progress import Tracker
from mlcore.training.samples import Sample, legible_lines

MAX_SHARE = 0.05
"""Of a run's time, the most that one pass over the images may take."""
MIN_IMAGES = 20
MIN_GAIN = 0.3
LUCKY_LINES = 1.5
MAX_SIDE = 1920


def _filters(settings: Settings) -> list[Settings]:
    return [
        replace(settings, unit=unit, min_score=score)
        for unit in get_args(Unit)
        for score in (0.6, 0.7, 0.8, 0.9, 0.95)
    ]


def _growths(settings: Settings) -> list[Settings]:
    values = (round(settings.growth + change, 2) for change in (-0.4, -0.2, 0.2, 0.4))
    return [replace(settings, growth=value) for value in values if 0.5 <= value <= 2.5]


def _sizes(settings: Settings) -> list[Settings]:
    return [settings.zoomed(zoom) for zoom in (0.8, 1.25) if settings.max_side * zoom <= MAX_SIDE]


def _thresholds(settings: Settings) -> list[Settings]:
    return [replace(settings, box_threshold=value) for value in (0.4, 0.6, 0.7, 0.8)] + [
        replace(settings, pixel_threshold=value) for value in (0.2, 0.5)
    ]


def _scales(settings: Settings) -> list[Settings]:
    return [replace(settings, multi_scale=not settings.multi_scale)]


STAGES = (
    (_filters, 1.5),
    (_growths, 3.0),
    (_thresholds, 2.5),
    (_sizes, 2.5),
    (_scales, 3.0),
    (_filters, 1.5),
)
"""The settings to try, the weightiest first, and about how many plain passes each stage costs."""
FITTING_PASSES = sum(cost for _trials, cost in STAGES) - 3.0
"""Each network ignores either the growth or the scales."""


def merit(scores: Scores) -> float:
    """A right box saves work even if its text is wrong, and counting it steadies the choice."""
    return scores.end_to_end_f + 0.25 * scores.detection_f


class Validator:
    """The first pass settles how many images there is time for. Later passes use the same ones."""

    def __init__(self, samples: Sequence[Sample], tracker: Tracker, count: int | None = None) -> None:
        self.samples = Random(0).sample(list(samples), len(samples))[:count]
        self._tracker = tracker
        self._settled = count is not None
        self.pass_s = 0.0
        """How long the last plain pass took."""

    @property
    def noise(self) -> float:
        """The merit that a lucky line or two would bring. A smaller lead proves nothing."""
        return max(MIN_GAIN, 100 * LUCKY_LINES / max(legible_lines(self.samples), 1))

    def score(self, reader: Reader) -> Scores:
        began = self._tracker.elapsed_s
        [scores] = self._compare(reader, [reader.settings])
        self.samples, self._settled = self.samples[: scores.images], True
        self.pass_s = self._tracker.elapsed_s - began
        return scores

    def fit(self, reader: Reader, scores: Scores, spare_s: float = 0) -> tuple[Settings, Scores]:
        """Improve on the reader's settings, which gave `scores`, until only `spare_s` of the run is left."""
        settings = reader.settings
        for trials_around, passes in STAGES:
            same = getattr(settings, reader.ignored)
            trials = [each for each in trials_around(settings) if getattr(each, reader.ignored) == same]
            if not trials or self._tracker.left_s - spare_s < passes * self.pass_s:
                continue
            tried = zip(trials, self._compare(reader, trials), strict=True)
            best = max(tried, key=lambda pair: merit(pair[1]))
            if merit(best[1]) >= merit(scores) + self.noise:
                settings, scores = best
        return settings, scores

    def each(self, reader: Reader, function: Callable[[Sample], Result]) -> Iterator[Result]:
        """The function's result for each image, with the run's reports kept going."""
        deadline_s = self._tracker.elapsed_s + MAX_SHARE * self._tracker.budget_s
        with closing(reader.map(function, self.samples)) as results:
            for count, result in enumerate(results, start=1):
                yield result
                self._tracker.tick()
                if not self._settled and count >= MIN_IMAGES and self._tracker.elapsed_s > deadline_s:
                    return

    def _compare(self, reader: Reader, trials: Sequence[Settings]) -> list[Scores]:
        def read(sample: Sample) -> Sequence[tuple[Sequence[Region], list[Region]]]:
            scene, pairs = reader.look(sample.load()), []
            for scene.settings in trials:
                pairs.append((sample.lines or (), read_scene(scene)))
            return pairs

        return [evaluate(pairs) for pairs in zip(*self.each(reader, read), strict=True)]
