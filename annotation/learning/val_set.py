"""The labels that models are validated on: full ones in the val split, and held-out weak ones."""

import random

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.accounts.models import User
from annotation.images import splits, visibility
from annotation.images.models import DuplicateGroup, Split
from annotation.labeling.models import UNFINISHED, AcceptedLabel, Kind, Purpose, Task, TaskState
from annotation.learning import selectors
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.comparison import MIN_PHOTOS

HELD_OUT_SHARE = 0.1
MIN_HELD_OUT, ENOUGH_HELD_OUT, MAX_HELD_OUT = 30, 100, 500
"""The share doubles until it gives enough: on 60 photos, a gain of 16 points is missed one time in five."""
MOST_OF_NEW = 3
"""A run holds out at most one in so many of the weak labels that are new to it."""
MIN_WEAK_LABELS = MOST_OF_NEW * MIN_PHOTOS
MIN_FULL_TO_SHARE = 5
"""Fewer full labels all go to training, if weak ones can judge the result."""
UNASSISTED_VAL = 40
"""Until a project has so many val labels that were made without pre-fill, no val task gets one."""

_HAS_FULL = Exists(AcceptedLabel.objects.filter(image=OuterRef("image"), kind=Kind.FULL))
_ASSISTED = Exists(
    Task.objects.filter(
        Q(prefill_holdout__withheld=False) | Q(annotations__suggestion__model_version__isnull=False),
        image=OuterRef("image"),
        kind=OuterRef("kind"),
        purpose=Purpose.REGULAR,
        state=TaskState.ACCEPTED,
    )
)


def labels(project: Project) -> QuerySet[AcceptedLabel]:
    """Return one label for each visible photo that models are validated on."""
    in_val = Q(image__group__split=Split.VAL)
    weak = Q(kind=Kind.WEAK) & (Q(image__group__held_out=True) | (in_val & ~_HAS_FULL))
    return _visible(project).filter((Q(kind=Kind.FULL) & in_val) | weak)


def test_labels(project: Project) -> QuerySet[AcceptedLabel]:
    return _visible(project).filter(kind=Kind.FULL, image__group__split=Split.TEST)


def unassisted(accepted: QuerySet[AcceptedLabel]) -> QuerySet[AcceptedLabel]:
    """Leave out the labels that began as a model's suggestions.

    An error that people let through favours that model, and the versions that inherit the error.
    """
    return accepted.filter(~_ASSISTED)


def assisted(accepted: QuerySet[AcceptedLabel]) -> QuerySet[AcceptedLabel]:
    return accepted.filter(_ASSISTED)


def sample(accepted: QuerySet[AcceptedLabel], most: int) -> list[AcceptedLabel]:
    """Return up to `most` of the labels at random, the same each time, and as many of each kind as can be."""
    shuffled = accepted.order_by("image__key").select_related("image", "annotation")
    placed = [
        (place, label)
        for kind in (Kind.FULL, Kind.WEAK)
        for place, label in enumerate(shuffled.filter(kind=kind)[:most])
    ]
    return [label for _place, label in sorted(placed, key=lambda pair: pair[0])[:most]]


def top_up(project: Project, by: User | None) -> None:
    """Set photos aside for validation, for good, where the project lacks them. The caller locks it."""
    _hold_out(project, by, unassisted(_weak_to_hold_out(project)))
    full = selectors.fully_labelled_groups(project)
    spared = full.count() < MIN_FULL_TO_SHARE and labels(project).exists()
    lacks_val = not spared and not full.filter(split=Split.VAL).exists()
    if lacks_val and (count := splits.set_aside_val(project, selectors.randomly_chosen(full))):
        projects.audit(project, by, "val_set_aside", count=count)
    if not labels(project).exists():
        # These can't judge a model, but the trainer needs something to watch its progress by.
        _hold_out(project, by, _weak_to_hold_out(project))


def sweep() -> None:
    """Let val tasks have their pre-fill again in the projects that have enough labels without."""
    for project in Project.objects.filter(needs_unassisted_val=True):
        coming = project.prefill_holdouts.filter(
            withheld=True,
            task__kind=Kind.FULL,
            task__purpose=Purpose.REGULAR,
            task__state__in=UNFINISHED,
            task__image__group__split=Split.VAL,
        )
        accepted = unassisted(labels(project).filter(kind=Kind.FULL))
        if accepted[:UNASSISTED_VAL].count() + coming[:UNASSISTED_VAL].count() >= UNASSISTED_VAL:
            Project.objects.filter(pk=project.pk).update(needs_unassisted_val=False)


def count_to_hold_out(*, weak: int, held: int, new: int, eligible: int) -> int:
    """Return how many more of the project's `weak` labels to hold out, or 0 if that would be too few."""
    share = round(HELD_OUT_SHARE * weak)
    wanted = min(max(share, min(2 * share, ENOUGH_HELD_OUT), MIN_HELD_OUT), MAX_HELD_OUT)
    count = max(min(wanted - held, new // MOST_OF_NEW, eligible), 0)
    return count if held + count >= MIN_PHOTOS else 0


def _hold_out(project: Project, by: User | None, eligible: QuerySet[AcceptedLabel]) -> None:
    if (held := unassisted(labels(project).filter(kind=Kind.WEAK)).count()) >= MAX_HELD_OUT:
        return
    group_ids = list(set(eligible.values_list("image__group", flat=True).iterator()))
    weak = _visible(project).filter(kind=Kind.WEAK).count()
    new = _new_weak(project).values("image__group").distinct().count()
    if count := count_to_hold_out(weak=weak, held=held, new=new, eligible=len(group_ids)):
        for batch in batches(random.SystemRandom().sample(group_ids, count)):
            DuplicateGroup.objects.filter(pk__in=batch).update(held_out=True)
        projects.audit(project, by, "weak_held_out", count=count)


def _weak_to_hold_out(project: Project) -> QuerySet[AcceptedLabel]:
    """Return the new weak labels that chance chose. A photo with a full label is worth more in training."""
    of_group = {"image__group": OuterRef("pk"), "kind": Kind.FULL}
    groups = selectors.randomly_chosen(project.duplicate_groups.all()).filter(
        ~Exists(AcceptedLabel.objects.filter(**of_group)),
        ~Exists(Task.objects.filter(**of_group, state__in=UNFINISHED)),
    )
    return _new_weak(project).filter(Exists(groups.filter(pk=OuterRef("image__group"))))


def _new_weak(project: Project) -> QuerySet[AcceptedLabel]:
    return _visible(project).filter(
        kind=Kind.WEAK,
        image__group__split=Split.TRAIN,
        image__group__trained_on=False,
        image__group__held_out=False,
    )


def _visible(project: Project) -> QuerySet[AcceptedLabel]:
    return project.accepted_labels.filter(visibility.visible("image"))
