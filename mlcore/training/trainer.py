"""A training run: learn for a given time, keep the best checkpoint, and fit its settings."""

import math
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.metrics import Scores
from mlcore.networks.manifest import Manifest
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader, load_trainable
from mlcore.networks.trainable import Patch, TrainableModel
from mlcore.synth import signs
from mlcore.training import distributed, match_threshold, prefill_settings
from mlcore.training.checkpoints import Checkpoints, State
from mlcore.training.plan import Plan
from mlcore.training.progress import Progress, ProgressTracker
from mlcore.training.run import Run, run_worker
from mlcore.training.samples import MIN_LINES, Sample, TrainingLabels, legible_lines
from mlcore.training.validation import Validator, loses_keywords

__all__ = ["Progress", "TrainingResult", "run_worker", "train"]

CHECKING_SHARE = 0.03
FITTING_SHARE = 0.2
MAX_CHECKS = 6
STEPS_PER_CHECK = 500


@dataclass(frozen=True)
class TrainingResult:
    before: Scores
    after: Scores
    steps: int
    device: str
    matched: int
    added_characters: str
    """The characters that this run added to the vocabulary."""
    match_recall: float | None
    match_precision: float | None
    """Percentages on the validation images, at the fitted threshold."""
    backbone: str
    """For a model that started from nothing, "imagenet" or "random"."""
    better_unit: str = ""
    """A unit that suits the labels clearly better than the one that the run began with."""


def train(
    plan: Plan,
    labels: TrainingLabels,
    val: Sequence[Sample],
    *,
    out: Path,
    report: Callable[[Progress], None],
    checkpoints: Path | None = None,
) -> TrainingResult:
    """Train as planned, and write the result into `out`.

    `val` may hold samples of both kinds. `report` is called about every two seconds, on this thread, and may
    raise to cancel. Nothing is written to `out` until the run has succeeded. A call with the `checkpoints`
    folder of one that was cut short goes on from there, for the time or the steps that were left.
    """
    if not (math.isfinite(plan.minutes) and plan.minutes > 0):
        raise InputError(_("The training time must be a number of minutes above 0."))
    tracker, device = ProgressTracker(60 * plan.minutes, report, plan.steps), distributed.device()
    torch.manual_seed(plan.seed)
    with _explain_out_of_memory(), TemporaryDirectory(prefix="streetscribe-training-") as scratch:
        saved, origin = Checkpoints(checkpoints or Path(scratch)), f"{plan.network} {plan.start}"
        if state := saved.load(origin):
            tracker.resume(state.elapsed_s, state.step, state.matched)
        tracker.tick()
        model = load_trainable(plan.network, plan.start, plan.preset).to(device)
        _check_labels(model, labels, val)
        if not state:
            _save_initial_model(model, saved.model(0))
        first = load_reader(saved.model(0) if model.backbone else plan.start).with_unit(plan.unit)
        replace(Manifest.read(saved.model(0)), settings=first.settings).write(saved.model(0))

        validator = Validator(
            val, tracker, state.before.images + state.before.weak_images if state else None, labels.full
        )
        if state:
            model.extend([state.added_characters])
            validator.pass_s = state.pass_s
        else:
            added = model.extend(labels.texts(), chain(labels.keywords(), [plan.words]))
            state = _schedule(origin, added, first, validator, tracker)
        run = Run(model, device, state, tracker, validator, saved, plan.unit)
        run.learn(labels, plan, first)
        return _finish(run, first, plan.match_precision, out)


def _save_initial_model(model: TrainableModel, folder: Path) -> None:
    """Save the starting model, and check that the inference runtime gives what torch gives."""
    model.set_stage(None)
    model.save(folder)
    probe = signs.generate(0)
    model.verify(Patch(probe.pixels, probe.lines), folder)


