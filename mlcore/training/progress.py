"""A run's clock, and its reports."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from mlcore.metrics import Scores
from mlcore.networks.recipes import Stage

INTERVAL_S = 2.0


@dataclass(frozen=True)
class Progress:
    share: float
    """The share of the whole run that is done, from 0 to 1."""
    step: int
    losses: dict[str, float]
    """Means since the last report of "detection", "recognition", "weak" or "matching", if any was made."""
    matched: int
    """How many different keywords have been matched online."""
    validation: Scores | None
    """Set when the validation images were just scored. At step 0 it is the starting model's."""
    stage: Stage | None = None
    """The stage of the latest step."""


class ProgressTracker:
    def __init__(self, budget_s: float, report: Callable[[Progress], None], steps: int | None = None) -> None:
        """If `steps` is given, the time budget doesn't apply."""
        self.budget_s = math.inf if steps else budget_s
        self.steps = steps
        self.stage: Stage | None = None
        self.step = self.matched = 0
        self._report = report
        self._start = time.monotonic()
        self._reported_at = -INTERVAL_S
        self._losses: defaultdict[str, list[float]] = defaultdict(list)

    @property
    def elapsed_s(self) -> float:
        return time.monotonic() - self._start

    @property
    def left_s(self) -> float:
        return self.budget_s - self.elapsed_s

    def resume(self, elapsed_s: float, step: int, matched: int) -> None:
        self._start -= elapsed_s
        self.step, self.matched = step, matched

    def record_step(self, losses: dict[str, float], matched: int) -> None:
        self.step += 1
        self.matched = matched
        for name, value in losses.items():
            self._losses[name].append(value)
        self.tick()

    def tick(self) -> None:
        """Report if it is time to. The report may raise, which is how a run is cancelled."""
        if self.elapsed_s - self._reported_at >= INTERVAL_S:
            self._send(None, self._share())

    def record_validation(self, scores: Scores, *, last: bool = False) -> None:
        if self._losses:
            self._send(None, self._share())
        self._send(scores, 1.0 if last else self._share())

    def _share(self) -> float:
        return min(self.step / self.steps if self.steps else self.elapsed_s / self.budget_s, 0.99)

    def _send(self, validation: Scores | None, share: float) -> None:
        losses = {name: fmean(values) for name, values in self._losses.items()}
        self._losses.clear()
        self._reported_at = self.elapsed_s
        self._report(Progress(share, self.step, losses, self.matched, validation, self.stage))
