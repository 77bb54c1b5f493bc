"""A project's photos, with where each stands."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotation.images.models import Image
from annotation.images.serializers import PhotoSerializer, address
from annotation.labeling import selectors as labeling
from annotation.labeling.models import UNFINISHED, AcceptedLabel, Kind, Purpose, Task, TaskState
from annotation.labeling.serializers import shown
from annotation.projects.models import Project

STAGES = ("untouched", "in_work", "weak", "flagged", "full")
STANDINGS = ("to_label", "rework", "in_review", "accepted")


def photos(project: Project, stage: str | None) -> QuerySet[Image]:
    labels = AcceptedLabel.objects.filter(image=OuterRef("pk"))
    full, weak = (Exists(labels.filter(kind=kind)) for kind in (Kind.FULL, Kind.WEAK))
    return {
        None: project.images.all(),
        "untouched": labeling.lacking(project, Kind.WEAK),
        "in_work": project.images.filter(
            Exists(Task.objects.filter(image=OuterRef("pk"), purpose=Purpose.REGULAR, state__in=UNFINISHED))
        ),
        "weak": project.images.filter(weak, ~full),
        "flagged": labeling.flagged(project),
        "full": project.images.filter(full),
    }[stage].select_related("scene")


def cards(images: Sequence[Image]) -> list[dict[str, Any]]:
    standing: dict[tuple[int, str], str] = dict.fromkeys(
        AcceptedLabel.objects.filter(image__in=images).values_list("image_id", "kind"), "accepted"
    )
    for task in Task.objects.filter(image__in=images, purpose=Purpose.REGULAR, state__in=UNFINISHED):
        to_do = "rework" if task.round > 1 else "to_label"
        standing[task.image_id, task.kind] = "in_review" if task.state == TaskState.SUBMITTED else to_do
    return [
        {
            "id": image.pk,
            "name": image.name,
            "thumbnail": address(image, "thumbnail"),
            "split": image.scene.split or None,
            **{kind.value: standing.get((image.pk, kind)) for kind in Kind},
        }
        for image in images
    ]


def detail(image: Image) -> dict[str, Any]:
    accepted = set(image.accepted_labels.values_list("annotation_id", flat=True))
    suggestion = labeling.suggestion_for(image)
    return cards([image])[0] | {
        "photo": PhotoSerializer(image).data,
        "annotations": [
            {
                "id": annotation.pk,
                "kind": annotation.kind,
                "round": annotation.round,
                "purpose": annotation.task.purpose if annotation.task else Purpose.REGULAR,
                "correction": annotation.correction,
                "author": annotation.author and annotation.author.username,
                "accepted": annotation.pk in accepted,
                "created_at": annotation.created_at,
                "labels": shown(annotation),
            }
            for annotation in image.annotations.select_related("author", "task").order_by("-pk")
        ],
        "suggestion": suggestion
        and {
            "model_version": suggestion.model_version,
            "matches": suggestion.matches,
            "readings": suggestion.readings,
        },
    }
