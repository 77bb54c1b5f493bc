"""Assigning duplicate groups to train, val and test. Each gets its split once; callers lock the project."""

import random
from collections.abc import Iterable, Mapping

import numpy as np
from django.db.models import Count, QuerySet
from numpy.typing import NDArray

from annotation.images import stratification
from annotation.images.models import DuplicateGroup, Split, SplitReason
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.selection.ranking import stable_uniform


def assign(group_ids: Iterable[int], split: str, reason: SplitReason) -> None:
    """Give the split to those of the groups that have none."""
    for batch in batches(group_ids):
        DuplicateGroup.objects.filter(pk__in=batch, split="").update(split=split, split_reason=reason)


def assign_stratified(project: Project, sizes: Mapping[int, tuple[int, ...]]) -> None:
    """Split groups in the project's proportions, stratified by `sizes`: label counts by group id."""
    waiting = {
        group_id: sizes[group_id]
        for batch in batches(sizes)
        for group_id in DuplicateGroup.objects.filter(pk__in=batch, split="").values_list("pk", flat=True)
    }
    if not waiting:
        return
    parts = {Split.TRAIN: project.train_parts, Split.VAL: project.val_parts, Split.TEST: project.test_parts}
    held = (
        project.duplicate_groups.filter(split_reason=SplitReason.DEALT)
        .values_list("split")
        .annotate(Count("pk"))
    )
    assigned = stratification.stratified_split(
        waiting, parts, {Split(split): count for split, count in held}, random.SystemRandom()
    )
    for split in Split:
        assign(
            (group_id for group_id, chosen in assigned.items() if chosen == split), split, SplitReason.DEALT
        )


def is_unbiased(project: Project, group_ids: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Return which groups are still a random sample.

    Those that a model has chosen among are not, whether it picked them or passed them over.
    """
    return (group_ids > project.picked_over_to) | (stable_uniform(group_ids) < project.fair_percent / 100)


def record_selection(project: Project, last_group: int) -> None:
    """Record that a model has chosen among the groups up to this id, except for the random share."""
    project.refresh_from_db(fields=(fields := ["picked_over_to", "fair_percent"]))
    project.picked_over_to = max(project.picked_over_to, last_group)
    project.fair_percent = min(project.fair_percent, project.random_percent)
    project.save(update_fields=fields)


def assign_unlabelled(project: Project, group_ids: Iterable[int]) -> None:
    """Split the unbiased groups in the project's proportions, and put the others in train."""
    fair = is_unbiased(project, groups := np.fromiter(group_ids, np.int64))
    assign(groups[~fair].tolist(), Split.TRAIN, SplitReason.SELECTED)
    assign_stratified(project, dict.fromkeys(groups[fair].tolist(), ()))


def set_aside_val(project: Project, labelled: QuerySet[DuplicateGroup]) -> int:
    """Move a share of the fully labelled groups that no model has seen to val, for good."""
    eligible = labelled.filter(split=Split.TRAIN, trained_on=False, held_out=False).exclude(
        split_reason=SplitReason.WEAK
    )
    group_ids = list(eligible.values_list("pk", flat=True).distinct())
    val_parts = max(project.val_parts, 1)
    count = min(len(group_ids), max(1, round(len(group_ids) * val_parts / (val_parts + project.train_parts))))
    for batch in batches(random.SystemRandom().sample(group_ids, count)):
        DuplicateGroup.objects.filter(pk__in=batch).update(
            split=Split.VAL, split_reason=SplitReason.SET_ASIDE
        )
    return count
