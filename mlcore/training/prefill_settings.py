"""Fitting the settings of pre-fill, by the seconds of work that it leaves on the validation images."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlcore.networks.manifest import Settings
from mlcore.networks.reader import Reader
from mlcore.prefill.vote import Vote
from mlcore.prefill.work import seconds_to_correct
from mlcore.training.samples import Sample
from mlcore.training.validation import Validator

PASSES = 4
"""About how many plain passes over its images it costs."""
MAX_IMAGES = 40
NEVER = 2.0
VALUES: dict[str, tuple[Any, ...]] = {
    "min_trust": (0.6, 0.7, 0.8, 0.9, 1.0),
    "illegible_threshold": (0.45, 0.6, 0.75, NEVER),
    "tighten": (False, True),
}
"""The settings hardly affect each other, so each is tried alone."""
MIN_SAVING = 0.01
"""A smaller share of the seconds may be chance, and changes nothing."""
STANDARD_ERRORS = 2


class PrefillFit(NamedTuple):
    settings: Settings
    seconds: float
    """The work that they leave on the val images."""

    def saves_more_than(self, rival: "PrefillFit") -> bool:
        return self.seconds < (1 - MIN_SAVING) * rival.seconds


def seconds_needed(validator: Validator) -> float:
    """About how long `fit` takes."""
    return PASSES * validator.pass_s * len(_samples(validator)) / len(validator.samples)


def fit(reader: Reader, validator: Validator) -> PrefillFit:
    """Return the reader's settings, with those of pre-fill that leave the least work."""
    settings = reader.settings
    varied = {name: {value: replace(settings, **{name: value}) for value in VALUES[name]} for name in VALUES}
    trials = list({settings, *(trial for by_value in varied.values() for trial in by_value.values())})

    def seconds_by_trial(sample: Sample) -> list[float]:
        encoded, seconds = reader.encode(sample.load()), []
        vote = Vote.on(encoded)
        for encoded.settings in trials:
            seconds.append(seconds_to_correct(sample.lines or (), vote.suggestions(encoded)))
        return seconds

    if not (rows := list(validator.each(reader, seconds_by_trial, _samples(validator)))):
        return PrefillFit(settings, 0)
    seconds = dict(zip(trials, np.transpose(rows), strict=True))
    fitted, left = settings, float(seconds[settings].sum())
    for name, by_value in varied.items():
        savings = {value: seconds[settings] - seconds[trial] for value, trial in by_value.items()}
        sure, value = max((_sure_saving(saved), value) for value, saved in savings.items())
        if sure > MIN_SAVING * seconds[settings].sum():
            fitted, left = replace(fitted, **{name: value}), left - savings[value].sum()
    return PrefillFit(fitted, left)


def _sure_saving(by_image: NDArray[np.float64]) -> float:
    """Return the total less its uncertainty, so that a few crowded photos can't decide a setting."""
    return float(by_image.sum() - STANDARD_ERRORS * by_image.std() * np.sqrt(len(by_image)))


def _samples(validator: Validator) -> list[Sample]:
    """Return val images alone: a model is too sure of those that it was trained on."""
    return [sample for sample in validator.samples if sample.lines is not None][:MAX_IMAGES]
