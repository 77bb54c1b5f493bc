"""Handing tasks out. Callers hold the person's lock."""

from collections.abc import Sequence
from functools import cache

from django.utils import timezone

from annotation import sql
from annotation.accounts.models import User
from annotation.images.models import DuplicateGroup
from annotation.labeling import selectors
from annotation.labeling.models import Ending, Kind, Lease
from annotation.labeling.queues import TaskQueue, first_in
from annotation.labeling.services import holdouts, leases
from annotation.projects.models import Project

SLOTS: dict[str, int] = {Kind.FULL: 2, Kind.WEAK: 2, Kind.CONFIRM: 20}
"""What one person may hold: the open task and a prefetched one, or a sheet."""

_GROUP = """
    FROM images_scene JOIN images_image ON images_image.scene_id = images_scene.id
    WHERE images_image.id = labeling_task.image_id
"""


def claim(*, project: Project, user: User, kind: str, count: int, queues: Sequence[TaskQueue]) -> list[Lease]:
    """Return the person's leases, topped up to `count` from these queues, oldest first.

    Asking twice changes nothing.
    """
    held, swept = _renew_or_release(project, user, kind), False
    while queues and len(held) < min(count, SLOTS[kind]):
        slot = min(set(range(SLOTS[kind])) - {lease.slot for lease in held})
        if lease := _lease_first(tuple(queues), project, user, kind, slot, swept=swept):
            held.append(lease)
        elif swept:
            break
        else:
            leases.end(selectors.lapsed_leases(project), Ending.EXPIRED)
            swept = True
    return held[:count]


def _renew_or_release(project: Project, user: User, kind: str) -> list[Lease]:
    """Renew and return the person's leases of this kind, and release their others."""
    kinds = leases.renew(project, user)
    if others := [lease.pk for lease in kinds if kinds[lease] != kind]:
        leases.end(Lease.objects.filter(pk__in=others), Ending.RELEASED)
    return sorted((lease for lease in kinds if kinds[lease] == kind), key=lambda lease: lease.pk)


def _lease_first(
    queues: tuple[TaskQueue, ...], project: Project, user: User, kind: str, slot: int, *, swept: bool
) -> Lease | None:
    """Lease the queues' first task. Until lapsed leases have been `swept`, give none while any exist."""
    now = timezone.now()
    row = sql.first(_take_first(queues), project=project.pk, user=user.pk, kind=kind, swept=swept, now=now)
    if row is None:
        return None
    lease = Lease(project=project, user=user, task_id=row.value(), round=row.value(), slot=slot)
    lease.started_at, lease.expires_at = now, leases.expiry(project)
    prefilled_by_model = row.value() is not None
    if prefilled_by_model and kind == Kind.FULL and lease.round == 1:
        holdouts.randomise(
            project, lease.task_id, DuplicateGroup(split=row.value(), split_reason=row.value())
        )
    return sql.insert(lease)


@cache
def _take_first(queues: tuple[TaskQueue, ...]) -> str:
    """Return the statement that marks a task as leased. It passes over those that others are taking."""
    heads = (f"({first_in(queue)} {sql.for_update('OF labeling_task SKIP LOCKED')})" for queue in queues)
    return f"""
        UPDATE labeling_task SET state = 'leased'
        WHERE id = COALESCE({", ".join(heads)}, NULL)
            AND (%(swept)s OR NOT EXISTS (SELECT 1 FROM labeling_lease
                WHERE project_id = %(project)s AND ended_at IS NULL AND expires_at < %(now)s))
        RETURNING id, round, ({selectors.preferred_suggestion_sql("model_version")}),
            (SELECT split {_GROUP}), (SELECT split_reason {_GROUP})
    """
