"""The learning itself: steps on both streams, with pauses to score and to save."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from mlcore.metrics import Scores
from mlcore.networks import Reader, load_reader
from mlcore.networks.learner import Learner
from mlcore.training.checkpoints import Checkpoints, State
from mlcore.training.optimiser import Optimiser
from mlcore.training.progress import Tracker
from mlcore.training.samples import Sample
from mlcore.training.streams import WeakStream, full_batches
from mlcore.training.validation import Validator, merit

MIN_STEPS = 2
"""Made even if loading and scoring have used up the time."""
MATCHING_SHARE = 0.15
SAVING_INTERVAL_S = 30.0
MAX_EPOCHS = 150
"""Going over a few photos more often than this teaches them by heart, so such a run ends early."""


@dataclass(frozen=True)
class Run:
    learner: Learner
    device: torch.device
    state: State
    tracker: Tracker
    validator: Validator
    checkpoints: Checkpoints

    def learn(self, full: Sequence[Sample], weak: Sequence[Sample], first: Reader, seed: int) -> None:
        """Train for the time that is left. `first` is the starting model."""
        state, tracker, recipe = self.state, self.tracker, self.learner.recipe(self.device)
        live, seed = self.learner.reader(), seed + state.step
        most_steps = MAX_EPOCHS * (len(full) + len(weak)) / recipe.patches
        with (
            closing(Optimiser(self.learner, self.device)) as optimiser,
            closing(full_batches(full, recipe, first.tuned(live.settings), seed)) as batches,
            closing(WeakStream(weak, recipe, live, seed)) as keywords,
        ):
            if state.tensors:
                optimiser.restore(state.tensors, state.step)
            resumed_s, matching_s = tracker.elapsed_s, 0.0
            while state.checked < state.checks:
                least = tracker.step + MIN_STEPS
                goal = (state.checked + 1) / state.checks
                while (share := self._share(most_steps)) < goal or tracker.step < least:
                    # Matching a photo costs more than a step, so it gets a share of the time.
                    if matching_s <= MATCHING_SHARE * ((now := tracker.elapsed_s) - resumed_s):
                        keywords.match_next()
                        matching_s += tracker.elapsed_s - now
                    losses = optimiser.step(replace(next(batches), matches=keywords.draw()), share)
                    tracker.stepped(losses, max(keywords.matched, tracker.matched))
                    if tracker.elapsed_s - state.elapsed_s > SAVING_INTERVAL_S:
                        self._save(optimiser)
                self._check(optimiser)
                self._save(optimiser)

    def _share(self, most_steps: float) -> float:
        """How much of the learning is done."""
        span = max(self.state.ends_s - self.state.began_s, 1e-3)
        return max((self.tracker.elapsed_s - self.state.began_s) / span, self.tracker.step / most_steps)

    def _check(self, optimiser: Optimiser) -> None:
        """Score the tempered weights. At the end, the whole change is kept if it is clearly better."""
        state, folder = self.state, self.checkpoints.model(self.tracker.step)
        with optimiser.tempered():
            scores = self._score(folder)
        if state.checked + 1 == state.checks:
            with TemporaryDirectory() as scratch:
                if merit(whole := self._score(Path(scratch))) > merit(scores) + 2 * self.validator.noise:
                    scores = whole
                    shutil.copytree(scratch, folder, dirs_exist_ok=True)
        # Later weights have seen more, so earlier ones need a clear lead.
        if state.best is None or merit(scores) + 3 * self.validator.noise >= merit(state.best):
            state.best, state.best_step = scores, self.tracker.step
        state.checked, state.pass_s = state.checked + 1, self.validator.pass_s
        self.tracker.validated(scores)

    def _score(self, folder: Path) -> Scores:
        """The weights as they will be used: from their files, on the inference runtime."""
        self.learner.save(folder)
        return self.validator.score(load_reader(folder))

    def _save(self, optimiser: Optimiser) -> None:
        state, tracker = self.state, self.tracker
        state.elapsed_s, state.step, state.matched = tracker.elapsed_s, tracker.step, tracker.matched
        state.tensors = optimiser.snapshot()
        self.checkpoints.save(state)