def _schedule(
    origin: str, added: str, first: Reader, validator: Validator, tracker: ProgressTracker
) -> State:
    """Score the starting model, and from the time that took, plan the training, validations and fitting."""
    before = validator.score(first)
    tracker.record_validation(before)
    # A check also writes the model and loads it, which takes about as long as the start did.
    now, budget, pass_s = tracker.elapsed_s, tracker.budget_s, validator.pass_s
    if tracker.steps:
        return State(
            origin,
            before,
            pass_s,
            now,
            now,
            min(math.ceil(tracker.steps / STEPS_PER_CHECK), MAX_CHECKS),
            added,
        )
    end = budget - 2 * now - min(validator.fitting_s(first) + _last_fits_s(validator), FITTING_SHARE * budget)
    checks = min(max(int(CHECKING_SHARE * budget / now), 1), MAX_CHECKS)
    return State(origin, before, pass_s, now, end, checks, added)


def _last_fits_s(validator: Validator) -> float:
    """About how long it takes to fit the settings of matching and of pre-fill."""
    return match_threshold.PASSES * validator.pass_s + prefill_settings.seconds_needed(validator)


def _finish(run: Run, first: Reader, match_precision: float, out: Path) -> TrainingResult:
    """Fit the best checkpoint's settings.

    If it still trails the starting model and saves no more work, the starting model is the result.
    """
    state, validator = run.state, run.validator
    assert state.best is not None
    folder, added = run.checkpoints.model(state.best_step), state.added_characters
    reader = load_reader(folder).with_unit(run.unit)
    rival_s = (
        prefill_settings.seconds_needed(validator) if validator.is_worse(state.best, state.before) else 0
    )
    settings, after, better_unit = validator.fit(
        reader, state.best, _last_fits_s(validator) + rival_s, keep_unit=bool(run.unit)
    )
    if validator.is_worse(after, state.before):
        # Settings are partly fitted on train images, and may be what made it worse.
        settings, after = reader.settings, state.best
    prefill = _fit_prefill(reader.tuned(settings), run)
    if validator.is_worse(after, state.before):
        rival = _fit_prefill(first, run)
        if loses_keywords(after, state.before) or not (prefill and rival and prefill.saves_more_than(rival)):
            folder, added, reader = run.checkpoints.model(0), "", first
            settings, after, prefill = first.settings, state.before, rival
    settings = prefill.settings if prefill else settings
    if fitted := match_threshold.fit(reader.tuned(settings), validator, match_precision):
        settings = replace(settings, max_distance=fitted.distance)
    run.tracker.record_validation(after, last=True)
    shutil.copytree(folder, out, dirs_exist_ok=True)
    replace(Manifest.read(out), settings=settings).write(out)
    name = torch.cuda.get_device_name(run.device) if run.device.type == "cuda" else "cpu"
    recall, precision = (fitted.recall, fitted.precision) if fitted else (None, None)
    name = f"{distributed.world_size()} x {name}" if distributed.world_size() > 1 else name
    tracker = run.tracker
    return TrainingResult(
        state.before,
        after,
        tracker.step,
        name,
        tracker.matched,
        added,
        recall,
        precision,
        run.model.backbone,
        better_unit,
    )


def _fit_prefill(reader: Reader, run: Run) -> prefill_settings.PrefillFit | None:
    """Return None if there is no time left for it."""
    has_time = prefill_settings.seconds_needed(run.validator) < run.tracker.left_s
    return prefill_settings.fit(reader, run.validator) if has_time else None


def _check_labels(model: TrainableModel, labels: TrainingLabels, val: Sequence[Sample]) -> None:
    """Raise an InputError if the labels or the validation images are too few."""
    lines = legible_lines(labels.full)
    if lines < MIN_LINES and not (model.pretrained and len(labels.weak) >= MIN_LINES):
        message = (
            _(
                "Training needs at least %(least)d legible lines in full labels, or as many weak labels. "
                "It has %(count)d and %(weak)d."
            )
            if model.pretrained
            else _(
                "Training needs at least %(least)d legible lines in fully labelled images, and has %(count)d."
            )
        )
        raise InputError(message % {"least": MIN_LINES, "count": lines, "weak": len(labels.weak)})
    if not legible_lines(val) and not (model.pretrained and any(sample.lines is None for sample in val)):
        raise InputError(_("Training needs a fully labelled validation image with legible text."))


@contextmanager
def _explain_out_of_memory() -> Iterator[None]:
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
