"""A training job's report while it runs: the losses and validation scores so far."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from annotation.jobs.runner import Attempt

if TYPE_CHECKING:
    from mlcore.training.trainer import Progress

MAX_POINTS = 300


class CurveRecorder:
    """The trainer's progress callback, which adds losses and validation scores to the job's report."""

    def __init__(self, attempt: Attempt, counts: dict[str, int]) -> None:
        self._attempt = attempt
        blank = {"step": 0, "matched": 0, "losses": [], "validation": []}
        self.report: dict[str, Any] = blank | attempt.job.report | counts
        self._stride = self._calls = 1
        self._resuming = True

    def __call__(self, progress: "Progress") -> None:
        if self._resuming and (progress.step or progress.validation):
            self._resuming = False
            self._forget_from(progress.step)
        self.report |= {"step": progress.step, "matched": progress.matched, "stage": progress.stage}
        if progress.losses:
            self._calls += 1
            if self._calls % self._stride == 0:
                self.report["losses"].append({"step": progress.step} | progress.losses)
            if len(self.report["losses"]) > MAX_POINTS:
                self.report["losses"] = self.report["losses"][::2]
                self._stride *= 2
        if progress.validation:
            # The score with fitted settings takes the place of the last checkpoint's.
            earlier = [point for point in self.report["validation"] if point["step"] < progress.step]
            self.report["validation"] = [*earlier, {"step": progress.step} | asdict(progress.validation)]
        self._attempt.progress(progress.share, self.report)

    def _forget_from(self, step: int) -> None:
        """Drop an earlier attempt's points from the step on, which is where this attempt resumed."""
        for name in ("losses", "validation"):
            self.report[name] = [point for point in self.report[name] if point["step"] < step]
