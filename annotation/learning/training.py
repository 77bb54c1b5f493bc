"""The training job. Only a worker's subprocess or the command line imports this, and with it torch."""

import shutil
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Max
from django.utils import timezone

from annotation.images.models import Split
from annotation.jobs.models import Job
from annotation.jobs.runner import Attempt
from annotation.learning import effort, selectors, services
from annotation.learning.curves import Curves
from annotation.learning.models import ModelVersion
from annotation.projects import services as projects
from mlcore.networks import load_reader
from mlcore.training import trainer
from mlcore.training.samples import Sample, score

SECONDS_TO_TEST = 0.15
"""What scoring one test image is taken to cost."""
TEST_SHARE = 0.05
MIN_TEST_IMAGES = 50


def run(attempt: Attempt) -> dict[str, Any]:
    job, project = attempt.job, attempt.project
    if ModelVersion.objects.filter(job=job).exists():
        return dict(job.report)
    train = selectors.samples(project, Split.TRAIN, with_unreviewed=job.parameters["unreviewed"])
    val = list(selectors.samples(project, Split.VAL).values())
    budget = 60 * job.parameters["minutes"]
    test = list(selectors.samples(project, Split.TEST).values())
    test = test[: max(MIN_TEST_IMAGES, int(TEST_SHARE * budget / SECONDS_TO_TEST))]
    services.mark_trained_on(train)
    labels = effort.labels_in(train)
    seconds_of_work = effort.seconds_spent_on(project, list(train))
    curves = Curves(attempt, labels | {"val_images": len(val)})
    attempt.progress(job.progress, curves.report)

    start = selectors.active_version(project)
    checkpoints = _checkpoints(job, start)
    with tempfile.TemporaryDirectory() as scratch:
        outcome = trainer.train(
            network=job.parameters["network"],
            start=selectors.folder_of(start),
            train=list(train.values()),
            val=val,
            out=Path(scratch),
            minutes=_seconds_to_train(job, budget, test) / 60,
            report=curves,
            seed=job.pk,
            match_precision=float(project.match_precision) / 100,
            checkpoints=checkpoints,
        )
        version = ModelVersion(
            project=project,
            network=job.parameters["network"],
            job=job,
            folder=_store(job, Path(scratch)),
            added_characters=outcome.added_characters,
            match_recall=outcome.match_recall,
            match_precision=outcome.match_precision,
            seconds_of_work=seconds_of_work,
            **labels,
        )
    trained = selectors.folder_of(version)
    version.test_scores = asdict(score(load_reader(trained), test)) if test else None
    before, after = outcome.before, outcome.after
    if (rival := selectors.active_version(project)) != start:
        before, after = (score(load_reader(folder), val) for folder in (selectors.folder_of(rival), trained))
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
            "step": outcome.steps,
            "matched": outcome.matched,
        }
        attempt.progress(1, report)
    shutil.rmtree(checkpoints, ignore_errors=True)
    return report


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
    for path in trained.iterdir():
        with path.open("rb") as file:
            default_storage.save(f"{folder}/{path.name}", File(file))
    return folder
