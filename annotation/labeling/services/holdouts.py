"""Withholding the model's help from a random share of tasks.

Their labels owe nothing to a model, so models are judged on them. They also show what pre-fill saves.
"""

import random

from annotation import sql
from annotation.images.models import DuplicateGroup, Split, SplitReason
from annotation.labeling import selectors, visible
from annotation.labeling.models import Annotation, Kind, PrefillHoldout, Purpose, Reason, Suggestion, Task
from annotation.projects.models import Project
from mlcore.metrics import pair_lines
from mlcore.regions import Region

FIRST_WEAK_TASKS, FIRST_WEAK_SHARE = 100, 0.1
"""Until so many weak tasks have gone without help, at least this share does."""
AGREEMENT_FIELDS = ("first_lines", "suggested_lines", "kept_lines")

_DECIDE_ONCE = """
    INSERT INTO labeling_trial (task_id, project_id, withheld, chance)
    VALUES (%(task)s, %(project)s, %(withheld)s, %(chance)s)
    ON CONFLICT DO NOTHING
"""

_chance = random.SystemRandom()


def randomise(project: Project, task_id: int, group: DuplicateGroup) -> None:
    """Decide whether the first round of a full task, which a model has pre-filled, opens without that.

    It is decided once, so giving the task back changes nothing. Gold takes part, or it could be told apart.
    """
    if project.unassisted_percent:
        now, overall = withholding_chances(project, group)
        sql.execute(
            _DECIDE_ONCE, task=task_id, project=project.pk, withheld=_chance.random() < now, chance=overall
        )


def withholding_chances(project: Project, group: DuplicateGroup) -> tuple[float, float]:
    """Return the chance that a full task of the group opens empty: now, and before its split was drawn.

    The project's share is spent on val first, and only what is left on the other splits.
    """
    share = project.unassisted_percent / 100
    dealt_to_val = project.val_parts / (project.train_parts + project.val_parts + project.test_parts)
    val_share = dealt_to_val * project.fair_percent / 100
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
    if holdout := getattr(task, "prefill_holdout", None):
        return bool(holdout.withheld)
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


def is_withheld(suggestion: Suggestion, holdout: PrefillHoldout | None) -> bool:
    """Whether a task opens without its suggestion. An imported one, an admin's choice, always shows."""
    return suggestion.model_version is not None and holdout is not None and holdout.withheld


def measure_agreement(task: Task, label: Annotation) -> None:
    """Compare a full task's first label with a model's pre-fill, whether or not its author saw that.

    Only legible lines count: small print is one patch in one label, and many lines in another.
    This sets the task's `AGREEMENT_FIELDS`, which the caller saves.
    """
    if task.kind != Kind.FULL or task.purpose != Purpose.REGULAR or task.round > 1:
        return
    suggestion = label.suggestion or selectors.suggestion_for(task.image)
    if suggestion and suggestion.model_version is not None:
        offered = map(Region.from_json, visible.prefill(suggestion, task.image.covers))
        suggested = [line for line in offered if not line.illegible]
        legible = [line for line in visible.lines_of(label, task.image.covers) if not line.illegible]
        task.first_lines, task.suggested_lines = len(legible), len(suggested)
        task.kept_lines = sum(pair.outcome == "right" for pair in pair_lines(legible, suggested))
