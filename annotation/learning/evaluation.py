"""Scoring a run's result: which photos there is time for, and reading those that the trainer hasn't."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from annotation.images.models import Image
from annotation.learning import val_set
from annotation.learning.judging import Judgement
from annotation.learning.training_data import Snapshot
from annotation.projects.models import Project
from mlcore.comparison import MIN_PHOTOS, Comparison
from mlcore.metrics import Scores, summarise
from mlcore.networks.registry import load_reader
from mlcore.regions import Region
from mlcore.training.samples import Sample, readings, score_readings, tally

SECONDS_PER_PHOTO = 0.15
"""The assumed time to read one."""
PASS_SHARE = 0.05
"""The share of a run's time that one model's pass over val, or over test, takes."""
MIN_VAL_PHOTOS, ENOUGH_VAL_PHOTOS, MIN_TEST_PHOTOS = 40, 200, 50

Readings = Mapping[Sample, Sequence[Region]]


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The photos that a run is scored on."""

    judged: dict[Sample, Image]
    """The val photos that decide whether its result is activated."""
    val: list[Sample]
    """For the trainer: the judged photos, and those with assisted labels if too few could decide anything."""
    test: list[Sample]
    per_pass: int
    """How many photos the trainer is expected to read."""

    @classmethod
    def within(cls, seconds: float, project: Project, snapshot: Snapshot) -> Self:
        """Choose the photos for a run of this length.

        A short run spends more than the usual share on val, one photo for each second, since it takes
        many photos to tell a lead from luck.
        """
        per_pass = int(PASS_SHARE * seconds / SECONDS_PER_PHOTO)
        most = max(per_pass, min(int(seconds), ENOUGH_VAL_PHOTOS), MIN_VAL_PHOTOS)
        labels = val_set.labels(project)
        judged = snapshot.for_scoring(val_set.sample(val_set.unassisted(labels), most))
        val, weak = list(judged), sum(sample.lines is None for sample in judged)
        if max(weak, len(judged) - weak) < MIN_PHOTOS:
            val += snapshot.for_scoring(val_set.sample(labels.exclude(image__in=judged.values()), most))
        tested = val_set.sample(val_set.test_labels(project), max(per_pass, MIN_TEST_PHOTOS))
        return cls(judged, val, list(snapshot.for_scoring(tested)), per_pass)

    def seconds(self, *, trainer_reads_rival: bool) -> float:
        """Return the time that the reading after training is expected to take."""
        beyond = max(len(self.judged) - self.per_pass, 0)
        by_rival = beyond if trainer_reads_rival else len(self.judged)
        return SECONDS_PER_PHOTO * (beyond + by_rival + len(self.test))

    def read(self, folder: Path | None, known: Readings) -> Readings:
        """Return the model's readings of the judged photos, reading only those that are not `known`."""
        found = {sample: known[sample] for sample in self.judged if sample in known}
        return found | _read(folder, [sample for sample in self.judged if sample not in found])

    def judge(self, rival: Readings | None, candidate: Readings) -> Judgement:
        """Compare the two models' readings. With no rival, only score the candidate's."""
        if rival is None:
            return Judgement(score_readings(candidate.items()), summarise([]), Comparison(None, None))
        return Judgement.of([(tally(one, rival[one]), tally(one, candidate[one])) for one in self.judged])

    def test_scores(self, folder: Path) -> Scores | None:
        return score_readings(_read(folder, self.test).items()) if self.test else None

    def by_image(self, read: Readings) -> Iterable[tuple[Image, Sequence[Region]]]:
        return ((self.judged[sample], lines) for sample, lines in read.items())


def _read(folder: Path | None, samples: Sequence[Sample]) -> dict[Sample, Sequence[Region]]:
    return dict(readings(load_reader(folder), samples)) if samples else {}
