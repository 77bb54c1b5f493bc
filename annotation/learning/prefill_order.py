"""Which photos the pre-fill job reads, in what order, and which of them the quick way."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.images import visibility
from annotation.labeling import selectors as labeling
from annotation.labeling.models import AcceptedLabel, Kind, Suggestion, Task, TaskState
from annotation.names import lists
from annotation.projects.models import Project

TASKS_AHEAD = 5
"""People are about to catch up unless so many tasks are pre-filled for each one that is held."""


def outdated_before(project: Project) -> datetime:
    """Return when the list of names or the unit last changed. Readings depend on them, and matches don't."""
    changes = project.audit_log.filter(action="settings_changed", details__after__has_key="unit")
    return max([lists.changed_at(project), *changes.values_list("created_at", flat=True)])


def waiting(project: Project, version: int) -> list[int]:
    """Images whose suggestion is missing, quick or out of date, those that people will be given first."""
    current = labeling.newest_suggestions().filter(image=OuterRef("image"), model_version=version)
    of_image = AcceptedLabel.objects.filter(image=OuterRef("image"))
    unmatched = project.accepted_labels.filter(
        ~Exists(current.filter(weak_label=OuterRef("annotation"))),
        ~Exists(of_image.filter(kind=Kind.FULL)),
        kind=Kind.WEAK,
    )
    # A task opens with an imported suggestion if it has one, so the model's would go unseen.
    imported = Exists(labeling.imported_suggestions().filter(image=OuterRef("image")))
    fresh = current.filter(created_at__gte=outdated_before(project))
    thorough = Exists(fresh.filter(quick=False))
    stale = _queued(project).filter(
        ~imported,
        ~Exists(fresh)
        | (Q(state=TaskState.OPEN) & ~thorough)
        | Exists(unmatched.filter(image=OuterRef("image"))),
    )
    gold = project.accepted_labels.filter(~imported, ~thorough, kind=Kind.FULL, gold=True)
    in_order = (stale, gold.order_by("pk"), unmatched.order_by("pk"))
    image_ids = (
        rows.filter(visibility.visible("image")).values_list("image", flat=True) for rows in in_order
    )
    return list(dict.fromkeys(chain(*image_ids)))


def for_full_tasks(project: Project, image_ids: Sequence[int]) -> set[int]:
    """Return those whose readings a task will open with. The others only need their keywords found."""
    tasks = _queued(project).filter(image__in=image_ids).order_by()
    gold = AcceptedLabel.objects.filter(image__in=image_ids, kind=Kind.FULL, gold=True)
    return {*tasks.values_list("image", flat=True), *gold.values_list("image", flat=True)}


def urgent(project: Project) -> set[int]:
    """Return the images that people are about to be given, and that have no suggestion at all."""
    held = labeling.live_leases(project).filter(expires_at__gt=timezone.now(), task__kind=Kind.FULL).count()
    tasks = _queued(project).filter(visibility.visible("image"), state=TaskState.OPEN, reserved_for=None)
    return without_suggestion(list(tasks.values_list("image", flat=True)[: TASKS_AHEAD * held]))


def without_suggestion(image_ids: Sequence[int]) -> set[int]:
    return set(image_ids) - set(
        Suggestion.objects.filter(image__in=image_ids).values_list("image", flat=True)
    )


def _queued(project: Project) -> QuerySet[Task]:
    tasks = project.tasks.filter(kind=Kind.FULL, state__in=(TaskState.OPEN, TaskState.LEASED), round=1)
    return tasks.order_by("-priority", "pk")
