"""Scoring models on the validation images within a run's time, and fitting their settings."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from random import Random
from typing import NamedTuple, get_args

from mlcore.metrics import Scores
from mlcore.networks.lines import read_image
from mlcore.networks.manifest import Settings, Unit
from mlcore.networks.reader import Reader
from mlcore.networks.threads import Result
from mlcore.regions import Region
from mlcore.training.progress import ProgressTracker
from mlcore.training.samples import Sample, legible_lines, score_readings

MAX_SHARE = 0.05
"""Of a run's time, the most that one pass over the images may take."""
MIN_IMAGES = 20
MIN_GAIN = 0.3
CHANCE_LINES = 1.5
DETECTION_NOISE = 30
"""The noise in the score of a setting that changes detection is this over the root of the number of lines."""
MIN_IMAGES_TO_FIT = 32
"""Fewer images may hold no two words side by side, from which the unit of text shows."""
MAX_SIDE = 1920

LINES_PER_IMAGE = 8
"""A full label weighs as much as this many weak ones in the score that models are chosen by."""

Read = tuple[Sample, list[Region]]


class Fit(NamedTuple):
    settings: Settings
    scores: Scores
    """Of the val images alone."""
    better_unit: str
    """The unit that suits the labels clearly better than the reader's, if any."""


def _min_scores(settings: Settings) -> list[Settings]:
    return [replace(settings, min_score=score) for score in (0.6, 0.7, 0.8, 0.9, 0.95)]


def _filters(settings: Settings) -> list[Settings]:
    return [each for unit in get_args(Unit) for each in _min_scores(replace(settings, unit=unit))]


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


def _units(samples: Sequence[Sample]) -> int:
    """Count the legible lines and the weak labels, as at least one."""
    return max(legible_lines(samples) + sum(sample.lines is None for sample in samples), 1)


def loses_keywords(scores: Scores, rival: Scores) -> bool:
    return rival.keywords_read - scores.keywords_read > 100 * CHANCE_LINES / max(scores.weak_images, 1)


def _chance_gain(samples: Sequence[Sample]) -> float:
    """Return the gain in score that a line or two could bring by chance. A smaller gain is ignored."""
    return max(MIN_GAIN, 100 * CHANCE_LINES / _units(samples))


def _detection_noise(samples: Sequence[Sample]) -> float:
    return max(_chance_gain(samples), DETECTION_NOISE / math.sqrt(_units(samples)))


@dataclass(frozen=True, slots=True)
class _SearchStage:
    trials_around: Callable[[Settings], list[Settings]]
    passes: float
    """About how many plain passes over its images it costs."""
    least_gain: Callable[[Sequence[Sample]], float] = _detection_noise
    least_images: int = 0
    """Train images pad val up to this number.

    They show how labels are drawn, not what the detector misses.
    """

    def trials(self, reader: Reader, settings: Settings) -> list[Settings]:
        same = getattr(settings, reader.unused_setting)
        return [each for each in self.trials_around(settings) if getattr(each, reader.unused_setting) == same]


STAGES = (
    _SearchStage(_filters, 1.5, _chance_gain, MIN_IMAGES_TO_FIT),
    _SearchStage(_growths, 3.0, _chance_gain, MIN_IMAGES_TO_FIT),
    _SearchStage(_thresholds, 2.5),
    _SearchStage(_sizes, 2.5),
    _SearchStage(_scales, 3.0),
    _SearchStage(_min_scores, 1.2),
)
"""The stages of the settings search, the most important first."""


def selection_score(scores: Scores) -> float:
    """Return the score that checkpoints and settings are chosen by.

    Detection F counts too, since a right box saves work even if its text is wrong.
    """
    weak = scores.weak_images / max(scores.weak_images + LINES_PER_IMAGE * scores.images, 1)
    return (1 - weak) * (scores.end_to_end_f + 0.25 * scores.detection_f) + weak * scores.keywords_read


