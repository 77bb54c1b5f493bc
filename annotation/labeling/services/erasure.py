"""Taking an erased photo out of all work. Its tasks and leases stay, as the record of what was paid."""

from collections.abc import Sequence

from django.db.models import Q

from annotation.labeling.models import (
    UNFINISHED,
    AcceptedLabel,
    Annotation,
    Chunk,
    ChunkState,
    Draft,
    EditSession,
    Ending,
    ImageScore,
    Lease,
    Suggestion,
    Task,
    TaskState,
)
from annotation.labeling.services import chunks, leases


def remove_from_work(image_ids: Sequence[int]) -> list[Chunk]:
    """Cancel the images' tasks and empty their labels. Return the chunks in review that lost a task."""
    unfinished = Task.objects.filter(image__in=image_ids, state__in=UNFINISHED)
    losing = list(
        Chunk.objects.filter(pk__in=unfinished.values("chunk")).select_for_update(no_key=True).order_by("pk")
    )
    list(unfinished.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    leases.end(Lease.objects.filter(task__image__in=image_ids), Ending.RELEASED)
    Lease.objects.filter(task__image__in=image_ids).exclude(skip_reason="").update(skip_reason="")
    unfinished.update(state=TaskState.CANCELLED, chunk=None, reserved_for=None, reserved_at=None, edit=None)
    AcceptedLabel.objects.filter(image__in=image_ids).delete()
    ImageScore.objects.filter(image__in=image_ids).delete()
    Draft.objects.filter(task__image__in=image_ids).delete()
    EditSession.objects.filter(annotation__image__in=image_ids).update(covers=[])
    Annotation.objects.filter(image__in=image_ids).update(labels=[], photo_fields={})
    Suggestion.objects.filter(image__in=image_ids).update(
        matches=[], readings=[], unconfirmed=0, unmatched=0, doubt=0
    )

    in_review = [chunk for chunk in losing if chunk.state == ChunkState.IN_REVIEW]
    for chunk in losing:
        chunk.size = chunk.tasks.count()
        chunk.state = chunk.state if chunk.size else ChunkState.DISSOLVED
        chunk.save(update_fields=["size", "state"])
        if (
            chunk.state == ChunkState.REWORK
            and not chunk.tasks.filter(~Q(state=TaskState.SUBMITTED)).exists()
        ):
            chunks.close_now(chunk)
    return in_review
