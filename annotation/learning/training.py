"""The training job. Only a worker's subprocess or the command line imports this, and with it torch."""

import filecmp
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.utils import timezone

from annotation.jobs.kinds import JobKind
from annotation.jobs.models import Job
from annotation.jobs.runner import Attempt
from annotation.learning import effort, readings, selectors, services, training_data
from annotation.learning.curves import CurveRecorder
from annotation.learning.evaluation import Evaluation
from annotation.learning.models import ModelVersion, Verdict
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.networks.manifest import FILE as MANIFEST_FILE
from mlcore.networks.manifest import Manifest
from mlcore.networks.registry import NETWORKS
from mlcore.training import distributed, trainer
from mlcore.training.checkpoints import Checkpoints
from mlcore.training.plan import Plan
from mlcore.training.samples import TrainingLabels


def run(attempt: Attempt) -> dict[str, Any]:
    """Run the training job, restarting from the last checkpoint if a photo in use is erased or blurred."""
    job = attempt.job
    if ModelVersion.objects.filter(job=job).exists():
        return dict(job.report)
    plan = _plan(job)
    fresh = job.parameters.get("fresh")
    start = None if fresh else selectors.starting_version(attempt.project, plan.network, plan.preset)
    while True:
        distributed.broadcast(True)
        try:
            return _train(attempt, plan, start)
        except training_data.PhotoWithheld:
            distributed.broadcast(None)
            job.refresh_from_db(fields=["report", "progress", "heartbeat_at"])


def assist(project: Project) -> None:
    """Train alongside rank 0, which runs the job, in another process of a `torchrun` run."""
    while _wait_for_next_try():
        trainer.run_worker(lambda: _labels(project))


def _wait_for_next_try() -> bool:
    """Wait for rank 0 to start or restart training, and return False if the run is over instead.

    Rank 0 broadcasts True to start a try and None to abort one. If the aborted try had already made its last
    step, that None arrives here, ahead of the restart's True. So only a second None means the end.
    """
    message = distributed.broadcast()
    if message is None:
        message = distributed.broadcast()
    return message is not None


def _train(attempt: Attempt, plan: Plan, start: ModelVersion | None) -> dict[str, Any]:
    job, project, budget = attempt.job, attempt.project, 60 * plan.minutes
    snapshot, checkpoints = training_data.Snapshot(project), _checkpoints(job, start)
    evaluation = Evaluation(project, snapshot, budget)
    weak_val = sum(sample.lines is None for sample in evaluation.judged)
    val_counts = {"val_images": len(evaluation.judged) - weak_val, "held_out_images": weak_val}
    with (
        snapshot.for_training(with_unreviewed=job.parameters["unreviewed"]) as train,
        tempfile.TemporaryDirectory() as scratch,
    ):
        services.mark_trained_on(attempt, train.image_ids)
        seconds_of_work = effort.seconds_spent_on(project, train.image_ids)
        curves, out = CurveRecorder(attempt, train.counts | val_counts), Path(scratch)
        attempt.progress(job.progress, curves.report)

        def watch(progress: trainer.Progress) -> None:
            snapshot.check()
            curves(progress)

        # The rival reads first, which shows how much time to keep for the candidate.
        evaluation.read_by_rival(selectors.active_version(project))
        seconds = _seconds_to_train(job, budget, evaluation.seconds_left)
        plan = replace(plan, start=selectors.folder_of(start), minutes=seconds / 60)
        outcome = trainer.train(
            plan, train.labels, evaluation.val, out=out, report=watch, checkpoints=checkpoints
        )
        rival = selectors.active_version(project)
        theirs, ours = evaluation.read_by_rival(rival), evaluation.read(out)
        judgement, test_scores = evaluation.judge(theirs, ours), evaluation.test_scores(out)
        snapshot.check()
        manifest = Manifest.read(out)
        unchanged = not outcome.backbone and _same_weights(out, Checkpoints(checkpoints).model(0))
        version = ModelVersion(
            project=project,
            network=plan.network,
            preset=manifest.preset,
            job=job,
            folder=services.store_model(job, out),
            weights_of=selectors.source_of_weights(start) if unchanged else None,
            val_scores=asdict(judgement.scores),
            test_scores=test_scores and asdict(test_scores),
            rival=selectors.number_of(rival),
            rival_preset=selectors.pretrained_preset(selectors.number_of(rival)),
            rival_scores=asdict(judgement.rival_scores),
            comparison=asdict(judgement.comparison),
            verdict=Verdict.NO_RIVAL if theirs is None else judgement.verdict,
            added_characters=outcome.added_characters,
            match_recall=outcome.match_recall,
            match_precision=outcome.match_precision,
            seconds_of_work=seconds_of_work,
            **train.counts,
        )
    facts = {
        "before": judgement.rival_scores.end_to_end_f,
        "after": judgement.scores.end_to_end_f,
        "rival": version.rival,
        "comparison": version.comparison,
        "verdict": str(version.verdict),
        "device": outcome.device,
        "start": selectors.number_of(start),
        "backbone": outcome.backbone,
        "step": outcome.steps,
        "matched": outcome.matched,
    }
    report = _publish(attempt, version, curves.report | facts)
    project.refresh_from_db(fields=["unit"])
    services.propose_unit(project, outcome.better_unit)
    if project.unit == plan.unit:
        for number, read in ((version.rival, theirs or {}), (version.number, ours)):
            readings.store(number, evaluation.by_image(read))
    shutil.rmtree(checkpoints, ignore_errors=True)
    return report


