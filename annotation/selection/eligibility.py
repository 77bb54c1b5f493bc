"""The images that could be given a task."""

from django.db.models import Exists, OuterRef, QuerySet

from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling.models import UNFINISHED, Kind, Purpose, Suggestion, Task
from annotation.projects.models import Project

DOUBTFUL_MATCH = 0.2


def free_images(project: Project) -> QuerySet[Image]:
    """Return the images with no full label and no task under way.

    Those held out to judge models are not among them, since no further label of theirs would be trained on.
    """
    busy = Task.objects.filter(image=OuterRef("pk"), purpose=Purpose.REGULAR, state__in=UNFINISHED)
    return labeling.images_needing_label(project, Kind.FULL).filter(~Exists(busy), group__held_out=False)


def doubtful_matches(project: Project) -> QuerySet[Suggestion]:
    """The newest suggestions whose boxes are worth a confirm task, the most doubtful first."""
    newest = labeling.newest_suggestions().filter(doubt__gte=DOUBTFUL_MATCH, unmatched=0)
    confirmable = labeling.confirmable(project).filter(group__held_out=False)
    return newest.filter(image__in=confirmable).order_by("-doubt", "pk")
