"""Running one process's training steps, each on the data of its stage."""

import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain, count

import torch

from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Stage
from mlcore.networks.trainable import Batch, Supervision, TrainableModel
from mlcore.training import synthetic
from mlcore.training.fine_tuning_stream import FineTuningStream
from mlcore.training.optimiser import Optimiser
from mlcore.training.plan import Plan
from mlcore.training.samples import MIN_LINES, TrainingLabels, legible_lines
from mlcore.training.streams import full_batches
from mlcore.training.weak_stream import WeakStream

MATCHING_SHARE = 0.35
"""The most time that matching may take, as a share of a run in which every step has weak labels."""


class StepRunner(ExitStack):
    """Owns the optimiser and the data streams. Use it in a `with` block, which ends their threads."""

    def __init__(
        self,
        model: TrainableModel,
        device: torch.device,
        labels: TrainingLabels,
        plan: Plan,
        first: Reader,
        unknown: str = "",
    ) -> None:
        """`first` is the starting model, and `unknown` holds the characters that it lacks."""
        super().__init__()
        if model.pretrained and labels.weak and legible_lines(labels.full) < MIN_LINES:
            labels = replace(labels, full=())
        self._model, self._device, self._labels, self._plan = model, device, labels, plan
        model.prepare(
            Supervision(
                full=bool(labels.full),
                weak_photos=len(labels.weak),
                weak_share=labels.weak_share,
                signs=labels.signs() if model.pretrained else (),
                keyword_characters=labels.keyword_characters(),
            )
        )
        live, recipe = model.reader(), model.recipe(device)
        self._first = first.tuned(live.settings)
        self.optimiser = self.enter_context(closing(Optimiser(model, device)))
        if model.pretrained:
            weak: WeakStream = FineTuningStream(labels.weak, recipe, live, plan.seed, first, unknown)
        else:
            weak = WeakStream(labels.weak, recipe, live, plan.seed)
        self.weak = self.enter_context(closing(weak))
        self._streams = self.enter_context(ExitStack())
        self._batches: dict[Stage, Iterator[Batch]] = {}
        self._began, self._matching_s = time.monotonic(), 0.0
        self._weak_share, self._weak_owed = labels.weak_share if model.pretrained else 1.0, 0.0

    def step(self, stage: Stage, share: float) -> dict[str, float]:
        """Make one step, with `share` of the training done, and return its losses."""
        if stage not in self._batches:
            self._streams.close()
            self._batches = {stage: self._streams.enter_context(closing(self._stream(stage)))}
        batch = replace(next(self._batches[stage]), stage=stage)
        if stage == Stage.JOINT:
            batch = self._with_matches(batch)
        self._model.set_stage(stage)
        # Stage one is short and has weights of its own, so its rate doesn't fall with the run's.
        return self.optimiser.step(batch, 0 if stage == Stage.MATCHING else share)

    def _stream(self, stage: Stage) -> Generator[Batch]:
        samples, seed = self._labels.full, self._plan.seed + list(Stage).index(stage) * 2**16
        recipe = self._model.recipe(self._device, stage)
        if stage == Stage.SYNTHETIC:
            texts = chain(self._labels.texts(), self._labels.keywords())
            vocabulary = synthetic.word_sampler(texts, self._plan.words)
            samples = synthetic.GeneratedSigns(vocabulary, self._first.settings.min_side)
        if not samples:
            return (Batch([], [], []) for _ in count())
        return full_batches(samples, recipe, self._first, seed)

    def _with_matches(self, batch: Batch) -> Batch:
        self._weak_owed += self._weak_share
        if self._weak_owed <= 0:
            return batch
        self._weak_owed -= 1
        recipe, now = self._model.recipe(self._device), time.monotonic()
        if recipe.weak_photos or self._matching_s <= MATCHING_SHARE * self._weak_share * (now - self._began):
            self._model.set_stage(None)
            self.weak.match_next()
            self._matching_s += time.monotonic() - now
        return self.weak.add_to(batch)
