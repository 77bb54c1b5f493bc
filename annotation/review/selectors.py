from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.labeling.models import Annotation, Chunk
from annotation.projects.models import Project
from annotation.review.models import CheckItem, CheckState, Fault


def undecided(project: Project) -> QuerySet[CheckItem]:
    return CheckItem.objects.filter(
        spot_check__state=CheckState.OPEN,
        spot_check__void=False,
        spot_check__chunk__project=project,
        decided_at=None,
    )


def reviewable(project: Project, reviewer: User) -> QuerySet[CheckItem]:
    """Nobody reviews their own work."""
    return undecided(project).exclude(annotation__author=reviewer)


def faults_in(annotation: Annotation) -> QuerySet[Fault]:
    return Fault.objects.filter(item__annotation=annotation).order_by("pk")


def is_sampled(image: Image) -> bool:
    return CheckItem.objects.filter(annotation__image=image).exists()


def begun(chunks: Iterable[Chunk]) -> set[int]:
    """The ids of those chunks in which a reviewer has given a verdict."""
    decided = CheckItem.objects.filter(spot_check__chunk__in=chunks).exclude(decided_at=None)
    return set(decided.values_list("spot_check__chunk", flat=True))


def faulted(images: Iterable[Image]) -> set[int]:
    """The ids of the images' annotations in which a reviewer has found a fault."""
    wrong = CheckItem.objects.filter(annotation__image__in=images, wrong__gt=0)
    return set(wrong.values_list("annotation", flat=True))
