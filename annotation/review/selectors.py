from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.labeling.models import Annotation
from annotation.projects.models import Project
from annotation.review.models import CheckItem, CheckState, Fault


def undecided(project: Project) -> QuerySet[CheckItem]:
    return CheckItem.objects.filter(
        spot_check__state=CheckState.OPEN, spot_check__chunk__project=project, decided_at=None
    )


def reviewable(project: Project, reviewer: User) -> QuerySet[CheckItem]:
    """Nobody reviews their own work."""
    return undecided(project).exclude(annotation__author=reviewer)


def faults_in(annotation: Annotation) -> QuerySet[Fault]:
    return Fault.objects.filter(item__annotation=annotation).order_by("pk")


def is_sampled(image: Image) -> bool:
    return CheckItem.objects.filter(annotation__image=image).exists()