def _publish(attempt: Attempt, version: ModelVersion, report: dict[str, Any]) -> dict[str, Any]:
    """Number and save the version, activate it if it has earned that, and return the finished report."""
    job, project = attempt.job, attempt.project
    with attempt.transaction():
        services.save_numbered(version)
        if _deserves_activation(version):
            services.activate(project=project, version=version, by=None)
        report |= {"version": version.number, "activated": version.active}
        attempt.progress(1, report)
        services.withdraw_run_notices(project)
        if project.autopilot:
            told = ("version", "rival", "before", "after", "comparison", "verdict")
            projects.notify(project, _notice_of(version), **{key: report[key] for key in told})
        job.parameters.pop("words", None)  # Megabytes that every list of jobs would load.
        job.save(update_fields=["parameters"])
    return report


def _deserves_activation(version: ModelVersion) -> bool:
    """Whether it is clearly better than its rival. Where there is no model at all, reading anything is."""
    if version.verdict == Verdict.NO_RIVAL:
        return bool(version.val_scores["end_to_end_f"] or version.val_scores["keywords_read"])
    return version.verdict == Verdict.BETTER


def _notice_of(version: ModelVersion) -> str:
    if version.verdict == Verdict.NO_RIVAL:
        return "run_not_compared"
    if version.active:
        return "run_activated"
    return "run_kept" if version.weights_of is None else "run_no_gain"


@contextmanager
def _labels(project: Project) -> Iterator[TrainingLabels]:
    with_unreviewed = project.jobs.filter(kind=JobKind.TRAIN).latest("pk").parameters["unreviewed"]
    with training_data.Snapshot(project).for_training(with_unreviewed=with_unreviewed) as train:
        yield train.labels


def _plan(job: Job) -> Plan:
    asked = {name: value for name, value in job.parameters.items() if name not in ("unreviewed", "fresh")}
    asked.setdefault("seed", job.pk)
    return Plan(**asked, unit=job.project.unit, match_precision=float(job.project.match_precision) / 100)


def _same_weights(trained: Path, start: Path) -> bool:
    """Whether the trainer gave back its starting model, as it does when every checkpoint is worse."""
    names = [path.name for path in trained.iterdir() if path.name != MANIFEST_FILE]
    return filecmp.cmpfiles(trained, start, names, shallow=False)[0] == names


def _seconds_to_train(job: Job, budget: float, scoring: float) -> float:
    """Return the budget less the time spent so far and the time needed for scoring afterwards."""
    loading = (timezone.now() - job.heartbeat_at).total_seconds() if job.heartbeat_at else 0
    return max(budget - loading - scoring - 2, 0.7 * budget)


def _checkpoints(job: Job, start: ModelVersion | None) -> Path:
    """Create this run's checkpoint folder, and delete those of the project's earlier runs."""
    number = selectors.number_of(start)
    # A checkpoint of one pretrained model doesn't fit another.
    preset = selectors.pretrained_preset(number) if job.parameters["network"] == NETWORKS[0] else ""
    own = services.checkpoints_of(job.project) / f"{job.pk}-{number}{preset}"
    own.mkdir(parents=True, exist_ok=True)
    for other in set(own.parent.iterdir()) - {own}:
        shutil.rmtree(other, ignore_errors=True)
    return own
