"""What went into a model: its labels, and the man-hours that they took."""

from collections.abc import Mapping

from django.db.models import Sum

from annotation.labeling.models import Annotation
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.training.samples import Sample


def labels_in(samples: Mapping[int, Sample]) -> dict[str, int]:
    full = [sample.lines for sample in samples.values() if sample.lines is not None]
    keywords = [keyword for sample in samples.values() for keyword in sample.keywords]
    return {
        "full_images": len(full),
        "weak_images": len(samples) - len(full),
        "lines": sum(not line.illegible for lines in full for line in lines),
        "keywords": len(keywords),
        "confirmed_boxes": sum(len(keyword.boxes or ()) for keyword in keywords),
    }


def seconds_spent_on(project: Project, image_ids: list[int]) -> float:
    """All labelling of the images, rework included, and their share of their chunks' review."""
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
