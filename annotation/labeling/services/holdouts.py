"""Withholding pre-fill from a random share of full tasks, so that its worth can be measured."""

import random

from annotation.labeling import selectors, visible
from annotation.labeling.models import Annotation, Kind, PrefillHoldout, Purpose, Suggestion, Task
from annotation.projects.models import Project
from mlcore.metrics import pair_lines
from mlcore.regions import Region

_chance = random.SystemRandom()


def randomise(project: Project, task: Task) -> None:
    """Decide whether a locked task, which a model has pre-filled, opens without that.

    It is decided once, so giving the task back changes nothing. Gold takes part, or it could be told apart.
    """
    if task.kind != Kind.FULL or task.round > 1 or not project.unassisted_percent or _holdout_of(task):
        return
    withheld = 100 * _chance.random() < project.unassisted_percent
    task.prefill_holdout = PrefillHoldout(task=task, project=project, withheld=withheld)
    PrefillHoldout.objects.bulk_create([task.prefill_holdout], ignore_conflicts=True)


def offered_suggestion(task: Task) -> Suggestion | None:
    """Return the suggestion that a full task opens with. An imported one, an admin's choice, always shows."""
    suggestion = selectors.suggestion_for(task.image)
    withheld = _is_by_model(suggestion) and (holdout := _holdout_of(task)) and holdout.withheld
    return None if withheld else suggestion


def record_agreement(task: Task, label: Annotation) -> None:
    """Compare the task's first label with the pre-fill, whether or not its author saw that."""
    counts = task.kind == Kind.FULL and task.purpose == Purpose.REGULAR and task.round == 1
    if not (counts and (holdout := _holdout_of(task))):
        return
    if _is_by_model(suggestion := label.suggestion or selectors.suggestion_for(task.image)):
        assert suggestion
        suggested = list(map(Region.from_json, visible.prefill(suggestion, task.image.covers)))
        legible = [line for line in visible.lines_of(label, task.image.covers) if not line.illegible]
        holdout.lines, holdout.suggested = len(label.labels), len(suggested)
        holdout.kept = sum(pair.outcome == "right" for pair in pair_lines(legible, suggested))
        holdout.save(update_fields=["lines", "suggested", "kept"])


def _is_by_model(suggestion: Suggestion | None) -> bool:
    return suggestion is not None and suggestion.model_version is not None


def _holdout_of(task: Task) -> PrefillHoldout | None:
    return getattr(task, "prefill_holdout", None)
