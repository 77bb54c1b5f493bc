"""The training loop: steps on both streams, with validation and checkpoints."""

import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from mlcore.metrics import Scores
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader, load_trainable
from mlcore.networks.trainable import TrainableModel
from mlcore.training import distributed
from mlcore.training.checkpoints import Checkpoints, State
from mlcore.training.optimiser import Optimiser
from mlcore.training.plan import Plan
from mlcore.training.progress import ProgressTracker
from mlcore.training.samples import TrainingLabels
from mlcore.training.step_runner import StepRunner
from mlcore.training.validation import Validator, selection_score

MIN_STEPS = 2
"""Made even if loading and scoring have used up the time."""
SAVING_INTERVAL_S = 30.0
BARELY_TRAINED = 10
"""A starting model whose end-to-end F is below this is trained as a new one would be."""
PRETRAINING = 0.6
"""The share for generated signs, for such a model or with a word list, unless another is asked for."""


@dataclass(frozen=True)
class _WorkerSetup:
    """What the leader sends to the other processes, which need no model of their own."""

    plan: Plan
    files: dict[str, bytes]
    snapshot: dict[str, torch.Tensor]
    step: int
    added_characters: str


def run_worker(gather: Callable[[], AbstractContextManager[TrainingLabels]]) -> None:
    """Follow the leader's steps in another `torchrun` process, on batches of its own.

    The labels are gathered once the leader has begun, which may set some of them aside for val.
    """
    briefing: _WorkerSetup | None = distributed.broadcast()
    if briefing is None:
        return
    plan = replace(briefing.plan, seed=briefing.plan.seed + distributed.rank() * 2**32)
    torch.manual_seed(plan.seed)
    with gather() as labels, TemporaryDirectory() as scratch:
        for name, content in briefing.files.items():
            Path(scratch, name).write_bytes(content)
        model = load_trainable(plan.network, Path(scratch)).to(distributed.device())
        first = load_reader(Path(scratch))
        with StepRunner(
            model, distributed.device(), labels, plan, first, briefing.added_characters
        ) as runner:
            if briefing.snapshot:
                runner.optimiser.restore(briefing.snapshot, briefing.step)
            while order := distributed.broadcast():
                runner.step(*order)


@dataclass(frozen=True)
class Run:
    model: TrainableModel
    device: torch.device
    state: State
    tracker: ProgressTracker
    validator: Validator
    checkpoints: Checkpoints
    unit: str

    def learn(self, labels: TrainingLabels, plan: Plan, first: Reader) -> None:
        """Train for the time or the steps that are left. `first` is the starting model."""
        state, tracker, recipe = self.state, self.tracker, self.model.recipe(self.device)
        new = state.before.end_to_end_f < BARELY_TRAINED
        usual = PRETRAINING if new or plan.words else 0
        pretraining = usual if plan.pretraining is None else plan.pretraining
        stages = self.model.stages(pretraining, new=new, weak=bool(labels.weak))
        ends = dict(zip(stages, accumulate(stages.values()), strict=True))
        photos = len(labels.full) + len(labels.weak)
        most_steps = recipe.max_epochs * photos / recipe.patches / distributed.world_size()
        plan = replace(plan, seed=plan.seed + state.step)
        if distributed.world_size() > 1:
            distributed.broadcast(
                _WorkerSetup(plan, self._files(), state.tensors, state.step, state.added_characters)
            )
        with StepRunner(self.model, self.device, labels, plan, first, state.added_characters) as runner:
            optimiser = runner.optimiser
            if state.tensors:
                optimiser.restore(state.tensors, state.step)
            while state.checked < state.checks:
                least = tracker.step + MIN_STEPS
                goal = (state.checked + 1) / state.checks
                while (share := self._share(most_steps)) < goal or tracker.step < least:
                    tracker.stage = next((stage for stage in ends if share < ends[stage]), list(ends)[-1])
                    losses = runner.step(*distributed.broadcast((tracker.stage, share)))
                    tracker.record_step(losses, max(runner.weak.matched, tracker.matched))
                    if tracker.elapsed_s - state.elapsed_s > SAVING_INTERVAL_S:
                        self._save(optimiser)
                self._check(optimiser)
                self._save(optimiser)
            distributed.broadcast(None)

    def _files(self) -> dict[str, bytes]:
        with TemporaryDirectory() as scratch:
            self.model.save(Path(scratch))
            return {path.name: path.read_bytes() for path in Path(scratch).iterdir()}

    def _share(self, most_steps: float) -> float:
        """Return the share of the training that is done."""
        if self.tracker.steps:
            return self.tracker.step / self.tracker.steps
        span = max(self.state.ends_s - self.state.began_s, 1e-3)
        return max((self.tracker.elapsed_s - self.state.began_s) / span, self.tracker.step / most_steps)

    def _check(self, optimiser: Optimiser) -> None:
        """Validate the interpolated weights.

        At the end, the uninterpolated ones are kept if clearly better.
        """
        state, folder = self.state, self.checkpoints.model(self.tracker.step)
        with optimiser.interpolated():
            scores = self._score(folder)
        if state.checked + 1 == state.checks and optimiser.interpolates:
            with TemporaryDirectory() as scratch:
                if (
                    selection_score(whole := self._score(Path(scratch)))
                    > selection_score(scores) + 2 * self.validator.noise
                ):
                    scores = whole
                    shutil.copytree(scratch, folder, dirs_exist_ok=True)
        # Later weights have seen more, so earlier ones need a clear lead.
        if state.best is None or selection_score(scores) + 3 * self.validator.noise >= selection_score(
            state.best
        ):
            state.best, state.best_step = scores, self.tracker.step
        state.checked, state.pass_s = state.checked + 1, self.validator.pass_s
        self.tracker.record_validation(scores)

    def _score(self, folder: Path) -> Scores:
        """Save the weights and score them from their files, on the inference runtime."""
        self.model.save(folder)
        return self.validator.score(load_reader(folder).with_unit(self.unit))

    def _save(self, optimiser: Optimiser) -> None:
        state, tracker = self.state, self.tracker
        state.elapsed_s, state.step, state.matched = tracker.elapsed_s, tracker.step, tracker.matched
        state.tensors = optimiser.snapshot()
        self.checkpoints.save(state)
