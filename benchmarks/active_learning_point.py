"""Run one point of `benchmarks.active_learning`: simulated annotators spend a budget, and a model trains.

The arguments are SET_FOLDER STRATEGY SHARE SEED STEPS. It works on the site in STREETSCRIBE_HOME, whose
project holds the set's train photos, and prints the point as JSON.
"""

# ruff: noqa: E402 - Django must be set up before the apps can be imported.

import json
import os
import sys
from dataclasses import asdict
from functools import partial
from itertools import accumulate
from pathlib import Path, PurePath
from random import Random
from typing import Any

import shapely
from django.db import transaction
from django.utils import timezone

from streetscribe.commands import site

os.environ["DJANGO_SETTINGS_MODULE"] = "streetscribe.settings"
site.start()

from annotation.accounts.models import User
from annotation.costs.models import TimeEntry
from annotation.costs.services import ledgers
from annotation.images import splits
from annotation.images.models import Image, Split, SplitReason
from annotation.jobs import runner
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import Job, JobState
from annotation.labeling import labels
from annotation.labeling import selectors as labeling
from annotation.labeling.models import Kind, Task
from annotation.labeling.services import leases, tasks
from annotation.learning import selectors, services
from annotation.learning.models import ModelVersion
from annotation.projects.models import Project
from annotation.reports import planner
from annotation.selection.services import start_selection
from annotation.workflows import annotating
from benchmarks import actions
from benchmarks.prices import CONFIRM_SECONDS, LINE_SECONDS, WEAK_SECONDS
from mlcore.formats import label_set
from mlcore.geometry import ious, to_shapely
from mlcore.messages import InputError
from mlcore.metrics import evaluate
from mlcore.networks.registry import load_reader
from mlcore.regions import Region
from mlcore.training.samples import is_legible
from mlcore.training.trainer import MIN_LINES

VAL, FIRST = (12, 75), (4, MIN_LINES)
"""The minimum photos and legible lines of the random val split and first train photos, which all strategies
start from and pay for. With less in val, the settings that a run fits there move F by ten points."""


