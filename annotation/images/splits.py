"""A scene gets its split once. Callers hold the project's lock."""

import random
from collections.abc import Iterable, Mapping

import numpy as np
from django.db.models import Count, QuerySet
from numpy.typing import NDArray

from annotation.images import dealing
from annotation.images.models import Scene, Split, SplitReason
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.selection.ranking import lots


def give(scene_ids: Iterable[int], split: str, reason: SplitReason) -> None:
    for batch in batches(scene_ids):
        Scene.objects.filter(pk__in=batch, split="").update(split=split, split_reason=reason)


def deal(project: Project, sizes: Mapping[int, tuple[int, ...]]) -> None:
    """Deal scenes, given by id with what is known of their labels, in the project's proportions."""
    waiting = {
        scene_id: sizes[scene_id]
        for batch in batches(sizes)
        for scene_id in Scene.objects.filter(pk__in=batch, split="").values_list("pk", flat=True)
    }
    if not waiting:
        return
    parts = {Split.TRAIN: project.train_parts, Split.VAL: project.val_parts, Split.TEST: project.test_parts}
    dealt = project.scenes.filter(split_reason=SplitReason.DEALT).values_list("split").annotate(Count("pk"))
    hands = dealing.deal(
        waiting, parts, {Split(split): count for split, count in dealt}, random.SystemRandom()
    )
    for split in Split:
        give((scene_id for scene_id, hand in hands.items() if hand == split), split, SplitReason.DEALT)


def is_fair(project: Project, scene_ids: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether no model has had its pick of them. What a model has passed over is no fair sample either."""
    return (scene_ids > project.picked_over_to) | (lots(scene_ids) < project.fair_percent / 100)


def note_pick(project: Project, last_scene: int) -> None:
    """A model has chosen among the scenes up to this one, but for the project's random share."""
    project.refresh_from_db(fields=(fields := ["picked_over_to", "fair_percent"]))
    project.picked_over_to = max(project.picked_over_to, last_scene)
    project.fair_percent = min(project.fair_percent, project.random_percent)
    project.save(update_fields=fields)


def deal_unlabelled(project: Project, scene_ids: Iterable[int]) -> None:
    fair = is_fair(project, scenes := np.fromiter(scene_ids, np.int64))
    give(scenes[~fair].tolist(), Split.TRAIN, SplitReason.SELECTED)
    deal(project, dict.fromkeys(scenes[fair].tolist(), ()))


def set_aside_val(project: Project, labelled: QuerySet[Scene]) -> int:
    """Move a share of the fully labelled scenes that no model has seen to val, for good."""
    eligible = labelled.filter(split=Split.TRAIN, trained_on=False).exclude(split_reason=SplitReason.WEAK)
    scene_ids = list(eligible.values_list("pk", flat=True).distinct())
    val_parts = max(project.val_parts, 1)
    count = min(len(scene_ids), max(1, round(len(scene_ids) * val_parts / (val_parts + project.train_parts))))
    for batch in batches(random.SystemRandom().sample(scene_ids, count)):
        Scene.objects.filter(pk__in=batch).update(split=Split.VAL, split_reason=SplitReason.SET_ASIDE)
    return count