class Validator:
    """Scores models on the val images. The first pass fixes how many there is time for."""

    def __init__(
        self,
        val: Sequence[Sample],
        tracker: ProgressTracker,
        count: int | None = None,
        train: Sequence[Sample] = (),
    ) -> None:
        kinds = (
            [sample for sample in _shuffled(val) if (sample.lines is None) == weak] for weak in (False, True)
        )
        # The kinds take turns, so that both remain if there is no time for all.
        self.samples = list(filter(None, chain.from_iterable(zip_longest(*kinds))))[:count]
        self._train = list(
            islice((one for one in _shuffled(train) if legible_lines([one])), MIN_IMAGES_TO_FIT)
        )
        self._tracker = tracker
        self._settled = count is not None
        self.pass_s = 0.0
        """How long the last plain pass took."""

    @property
    def noise(self) -> float:
        return _chance_gain(self.samples)

    def fitting_s(self, reader: Reader) -> float:
        """About how long `fit` takes."""
        stages = (stage for stage in self._stages() if stage.trials(reader, reader.settings))
        return sum(self._seconds_per_image(stage) * len(self._samples_for(stage)) for stage in stages)

    def score(self, reader: Reader) -> Scores:
        began = self._tracker.elapsed_s
        [read] = self._read(reader, [reader.settings], self.samples)
        self.samples, self._settled = self.samples[: len(read)], True
        self.pass_s = self._tracker.elapsed_s - began
        return score_readings(read)

    def is_worse(self, scores: Scores, rival: Scores) -> bool:
        """Whether the scores trail the rival's in all, or on one kind of label.

        More keywords read make up for a loss in F that chance could bring.
        """
        full = [sample for sample in self.samples if sample.lines is not None]
        allowed = _detection_noise(full) if scores.keywords_read > rival.keywords_read else 0
        return (
            selection_score(scores) < selection_score(rival)
            or scores.end_to_end_f < rival.end_to_end_f - allowed
            or loses_keywords(scores, rival)
        )

    def fit(self, reader: Reader, scores: Scores, spare_s: float = 0, *, keep_unit: bool = False) -> Fit:
        """Improve on the reader's settings, which gave `scores`, until only `spare_s` of the run is left."""
        settings, better_unit = reader.settings, ""
        for stage in self._stages():
            trials, samples = stage.trials(reader, settings), self._samples_for(stage)
            affordable = (self._tracker.left_s - spare_s) / self._seconds_per_image(stage)
            if not trials or affordable < len(self.samples):
                continue
            samples = samples[: int(min(affordable, len(samples)))]
            filled = len(samples) > len(self.samples)
            readings = self._read(reader, [*trials, settings] if filled else trials, samples)
            results = [score_readings(read) for read in readings]
            merits = [
                -math.inf if loses_keywords(each, scores) else selection_score(each) for each in results
            ]
            before = merits.pop() if filled else selection_score(scores)
            gains = [at for at, merit in enumerate(merits) if merit >= before + stage.least_gain(samples)]
            gains.sort(key=lambda at: -merits[at])
            if gains and trials[gains[0]].unit != settings.unit:
                better_unit = trials[gains[0]].unit
            if allowed := [at for at in gains if not keep_unit or trials[at].unit == settings.unit]:
                best = allowed[0]
                settings, scores = trials[best], score_readings(readings[best][: len(self.samples)])
        return Fit(settings, scores, better_unit)

    def each(
        self, reader: Reader, function: Callable[[Sample], Result], samples: Sequence[Sample]
    ) -> Iterator[Result]:
        """Map the function over the samples, reporting progress meanwhile."""
        deadline_s = self._tracker.elapsed_s + MAX_SHARE * self._tracker.budget_s
        with closing(reader.map(function, samples)) as results:
            for count, result in enumerate(results, start=1):
                yield result
                self._tracker.tick()
                if not self._settled and count >= MIN_IMAGES and self._tracker.elapsed_s > deadline_s:
                    return

    def _stages(self) -> Sequence[_SearchStage]:
        """Return none without full labels, since keywords don't show which boxes are extra."""
        return STAGES if legible_lines(self.samples) else ()

    def _samples_for(self, stage: _SearchStage) -> list[Sample]:
        full = sum(sample.lines is not None for sample in self.samples)
        return self.samples + self._train[: max(stage.least_images - full, 0)]

    def _seconds_per_image(self, stage: _SearchStage) -> float:
        return stage.passes * self.pass_s / len(self.samples)

    def _read(
        self, reader: Reader, trials: Sequence[Settings], samples: list[Sample]
    ) -> list[Sequence[Read]]:
        """For each trial, each sample with the model's lines."""

        def read(sample: Sample) -> list[Read]:
            encoded, pairs = reader.encode(sample.load()), list[Read]()
            for encoded.settings in trials:
                pairs.append((sample, read_image(encoded)))
            return pairs

        return list(zip(*self.each(reader, read, samples), strict=True))


def _shuffled(samples: Sequence[Sample]) -> list[Sample]:
    return Random(0).sample(list(samples), len(samples))
