"""Withholding the model's help from a random share of tasks.

Their labels owe nothing to a model, so models are judged on them. They also show what pre-fill saves.
"""

import random

from annotation.images.models import DuplicateGroup, Split, SplitReason
from annotation.labeling import selectors, visible
from annotation.labeling.models import Annotation, Kind, PrefillHoldout, Purpose, Reason, Suggestion, Task
from annotation.projects.models import Project
from mlcore.metrics import pair_lines
from mlcore.regions import Region

FIRST_WEAK_TASKS, FIRST_WEAK_SHARE = 100, 0.1
"""Until so many weak tasks have gone without help, at least this share does."""

_chance = random.SystemRandom()


def randomise(project: Project, task: Task) -> None:
    """Decide whether a locked task, which a model has pre-filled, opens without that.

    It is decided once, so giving the task back changes nothing. Gold takes part, or it could be told apart.
    """
    if task.kind != Kind.FULL or task.round > 1 or not project.unassisted_percent or _holdout_of(task):
        return
    now, overall = withholding_chances(project, task.image.group)
    task.prefill_holdout = PrefillHoldout(
        task=task, project=project, withheld=_chance.random() < now, chance=overall
    )
    PrefillHoldout.objects.bulk_create([task.prefill_holdout], ignore_conflicts=True)


def withholding_chances(project: Project, group: DuplicateGroup) -> tuple[float, float]:
    """Return the chance that a full task of the group opens empty: now, and before its split was drawn.

    The project's share is spent on val first, and only what is left on the other splits.
    """
    share = project.unassisted_percent / 100
    dealt_to_val = project.val_parts / (project.train_parts + project.val_parts + project.test_parts)
    val_share = dealt_to_val * project.random_percent / 100
    in_val = 1 if project.needs_unassisted_val or share >= val_share else share / val_share
    elsewhere = max(share - val_share, 0) / (1 - val_share)
    now = in_val if group.split == Split.VAL else elsewhere
    if group.split_reason != SplitReason.DEALT:
        return now, now
    return now, dealt_to_val * in_val + (1 - dealt_to_val) * elsewhere


def is_unassisted(task: Task) -> bool:
    """Decide, when its holder first asks the model for help, whether a weak task must do without.

    The decision is stored, so the caller must commit even if it then refuses.
    """
    if holdout := _holdout_of(task):
        return holdout.withheld
    chance = _weak_chance(task.project, task)
    drawn = {"project_id": task.project_id, "withheld": _chance.random() < chance, "chance": chance}
    return PrefillHoldout.objects.get_or_create(task=task, defaults=drawn)[0].withheld


def _weak_chance(project: Project, task: Task) -> float:
    """Spend the share on the photos that chance chose, since only those can be held out."""
    if not (share := project.unassisted_percent / 100):
        return 0
    withheld = project.prefill_holdouts.filter(withheld=True, task__kind=Kind.WEAK)
    if withheld[:FIRST_WEAK_TASKS].count() < FIRST_WEAK_TASKS:
        share = max(share, FIRST_WEAK_SHARE)
    if task.purpose != Purpose.REGULAR or not task.reason:
        return share
    return min(100 * share / max(project.random_percent, 1), 1) if task.reason == Reason.CHANCE else 0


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
