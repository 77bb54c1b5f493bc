"""Judging one model version against another, on labels that owe nothing to a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotation.labeling.models import AcceptedLabel
from annotation.learning import readings, val_set
from annotation.learning.models import ModelVersion, Verdict
from annotation.projects.models import Project
from mlcore.comparison import MIN_PHOTOS, Comparison, advantage, compare
from mlcore.metrics import Scores, Tally, summarise
from mlcore.model_output import ModelOutput

MAX_PHOTOS = 1000
"""The most that two versions are set side by side on."""
SECONDS_TO_READ = 1.5
"""How long one request reads photos with each version."""


@dataclass(frozen=True, slots=True)
class Judgement:
    scores: Scores
    rival_scores: Scores
    comparison: Comparison

    @classmethod
    def of(cls, tallies: Sequence[tuple[Tally, Tally]]) -> "Judgement":
        """Judge by the rival's and the candidate's tally of each photo."""
        return cls(
            summarise(own for _rival, own in tallies),
            summarise(rival for rival, _own in tallies),
            compare(tallies),
        )

    @property
    def verdict(self) -> Verdict:
        if max(self.scores.images, self.scores.weak_images) < MIN_PHOTOS:
            return Verdict.TOO_FEW
        return Verdict(self.comparison.verdict)


@dataclass(frozen=True, slots=True)
class ReadByBoth:
    label: AcceptedLabel
    rival: ModelOutput
    candidate: ModelOutput
    tallies: tuple[Tally, Tally]

    @property
    def advantage(self) -> int:
        """1 if the candidate read it better, -1 if the rival did, and 0 for a tie."""
        return advantage(*self.tallies)


def side_by_side(
    project: Project, candidate: ModelVersion | None, rival: ModelVersion | None
) -> tuple[list[ReadByBoth], int]:
    """Return the val photos that both versions have read by now, and how many are left for another call."""
    labels = val_set.sample(val_set.unassisted(val_set.labels(project)), MAX_PHOTOS)
    theirs, ours = (readings.of(version, labels, SECONDS_TO_READ) for version in (rival, candidate))
    both = [
        ReadByBoth(label, old, new, (readings.tally(label, old), readings.tally(label, new)))
        for label in labels
        if (old := theirs.get(label.image_id)) is not None and (new := ours.get(label.image_id)) is not None
    ]
    return both, len(labels) - len(theirs.keys() & ours.keys())
