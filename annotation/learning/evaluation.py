"""Scoring a run's result against its rival, on as many photos as there is time for."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from annotation.images.models import Image
from annotation.labeling.models import Kind
from annotation.learning import selectors, val_set
from annotation.learning.judging import Judgement
from annotation.learning.models import ModelVersion
from annotation.learning.training_data import Snapshot
from annotation.projects.models import Project
from mlcore import model_output
from mlcore.comparison import MIN_PHOTOS, compare
from mlcore.metrics import Scores, Tally, summarise, tally_keywords
from mlcore.model_output import ModelOutput
from mlcore.networks.registry import load_reader
from mlcore.networks.weights import ModelUnavailable
from mlcore.training.samples import Sample, score

SECONDS_PER_PHOTO = 0.15
"""The assumed time to read one, until the rival's pass has shown it."""
PASS_SHARE, MAX_PASS_SHARE = 0.05, 0.1
"""The share of a run's time for one pass over the photos. Val gets the larger until it has enough of them."""
MIN_VAL_PHOTOS, ENOUGH_VAL_PHOTOS, MIN_TEST_PHOTOS = 40, 200, 50

Readings = Mapping[Sample, ModelOutput]


class Evaluation:
    """The photos that a run of so many seconds is scored on, and what its rival reads on them."""

    def __init__(self, project: Project, snapshot: Snapshot, seconds: float) -> None:
        usual, extended = (int(share * seconds / SECONDS_PER_PHOTO) for share in (PASS_SHARE, MAX_PASS_SHARE))
        most, labels = max(usual, min(extended, ENOUGH_VAL_PHOTOS), MIN_VAL_PHOTOS), val_set.labels(project)
        unassisted = val_set.sample(val_set.unassisted(labels), most)
        self.judged = snapshot.for_scoring(unassisted)
        """The val photos that decide whether the result is activated."""
        scarce = [kind for kind in Kind if sum(label.kind == kind for label in unassisted) < MIN_PHOTOS]
        assisted = val_set.sample(val_set.assisted(labels).filter(kind__in=scarce), MIN_VAL_PHOTOS)
        self.val = [*self.judged, *snapshot.for_scoring(assisted)]
        """For the trainer to tune on. Assisted labels stand in for a kind that has too few others."""
        tested = val_set.sample(val_set.test_labels(project), max(usual, MIN_TEST_PHOTOS))
        self._test = list(snapshot.for_scoring(tested))
        self._seconds_per_photo, self._unit = SECONDS_PER_PHOTO, project.unit
        self._by_rival: dict[ModelVersion | None, Readings | None] = {}

    @property
    def seconds_left(self) -> float:
        """About how long it takes to score the run's result."""
        return self._seconds_per_photo * (len(self.judged) + len(self._test))

    def read_by_rival(self, rival: ModelVersion | None) -> Readings | None:
        """Return the rival's readings, made once, or None if it is the pretrained model and unavailable."""
        if rival not in self._by_rival:
            try:
                self._by_rival[rival] = self.read(selectors.folder_of(rival))
            except ModelUnavailable:
                if rival:
                    raise
                self._by_rival[rival] = None
        return self._by_rival[rival]

    def read(self, folder: Path | None) -> Readings:
        reader, began = load_reader(folder).with_unit(self._unit), time.monotonic()

        def output(sample: Sample) -> ModelOutput:
            return model_output.of(reader, sample.load(), with_prefill=sample.lines is not None)

        found = dict(zip(self.judged, reader.map(output, self.judged), strict=True))
        if len(found) >= MIN_VAL_PHOTOS:  # The first few are slow, while the runtime compiles its kernels.
            self._seconds_per_photo = (time.monotonic() - began) / len(found)
        return found

    def judge(self, rival: Readings | None, candidate: Readings) -> Judgement:
        """Compare the two models' readings. With no rival, only score the candidate's."""
        if rival is None:
            scores = summarise(_tally(one, candidate[one]) for one in self.judged)
            return Judgement(scores, summarise([]), compare([]))
        return Judgement.of([(_tally(one, rival[one]), _tally(one, candidate[one])) for one in self.judged])

    def test_scores(self, folder: Path) -> Scores | None:
        return score(load_reader(folder).with_unit(self._unit), self._test) if self._test else None

    def by_image(self, read: Readings) -> Iterable[tuple[Image, ModelOutput]]:
        return ((self.judged[sample], output) for sample, output in read.items())


def _tally(sample: Sample, output: ModelOutput) -> Tally:
    if sample.lines is None:
        return tally_keywords(sample.keywords, output.lines)
    return output.tally_against(sample.lines)
