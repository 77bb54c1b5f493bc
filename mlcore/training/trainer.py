"""A training run: fine-tune for a given time, keep the best checkpoint, and fit its settings."""

import math
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.metrics import Scores
from mlcore.networks import Reader, load_learner, load_reader
from mlcore.networks.learner import Batch, Learner, Patch
from mlcore.networks.manifest import Manifest
from mlcore.training.augment import is_legible
from mlcore.training.optimiser import Optimiser
from mlcore.training.progress import Progress, Tracker
from mlcore.training.samples import Sample
from mlcore.training.streams import WeakStream, full_batches
from mlcore.training.validation import Validator, merit

__all__ = ["Outcome", "Progress", "train"]

MIN_LINES = 5
MIN_STEPS = 2
"""Made even if loading and scoring have used up the time."""
MATCHING_SHARE = 0.15
CHECKING_SHARE = 0.06
FITTING_SHARE = 0.1
MAX_CHECKS = 8
FITTING_PASSES = 10
NOISE = 1.0
"""An earlier checkpoint must have this much more merit to be kept: the later one has seen more."""


@dataclass(frozen=True)
class Outcome:
    before: Scores
    after: Scores
    steps: int
    device: str
    matched: int
    added_characters: str = ""
    match_recall: float | None = None
    match_precision: float | None = None
    """Percentages on the validation images, at the fitted threshold."""


@dataclass(frozen=True, slots=True)
class _Checkpoint:
    folder: Path
    reader: Reader
    scores: Scores


def train(
    *,
    network: str,
    start: Path | None,
    train: Sequence[Sample],
    val: Sequence[Sample],
    out: Path,
    minutes: float,
    report: Callable[[Progress], None],
    seed: int = 0,
    match_precision: float = 0.97,
    checkpoints: Path | None = None,
) -> Outcome:
    """Fine-tune the model in `start`, or the pretrained one, and write the result into `out`.

    `minutes` covers everything. `report` is called about every two seconds, on this thread, and may
    raise to cancel. Nothing is written to `out` until the run has succeeded.
    """
    full = [sample for sample in train if sample.lines is not None]
    weak = [sample for sample in train if sample.lines is None and sample.keywords]
    val = [sample for sample in val if sample.lines is not None]
    _refuse_too_little(full, val, minutes)
    tracker = Tracker(60 * minutes, report)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    with _memory_explained(), TemporaryDirectory(prefix="streetscribe-training-") as scratch:
        tracker.tick()
        learner = load_learner(network, start).to(device)
        probe = next(sample for sample in full if _legible_lines([sample]))
        learner.verify(Patch(probe.load(), probe.lines or ()))

        validator = Validator(val, tracker)
        began = tracker.elapsed_s
        first = load_reader(start)
        before = validator.score(first)
        stops = _stops(tracker, check_s=tracker.elapsed_s - began, pass_s=validator.pass_s)
        tracker.validated(before)

        best, recipe = None, learner.recipe(device)
        with (
            closing(Optimiser(learner, device)) as optimiser,
            closing(full_batches(full, recipe, first, seed)) as batches,
            closing(WeakStream(weak, recipe, learner.reader(), seed)) as keywords,
        ):
            for _pause in _learn(optimiser, batches, keywords, stops, tracker):
                latest = _check(learner, Path(scratch, str(tracker.step)), validator)
                tracker.validated(latest.scores)
                if best is None or merit(latest.scores) + NOISE >= merit(best.scores):
                    best = latest
        assert best is not None
        settings, after = validator.fit(best.reader, best.scores)
        replace(Manifest.read(best.folder), settings=settings).write(best.folder)
        tracker.validated(after, last=True)
        shutil.copytree(best.folder, out, dirs_exist_ok=True)
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else "cpu"
    return Outcome(before, after, tracker.step, name, tracker.matched)


def _stops(tracker: Tracker, check_s: float, pass_s: float) -> list[float]:
    """When to pause for a checkpoint. The last leaves time to score it and to fit settings."""
    now, budget = tracker.elapsed_s, tracker.budget_s
    end = budget - 1.2 * check_s - min(FITTING_PASSES * pass_s, FITTING_SHARE * budget)
    count = min(max(int(CHECKING_SHARE * budget / check_s), 1), MAX_CHECKS)
    return [now + max(end - now, 1e-3) * (number + 1) / count for number in range(count)]


def _learn(
    optimiser: Optimiser,
    batches: Iterator[Batch],
    keywords: WeakStream,
    stops: Sequence[float],
    tracker: Tracker,
) -> Iterator[None]:
    """Train on both streams, pausing at each stop."""
    began, matching_s = tracker.elapsed_s, 0.0
    for stop in stops:
        least = tracker.step + MIN_STEPS
        while (now := tracker.elapsed_s) < stop or tracker.step < least:
            # Matching reads a whole photo, which costs more than a step, so it gets a share of the time.
            if matching_s <= MATCHING_SHARE * (now - began):
                keywords.match_next()
                matching_s += tracker.elapsed_s - now
            batch = replace(next(batches), matches=keywords.draw())
            tracker.stepped(
                optimiser.step(batch, (now - began) / max(stops[-1] - began, 1e-3)), keywords.matched
            )
        yield


def _check(learner: Learner, folder: Path, validator: Validator) -> _Checkpoint:
    """Score the weights as they will be used: from their files, on the inference runtime."""
    folder.mkdir()
    learner.save(folder)
    reader = load_reader(folder)
    return _Checkpoint(folder, reader, validator.score(reader))


def _refuse_too_little(full: Sequence[Sample], val: Sequence[Sample], minutes: float) -> None:
    if not (math.isfinite(minutes) and minutes > 0):
        raise InputError(_("The training time must be a number of minutes above 0."))
    if (lines := _legible_lines(full)) < MIN_LINES:
        raise InputError(
            _("Training needs at least %(least)d legible lines in fully labelled images, and has %(count)d.")
            % {"least": MIN_LINES, "count": lines}
        )
    if not _legible_lines(val):
        raise InputError(_("Training needs a fully labelled validation image with legible text."))


def _legible_lines(samples: Sequence[Sample]) -> int:
    return sum(is_legible(line) for sample in samples for line in sample.lines or ())


@contextmanager
def _memory_explained() -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # On the CPU, torch and OpenVINO tell a failed allocation only by its text.
        by_text = any(
            words in str(error) for words in ("can't allocate memory", "Failed to allocate", "bad_alloc")
        )
        if by_text or isinstance(error, MemoryError | torch.OutOfMemoryError):
            raise InputError(
                _("Training ran out of memory. Close other programs, or use a larger machine.")
            ) from error
        raise