class SimulatedCampaign:
    """The project, and an annotator who submits the true labels and is paid the paper's times."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.seed, self.truth = seed, label_set.read_strict(folder / "train" / "labels.json").full
        self.person = User.objects.get_or_create(username="simulated", is_superuser=True)[0]
        Project.objects.update(working_alone=True, unassisted_percent=0, val_parts=0, test_parts=0)
        self.project = Project.objects.get()
        self.whole_seconds = LINE_SECONDS * sum(map(len, self.truth.values()))

    @property
    def spent(self) -> float:
        return sum(self.project.pay_lines.values_list("milliseconds", flat=True)) / 1000

    def label_first_images(self) -> None:
        images = list(self.project.images.order_by("name"))
        Random(self.seed).shuffle(images)
        val = self._shortest_prefix(images, *VAL)
        train = self._shortest_prefix(images[len(val) :], *FIRST)
        for split, some in ((Split.VAL, val), (Split.TRAIN, train)):
            splits.assign([one.group_id for one in some], split, SplitReason.GIVEN)
        self._label_all([one.pk for one in val + train])

    def _shortest_prefix(self, images: list[Image], photos: int, lines: int) -> list[Image]:
        counts = accumulate(sum(map(is_legible, self._lines(one.name))) for one in images)
        return images[: max(photos, 1 + sum(count < lines for count in counts))]

    def label_whole_pool(self) -> None:
        self._label_all(list(self.project.images.values_list("pk", flat=True)))

    def spend(self, strategy: str, share: float) -> None:
        """Select and do tasks until this share of the whole pool's cost is spent."""
        self.project.random_percent = 10 if strategy == "ours" else 100
        self.project.save()
        if strategy == "ours":
            for kind in (JobKind.PREFILL, JobKind.SCORE):
                jobs.ensure_queued(project=self.project, kind=kind)
                while job := self.project.jobs.filter(kind=kind, state=JobState.QUEUED).first():
                    _run(jobs.claim(job.pk))
        goal, before = share * self.whole_seconds, -1.0
        while before < self.spent < goal:
            before = self.spent
            hours = self._hours(strategy, (goal - before) / 3600)
            seed = 1000 * self.seed + self.project.jobs.count()
            _run(start_selection(project=self.project, by=None, here=True, **hours | {"seed": seed}))
            self._work(goal)
        leases.release(project=self.project, user=self.person)
        image_ids = self.project.images.values_list("pk", flat=True)
        tasks.withdraw(project=self.project, image_ids=list(image_ids), by=self.person)

    def _hours(self, strategy: str, hours: float) -> dict[str, float]:
        if strategy == "ours":
            return dict(planner.plan(self.project, hours=hours)["selection"])
        weak = planner.PAPER_WEAK_SHARE if strategy == "mix" else 0
        return {"full_hours": (1 - weak) * hours, "weak_hours": weak * hours, "confirm_hours": 0}

    def _label_all(self, image_ids: list[int]) -> None:
        tasks.create(project=self.project, kind=Kind.FULL, image_ids=image_ids, by=None)
        self._work(float("inf"))

    def _work(self, goal: float) -> None:
        for kind in (Kind.CONFIRM, Kind.WEAK, Kind.FULL):
            while self.spent < goal and (
                held := annotating.claim(project=self.project, user=self.person, kind=kind)
            ):
                content, seconds = self._answer(task := held[0].task)
                annotating.submit(lease=held[0], content=content)
                entry = TimeEntry(user=self.person, activity=kind, kind=kind, task=task, round=1)
                entry.ended_at, entry.milliseconds = timezone.now(), round(1000 * seconds)
                with transaction.atomic():
                    ledgers.book(self.project, [entry])

    def _answer(self, task: Task) -> tuple[dict[str, Any], float]:
        lines = self._lines(task.image.name)
        legible = list(filter(is_legible, lines))
        if task.kind == Kind.FULL:
            drawn = [line.to_json() for line in lines if _can_be_submitted(line, task)]
            return {"lines": drawn}, LINE_SECONDS * len(lines)
        if task.kind == Kind.WEAK:
            largest = sorted(legible, key=lambda line: shapely.Polygon(line.points).area)[-1:]
            return {"keywords": [{"text": line.text} for line in largest]}, WEAK_SECONDS
        boxes = labeling.boxes_to_confirm(task)
        for box in boxes:
            same = to_shapely([line.points for line in legible if line.text == box["text"]])
            box["right"] = bool(ious(to_shapely([box["points"]]), same).max(initial=0) > 0.5)
        return {"boxes": boxes}, CONFIRM_SECONDS * len(boxes)

    def _lines(self, name: str) -> list[Region]:
        return list(self.truth.get(PurePath(name).stem, ()))

    def train(self, steps: int) -> ModelVersion:
        """Train from the pretrained weights, so that all points have equal steps."""
        start = partial(services.start_training, project=self.project, by=None, here=True, fresh=True)
        _run(start(minutes=60, network="ppocr", steps=steps, seed=self.seed))
        return self.project.model_versions.latest("number")

    def score(self, version: ModelVersion | None, val: Path) -> dict[str, Any]:
        """Return the point: the hours spent, and how good this version, or the pretrained model, is."""
        pairs = actions.readings(load_reader(selectors.folder_of(version)), val)
        counts = ("full_images", "weak_images", "lines", "confirmed_boxes") if version else ()
        return {
            "hours": self.spent / 3600,
            "f": evaluate(pairs).end_to_end_f,
            "actions": asdict(actions.count(pairs)),
            **{name: getattr(version, name) for name in counts},
        }


def _can_be_submitted(line: Region, task: Task) -> bool:
    try:
        return bool(labels.validate_submitted([line], task.image))
    except InputError:
        return False


def _run(job: Job | None) -> None:
    if job and (ended := runner.run(job)).state != JobState.DONE:
        raise SystemExit(f"The {job.kind} job failed: {ended.error}")


def main() -> None:
    folder, strategy, share, seed, steps = sys.argv[1:]
    campaign = SimulatedCampaign(Path(folder), int(seed))
    if strategy == "start":
        campaign.label_first_images()
    elif strategy == "whole":
        campaign.label_whole_pool()
    else:
        campaign.spend(strategy, float(share))
    version = campaign.train(int(steps)) if int(steps) else None
    print(json.dumps(campaign.score(version, Path(folder, "val"))))


if __name__ == "__main__":
    main()
