"""The man-hours that went into a model's labels."""

from collections.abc import Iterable

from django.db.models import Sum

from annotation.labeling.models import Annotation
from annotation.projects.models import Project
from mlcore.batching import batches


def seconds_spent_on(project: Project, image_ids: Iterable[int]) -> float:
    """Return the seconds of labelling the images, with rework and their share of their chunks' review."""
    ledger = project.time_entries.all()
    reviews = dict(
        ledger.exclude(spot_check=None).values_list("spot_check__chunk").annotate(Sum("milliseconds"))
    )
    sizes = dict(project.chunks.filter(size__gt=0).values_list("pk", "size"))
    milliseconds = 0.0
    for batch in batches(image_ids):
        milliseconds += ledger.filter(task__image__in=batch).aggregate(all=Sum("milliseconds", default=0))[
            "all"
        ]
        went_into = Annotation.objects.filter(image__in=batch).values_list("task", "chunk").distinct()
        milliseconds += sum(
            reviews.get(chunk, 0) / sizes[chunk] for _task, chunk in went_into if chunk in sizes
        )
    return milliseconds / 1000
