"""The learning itself: steps on both streams, with pauses to score and to save."""

import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from mlcore.metrics import Scores
from mlcore.networks import Reader, load_learner, load_reader
from mlcore.networks.learner import Learner
from mlcore.training import crew
from mlcore.training.checkpoints import Checkpoints, State
from mlcore.training.lessons import Lessons
from mlcore.training.optimiser import Optimiser
from mlcore.training.plan import Plan
from mlcore.training.progress import Tracker
from mlcore.training.samples import Labels
from mlcore.training.validation import Validator, merit

MIN_STEPS = 2
"""Made even if loading and scoring have used up the time."""
SAVING_INTERVAL_S = 30.0
BARELY_TRAINED = 10
"""A starting model whose end-to-end F is below this is trained as a new one would be."""
PRETRAINING = 0.6
"""The share for generated signs, for such a model or with a word list, unless another is asked for."""


@dataclass(frozen=True)
class _Briefing:
    """What the leader sends to the other processes, which need no model of their own."""

    plan: Plan
    files: dict[str, bytes]
    snapshot: dict[str, torch.Tensor]
    step: int


def assist(gather: Callable[[], AbstractContextManager[Labels]]) -> None:
    """Make each step that the leader makes, on batches of this process's own.

    The labels are gathered once the leader has begun, which may set some of them aside for val.
    """
    briefing: _Briefing | None = crew.share()
    if briefing is None:
        return
    plan = replace(briefing.plan, seed=briefing.plan.seed + crew.rank() * 2**32)
    torch.manual_seed(plan.seed)
    with gather() as labels, TemporaryDirectory() as scratch:
        for name, content in briefing.files.items():
            Path(scratch, name).write_bytes(content)
        learner = load_learner(plan.network, Path(scratch)).to(crew.device())
        with Lessons(learner, crew.device(), labels, plan, load_reader(Path(scratch))) as lessons:
            if briefing.snapshot:
                lessons.optimiser.restore(briefing.snapshot, briefing.step)
            while order := crew.share():
                lessons.step(*order)


@dataclass(frozen=True)
class Run:
    learner: Learner
    device: torch.device
    state: State
    tracker: Tracker
    validator: Validator
    checkpoints: Checkpoints

    def learn(self, labels: Labels, plan: Plan, first: Reader) -> None:
        """Train for the time or the steps that are left. `first` is the starting model."""
        state, tracker, recipe = self.state, self.tracker, self.learner.recipe(self.device)
        new = state.before.end_to_end_f < BARELY_TRAINED
        usual = PRETRAINING if new or plan.words else 0
        pretraining = usual if plan.pretraining is None else plan.pretraining
        stages = self.learner.stages(pretraining, new=new, weak=bool(labels.weak))
        ends = dict(zip(stages, accumulate(stages.values()), strict=True))
        photos = len(labels.full) + len(labels.weak)
        most_steps = recipe.most_epochs * photos / recipe.patches / crew.size()
        plan = replace(plan, seed=plan.seed + state.step)
        if crew.size() > 1:
            crew.share(_Briefing(plan, self._files(), state.tensors, state.step))
        with Lessons(self.learner, self.device, labels, plan, first) as lessons:
            optimiser = lessons.optimiser
            if state.tensors:
                optimiser.restore(state.tensors, state.step)
            while state.checked < state.checks:
                least = tracker.step + MIN_STEPS
                goal = (state.checked + 1) / state.checks
                while (share := self._share(most_steps)) < goal or tracker.step < least:
                    tracker.stage = next((stage for stage in ends if share < ends[stage]), list(ends)[-1])
                    losses = lessons.step(*crew.share((tracker.stage, share)))
                    tracker.stepped(losses, max(lessons.weak.matched, tracker.matched))
                    if tracker.elapsed_s - state.elapsed_s > SAVING_INTERVAL_S:
                        self._save(optimiser)
                self._check(optimiser)
                self._save(optimiser)
            crew.share(None)

    def _files(self) -> dict[str, bytes]:
        with TemporaryDirectory() as scratch:
            self.learner.save(Path(scratch))
            return {path.name: path.read_bytes() for path in Path(scratch).iterdir()}

    def _share(self, most_steps: float) -> float:
        """How much of the learning is done."""
        if self.tracker.steps:
            return self.tracker.step / self.tracker.steps
        span = max(self.state.ends_s - self.state.began_s, 1e-3)
        return max((self.tracker.elapsed_s - self.state.began_s) / span, self.tracker.step / most_steps)

    def _check(self, optimiser: Optimiser) -> None:
        """Score the tempered weights. At the end, the whole change is kept if it is clearly better."""
        state, folder = self.state, self.checkpoints.model(self.tracker.step)
        with optimiser.tempered():
            scores = self._score(folder)
        if state.checked + 1 == state.checks and optimiser.tempers:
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
