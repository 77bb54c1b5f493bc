"""The training job. Only a worker's subprocess or the command line imports this, and with it torch."""

import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Max

from annotation.images.models import Split
from annotation.jobs.runner import Attempt
from annotation.learning import selectors, services
from annotation.learning.models import ModelVersion
from annotation.projects import services as projects
from mlcore.networks import load_reader
from mlcore.training import trainer
from mlcore.training.samples import score

MAX_CURVE_POINTS = 300


class Curves:
    """The job's report while it runs: the losses and validation scores so far."""

    def __init__(self, attempt: Attempt, counts: dict[str, int]) -> None:
        self._attempt = attempt
        self.report: dict[str, Any] = counts | {"step": 0, "matched": 0, "losses": [], "validation": []}
        self._stride = self._calls = 1

    def __call__(self, progress: trainer.Progress) -> None:
        self.report |= {"step": progress.step, "matched": progress.matched}
        if progress.losses:
            self._calls += 1
            if self._calls % self._stride == 0:
                self.report["losses"].append({"step": progress.step} | progress.losses)
            if len(self.report["losses"]) > MAX_CURVE_POINTS:
                self.report["losses"] = self.report["losses"][::2]
                self._stride *= 2
        if progress.validation:
            self.report["validation"].append({"step": progress.step} | asdict(progress.validation))
        self._attempt.progress(progress.share, self.report)


def run(attempt: Attempt) -> dict[str, Any]:
    job, project = attempt.job, attempt.project
    if ModelVersion.objects.filter(job=job).exists():
        return dict(job.report)
    train = selectors.samples(project, Split.TRAIN, with_unreviewed=job.parameters["unreviewed"])
    val = list(selectors.samples(project, Split.VAL).values())
    test = list(selectors.samples(project, Split.TEST).values())
    services.mark_trained_on(train)
    full = sum(sample.lines is not None for sample in train.values())
    curves = Curves(attempt, {"full_images": full, "weak_images": len(train) - full, "val_images": len(val)})
    attempt.progress(0, curves.report)

    start = selectors.active_version(project)
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        outcome = trainer.train(
            network=job.parameters["network"],
            start=selectors.folder_of(start),
            train=list(train.values()),
            val=val,
            out=out,
            minutes=job.parameters["minutes"],
            report=curves,
            seed=job.pk,
        )
        test_scores = asdict(score(load_reader(out), test)) if test else None
        folder = f"projects/{project.pk}/models/{job.pk}-{job.attempt}"
        for path in out.iterdir():
            with path.open("rb") as file:
                default_storage.save(f"{folder}/{path.name}", File(file))

    rival = selectors.active_version(project)
    rival_scores = outcome.before if rival == start else score(load_reader(selectors.folder_of(rival)), val)
    with attempt.owning():
        projects.lock(project)
        version = project.model_versions.create(
            number=(project.model_versions.aggregate(last=Max("number"))["last"] or 0) + 1,
            network=job.parameters["network"],
            job=job,
            folder=folder,
            val_scores=asdict(outcome.after),
            test_scores=test_scores,
            rival=selectors.number_of(rival),
            rival_scores=asdict(rival_scores),
            full_images=full,
            weak_images=len(train) - full,
        )
        if outcome.after.end_to_end_f > rival_scores.end_to_end_f:
            services.activate(project=project, version=version, by=None)
        report = curves.report | {
            "version": version.number,
            "activated": version.active,
            "before": rival_scores.end_to_end_f,
            "after": outcome.after.end_to_end_f,
            "device": outcome.device,
            "step": outcome.steps,
            "matched": outcome.matched,
        }
        attempt.progress(1, report)
    return report
