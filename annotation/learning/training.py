"""The training job. Only a worker's subprocess or the command line imports this, and with it torch."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from annotation.images import store
from annotation.images.models import Split
from annotation.jobs.models import Job
from annotation.jobs.runner import Attempt
from annotation.learning import effort, material, selectors, services
from annotation.learning.curves import Curves
from annotation.learning.models import ModelVersion
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.metrics import Scores, evaluate
from mlcore.networks import load_reader
from mlcore.networks.manifest import Manifest
from mlcore.networks.weights import ModelUnavailable
from mlcore.training import trainer
from mlcore.training.plan import Plan
from mlcore.training.samples import Labels, Sample, score

SECONDS_TO_TEST = 0.15
"""What scoring one test image is taken to cost."""
TEST_SHARE = 0.05
MIN_TEST_IMAGES = 50


def run(attempt: Attempt) -> dict[str, Any]:
    job, project = attempt.job, attempt.project
    if ModelVersion.objects.filter(job=job).exists():
        return dict(job.report)
    plan = _plan(job)
    start = None if job.parameters.get("fresh") else selectors.start_for(project, plan.network, plan.preset)
    checkpoints, budget = _checkpoints(job, start), 60 * plan.minutes
    val, test = (material.for_scoring(project, split) for split in (Split.VAL, Split.TEST))
    most = max(MIN_TEST_IMAGES, int(TEST_SHARE * budget / SECONDS_TO_TEST))
    test = test[:most]
    with (
        material.for_training(project, with_unreviewed=job.parameters["unreviewed"]) as train,
        tempfile.TemporaryDirectory() as scratch,
    ):
        services.mark_trained_on(attempt, train.image_ids)
        seconds_of_work = effort.seconds_spent_on(project, train.image_ids)
        curves = Curves(attempt, train.counts | {"val_images": len(val)})
        attempt.progress(job.progress, curves.report)
        plan = replace(
            plan, start=selectors.folder_of(start), minutes=_seconds_to_train(job, budget, test) / 60
        )
        outcome = trainer.train(
            plan, train.labels, val, out=Path(scratch), report=curves, checkpoints=checkpoints
        )
        version = ModelVersion(
            project=project,
            network=plan.network,
            preset=Manifest.read(Path(scratch)).preset,
            job=job,
            folder=_store(job, Path(scratch)),
            added_characters=outcome.added_characters,
            match_recall=outcome.match_recall,
            match_precision=outcome.match_precision,
            seconds_of_work=seconds_of_work,
            **train.counts,
        )
    version.test_scores = asdict(_scores(version, test)) if test else None
    before, after = outcome.before, outcome.after
    if (rival := selectors.active_version(project)) != start or outcome.backbone:
        some = Random(0).sample(val, min(len(val), max(most, outcome.after.images)))
        before, after = _scores(rival, some), _scores(version, some)
    version.rival, version.rival_scores, version.val_scores = (
        selectors.number_of(rival),
        asdict(before),
        asdict(after),
    )

    with attempt.owning():
        projects.lock(project)
        version.number = (project.model_versions.aggregate(last=Max("number"))["last"] or 0) + 1
        version.save()
        if after.end_to_end_f > before.end_to_end_f:
            services.activate(project=project, version=version, by=None)
        report = curves.report | {
            "version": version.number,
            "activated": version.active,
            "before": before.end_to_end_f,
            "after": after.end_to_end_f,
            "device": outcome.device,
            "start": selectors.number_of(start),
            "backbone": outcome.backbone,
            "step": outcome.steps,
            "matched": outcome.matched,
        }
        attempt.progress(1, report)
        if project.autopilot:
            _tell(project, report)
        job.parameters.pop("words", None)  # Megabytes that every list of jobs would load.
        job.save(update_fields=["parameters"])
    shutil.rmtree(checkpoints, ignore_errors=True)
    return report


def _tell(project: Project, report: dict[str, Any]) -> None:
    """Only of the latest run."""
    codes = {True: "run_activated", False: "run_kept"}
    for code in codes.values():
        projects.withdraw_notice(project, code)
    projects.notify(
        project, codes[report["activated"]], **{key: report[key] for key in ("version", "before", "after")}
    )


def assist(project: Project) -> None:
    """What the other processes of a run under `torchrun` do, while the first runs the job."""
    trainer.assist(lambda: _labels(project))


@contextmanager
def _labels(project: Project) -> Iterator[Labels]:
    with_unreviewed = project.jobs.filter(kind="train").latest("pk").parameters["unreviewed"]
    with material.for_training(project, with_unreviewed=with_unreviewed) as train:
        yield train.labels


def _plan(job: Job) -> Plan:
    asked = {name: value for name, value in job.parameters.items() if name not in ("unreviewed", "fresh")}
    asked.setdefault("seed", job.pk)
    return Plan(**asked, match_precision=float(job.project.match_precision) / 100)


def _scores(version: ModelVersion | None, samples: list[Sample]) -> Scores:
    """A pretrained model that can't be had reads nothing."""
    try:
        return score(load_reader(selectors.folder_of(version)), samples)
    except ModelUnavailable:
        if version:
            raise
        return evaluate((sample.lines or (), []) for sample in samples)


def _seconds_to_train(job: Job, budget: float, test: list[Sample]) -> float:
    """The budget also covers loading torch and the labels before, and scoring the test images after."""
    loading = (timezone.now() - job.heartbeat_at).total_seconds() if job.heartbeat_at else 0
    return max(budget - loading - SECONDS_TO_TEST * len(test) - 2, 0.7 * budget)


def _checkpoints(job: Job, start: ModelVersion | None) -> Path:
    """This run's folder on the worker. A project's earlier runs can no longer resume."""
    own = Path(
        settings.MEDIA_ROOT, "checkpoints", f"{job.project_id}", f"{job.pk}-{selectors.number_of(start)}"
    )
    own.mkdir(parents=True, exist_ok=True)
    for other in set(own.parent.iterdir()) - {own}:
        shutil.rmtree(other, ignore_errors=True)
    return own


def _store(job: Job, trained: Path) -> str:
    folder = f"projects/{job.project_id}/models/{job.pk}-{job.attempt}"
    store.save_folder(trained, folder)
    return folder
