"""Run one arm and seed of `benchmarks.active_learning`: label up to each budget in turn, and train.

The arguments are SET_FOLDER ARM SEED STEPS BUDGET... It works on the site in STREETSCRIBE_HOME, whose
project holds the set's train photos, and writes each point there as BUDGET.json.
"""

# ruff: noqa: E402 - Django must be set up before the apps can be imported.

import json
import os
import sys
from pathlib import Path, PurePath

from django.conf import settings

from streetscribe.commands import site

os.environ["DJANGO_SETTINGS_MODULE"] = "streetscribe.settings"
site.start()

from annotation.accounts.models import User
from annotation.jobs import runner
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.labeling.models import Kind
from annotation.learning import selectors, services
from annotation.learning.models import ModelVersion
from annotation.projects.models import Project
from annotation.selection.services import start_selection
from annotation.workflows import annotating
from benchmarks.datasets import names_of
from benchmarks.prices import WEAK_SECONDS
from mlcore import photos
from mlcore.networks.registry import load_reader
from mlcore.text import fold

ROUND = 60
"""The most tasks that one selection creates."""


class SimulatedCampaign:
    """The project, and an annotator who types each sign's true name, with no mask and no help."""

    def __init__(self, folder: Path, arm: str, seed: int) -> None:
        self._seed, self._names = seed, names_of(folder / "train")
        self._person = User.objects.get_or_create(username="simulated", is_superuser=True)[0]
        random_percent = Project().random_percent if arm == "model" else 100
        Project.objects.update(working_alone=True, least_seconds=0, random_percent=random_percent)
        self.project = Project.objects.get()
        # An interrupted call leaves its job behind.
        self.project.jobs.filter(state__in=UNFINISHED).update(state=JobState.CANCELLED)

    @property
    def labels(self) -> int:
        return self.project.accepted_labels.count()

    def label(self, budget: int) -> None:
        """Select and do weak tasks until there are so many labels, or no photo is worth another."""
        jobs.ensure_queued(project=self.project, kind=JobKind.SCORE)
        while job := self.project.jobs.filter(kind=JobKind.SCORE, state=JobState.QUEUED).first():
            _run(jobs.claim(job.pk))
        self._work()
        before = -1
        while before < self.labels < budget:
            before = self.labels
            hours = min(budget - before, ROUND) * WEAK_SECONDS / 3600
            seed = 1000 * self._seed + before
            _run(start_selection(project=self.project, by=None, here=True, weak_hours=hours, seed=seed))
            self._work()

    def train(self, steps: int) -> ModelVersion:
        """Train from the pretrained weights, so that all points have equal steps."""
        job = services.start_training(
            project=self.project,
            by=None,
            minutes=60,
            network="ppocr",
            fresh=True,
            here=True,
            steps=steps,
            seed=self._seed,
        )
        _run(job)
        return self.project.model_versions.latest("number")

    def _work(self) -> None:
        while held := annotating.claim(project=self.project, user=self._person, kind=Kind.WEAK):
            name = self._names[PurePath(held[0].task.image.name).stem]
            annotating.submit(lease=held[0], content={"keywords": [{"text": name}]})


def names_read(version: ModelVersion | None, folder: Path) -> float:
    """Return the percentage of the folder's photos in which the network alone reads the name."""
    reader, names = load_reader(selectors.folder_of(version)), names_of(folder)

    def is_read(path: Path) -> bool:
        regions = reader.read(photos.decode(path.read_bytes()))
        return fold(names[path.stem]) in "".join(fold(region.text) for region in regions)

    return 100 * sum(reader.map(is_read, sorted((folder / "images").iterdir()))) / len(names)


def _run(job: Job | None) -> None:
    if job and (ended := runner.run(job)).state != JobState.DONE:
        raise SystemExit(f"The {job.kind} job failed: {ended.error}")


def main() -> None:
    folder, arm = Path(sys.argv[1]), sys.argv[2]
    seed, steps, *budgets = map(int, sys.argv[3:])
    campaign = SimulatedCampaign(folder, arm, seed)
    for budget in budgets:
        if campaign.labels > budget:
            raise SystemExit(f"{settings.HOME} is already past {budget} labels. Delete it to start again.")
        campaign.label(budget)
        version = campaign.train(steps) if steps and budget else None
        point = {"labels": campaign.labels, "read": names_read(version, folder / "val")}
        if version:
            point |= {"trained_on": version.weak_images, "activated": version.active}
        (settings.HOME / f"{budget}.json").write_text(json.dumps(point))
        print(arm, seed, point, flush=True)


if __name__ == "__main__":
    main()
