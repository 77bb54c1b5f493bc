"""Simulate annotators with known error rates and a perfect reviewer, through the real services.

Only the simulation records which lines are wrong; the stored labels are all alike. So work that is labelled
once can be checked many times, each time with other errors and then rolled back.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction

from annotation.accounts.models import User
from annotation.images.duplicates import BANDS
from annotation.images.models import DuplicateGroup, Image, Privacy
from annotation.labeling.models import Annotation, Chunk, ChunkState, Kind
from annotation.labeling.services import tasks
from annotation.projects.services import create_project
from annotation.reports import quality
from annotation.review.findings import Finding
from annotation.review.models import Check, CheckState, FaultKind
from annotation.workflows import annotating, reviewing

LINES: dict[str, int] = {Kind.FULL: 8, Kind.WEAK: 1}
CLUSTER_ERROR_RATE = 0.5
"""Clustered errors occur only in some photos, where each line is wrong with this probability."""


@dataclass
class SimulatedErrors:
    """The wrong lines of each label, sampled when first needed, so that the seed fixes the outcome."""

    rng: random.Random
    rates: dict[int | None, float]
    """By annotator. Each round of rework halves it."""
    clustered: bool
    known: dict[int, list[int]] = field(default_factory=dict)

    def wrong_lines(self, label: Annotation) -> list[int]:
        if label.pk not in self.known:
            rate = self.rates[label.author_id] / 2 ** (label.round - 1)
            if self.clustered:
                rate = CLUSTER_ERROR_RATE * (self.rng.random() < rate / CLUSTER_ERROR_RATE)
            self.known[label.pk] = [line for line in range(len(label.labels)) if self.rng.random() < rate]
        return self.known[label.pk]


class ReviewSimulation:
    """A project under the default review policy, in which each annotator has an open chunk of this size."""

    def __init__(self, kind: str, size: int, annotators: int) -> None:
        self.kind = kind
        # Simulated people take no time; and the chunks are closed by request, once for each trial.
        sizes = {"full_chunk_size": size + 1, "weak_chunk_size": size + 1}
        self.project = project = create_project(by=None, name="Simulated", least_seconds=0, **sizes)
        self.reviewer, *self.annotators = (
            User.objects.create(username=f"simulated-{n}") for n in range(annotators + 1)
        )
        for person in (self.reviewer, *self.annotators):
            project.members.create(user=person, role="reviewer" if person == self.reviewer else "annotator")
        groups = DuplicateGroup.objects.bulk_create(
            DuplicateGroup(project=project) for _ in range(size * annotators + 1)
        )
        images = Image.objects.bulk_create(
            Image(
                project=project,
                group=group,
                privacy=Privacy.DECLARED,
                width=1000,
                height=1000,
                **dict.fromkeys(BANDS, 0),
            )
            for group in groups
        )
        tasks.create(project=project, kind=kind, image_ids=[image.pk for image in images], by=None)
        for annotator in self.annotators:
            self._label(annotator, size)

    def _label(self, annotator: User, count: int) -> None:
        rows = [
            [[0, top], [500, top], [500, top + 50], [0, top + 50]]
            for top in range(0, 100 * LINES[self.kind], 100)
        ]
        content = {"lines": [{"points": row, "text": "招牌"} for row in rows], "keywords": [{"text": "招牌"}]}
        for _ in range(count):
            (lease,) = annotating.claim(project=self.project, user=annotator, kind=self.kind)
            annotating.submit(lease=lease, content=content)

    def _review(self, errors: SimulatedErrors) -> None:
        while item := reviewing.claim_review(project=self.project, reviewer=self.reviewer):
            found = [Finding(FaultKind.TEXT, line) for line in errors.wrong_lines(item.annotation)]
            reviewing.give_verdict(item=item, reviewer=self.reviewer, findings=found)

    @contextmanager
    def _review_and_roll_back(self, errors: SimulatedErrors) -> Iterator[None]:
        with transaction.atomic():
            for chunk in Chunk.objects.all():
                reviewing.close_chunk(chunk)
            self._review(errors)
            yield
            transaction.set_rollback(True)

    def passes(self, rng: random.Random, accuracy: float, *, clustered: bool) -> bool:
        """Return whether the first annotator's chunk passes its check."""
        with self._review_and_roll_back(
            SimulatedErrors(rng, {self.annotators[0].pk: 1 - accuracy}, clustered)
        ):
            return Check.objects.get().state == CheckState.PASSED

    def interval_covers(self, rng: random.Random, *, clustered: bool) -> bool:
        """Return whether the project's interval holds its true error rate once every chunk has passed."""
        usual = rng.uniform(0.003, 0.02)
        rates: dict[int | None, float] = {
            one.pk: min(usual * rng.lognormvariate(0, 0.7), 0.2) for one in self.annotators
        }
        with self._review_and_roll_back(errors := SimulatedErrors(rng, rates, clustered)):
            while failed := list(Chunk.objects.filter(state=ChunkState.REWORK).select_related("annotator")):
                for chunk in failed:
                    assert chunk.annotator
                    self._label(chunk.annotator, chunk.size)
                self._review(errors)
            labels = [one.annotation for one in self.project.accepted_labels.select_related("annotation")]
            true_rate = sum(len(errors.wrong_lines(one)) for one in labels) / sum(
                len(one.labels) for one in labels
            )
            stated = quality.summary(self.project)["error_rate"]
            return bool(stated["low"] <= true_rate <= stated["high"])
