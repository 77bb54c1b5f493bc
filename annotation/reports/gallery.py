"""The gallery's filters and cards."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.images import visibility
from annotation.images.links import photo_url
from annotation.images.models import Image, Tag
from annotation.labeling import selectors as labeling
from annotation.labeling.models import UNFINISHED, AcceptedLabel, Annotation, Kind, Purpose, Task, TaskState
from annotation.projects.models import Project
from mlcore.text import fold

STAGES = (
    "blurring",
    "blurred",
    "untouched",
    "in_work",
    "rework",
    "in_review",
    "weak",
    "flagged",
    "full",
    "gold",
)
STANDINGS = ("to_label", "rework", "in_review", "accepted")
MOST_OUTLINES = 60


def photos(project: Project, asked: Mapping[str, Any]) -> QuerySet[Image]:
    """Filter the images by any of `stage`, `kind`, `person`, `split`, `tag` and `text`."""
    of_kind = Q(image=OuterRef("pk")) & (Q(kind=asked["kind"]) if "kind" in asked else Q())
    labels = AcceptedLabel.objects.filter(of_kind)
    tasks = Task.objects.filter(of_kind, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    full, weak = (
        Exists(AcceptedLabel.objects.filter(image=OuterRef("pk"), kind=kind))
        for kind in (Kind.FULL, Kind.WEAK)
    )
    images = project.images.all()
    images = {
        None: images,
        "blurring": images.filter(visibility.waiting()),
        "blurred": images.exclude(covers=[]),
        "untouched": labeling.images_needing_label(project, Kind.WEAK),
        "in_work": images.filter(Exists(tasks)),
        "rework": images.filter(Exists(tasks.filter(round__gt=1).exclude(state=TaskState.SUBMITTED))),
        "in_review": images.filter(Exists(tasks.filter(state=TaskState.SUBMITTED))),
        "weak": images.filter(weak, ~full),
        "flagged": labeling.flagged(project),
        "full": images.filter(full),
        "gold": images.filter(Exists(labels.filter(gold=True))),
    }[asked.get("stage")]
    if "kind" in asked:
        images = images.filter(Exists(labels) | Exists(tasks))
    if "person" in asked:
        authored = Exists(Annotation.objects.filter(of_kind, author=asked["person"]))
        images = images.filter(authored | Q(added_by=asked["person"]))
    if "split" in asked:
        images = images.filter(group__split=asked["split"])
    if "tag" in asked:
        images = images.filter(tags__name=asked["tag"])
    if "text" in asked:
        images = images.filter(pk__in=_ids_with_text(project, asked["text"], asked.get("kind")))
    return images.select_related("group")


def _ids_with_text(project: Project, text: str, kind: str | None) -> QuerySet[Image, Any]:
    """Select the ids of images with the text in their file name or label.

    Two table scans are much quicker than a subquery for each image.
    """
    has_case = text.lower() != text.upper()
    named = project.images.filter(Q(name__icontains=text) if has_case else Q(name__contains=text)).values(
        "pk"
    )
    labels = project.accepted_labels.filter(Q(kind=kind) if kind else Q(), text__contains=fold(text))
    return named.union(labels.values("image"), all=True) if fold(text) else named


def cards(images: Sequence[Image]) -> list[dict[str, Any]]:
    """Describe each image for the gallery, with the outlines of its full label, or else its weak one."""
    standing: dict[tuple[int, str], str] = {}
    drawn: dict[tuple[int, str], Annotation] = {}
    unfinished = Task.objects.filter(image__in=images, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    for task in unfinished.select_related("latest"):
        to_do = "rework" if task.round > 1 else "to_label"
        standing[task.image_id, task.kind] = "in_review" if task.state == TaskState.SUBMITTED else to_do
        drawn |= {(task.image_id, task.kind): task.latest} if task.latest else {}
    for label in AcceptedLabel.objects.filter(image__in=images).select_related("annotation"):
        standing.setdefault((label.image_id, label.kind), "accepted")
        drawn[label.image_id, label.kind] = label.annotation
    tags = defaultdict(list)
    for image_id, name in Tag.objects.filter(image__in=images).order_by("name").values_list("image", "name"):
        tags[image_id].append(name)
    return [
        {
            "id": image.pk,
            "name": image.name,
            "thumbnail": photo_url(image, "thumbnail"),
            "width": image.width,
            "height": image.height,
            "outlines": _outlines(drawn.get((image.pk, Kind.FULL)) or drawn.get((image.pk, Kind.WEAK))),
            "split": image.group.split or None,
            "privacy": image.privacy,
            "tags": tags[image.pk],
            **{kind.value: standing.get((image.pk, kind)) for kind in Kind},
        }
        for image in images
    ]


def _outlines(annotation: Annotation | None) -> list[Any]:
    labels = annotation.labels[:MOST_OUTLINES] if annotation else []
    return [
        polygon
        for one in labels
        for polygon in one.get("boxes") or [one.get("points") or one.get("mask")]
        if polygon
    ]
