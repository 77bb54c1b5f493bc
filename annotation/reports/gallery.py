"""The gallery's filters and cards."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Exists, F, OrderBy, OuterRef, Q, QuerySet, Subquery

from annotation.datasets import columns
from annotation.images import visibility
from annotation.images.links import photo_url
from annotation.images.models import ColumnValue, Image, Tag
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
SORTS = ("added", "path", "lines", "accepted")
COLUMN = "column:"
MOST_OUTLINES = 60

_LINES = F("horizontal") + F("vertical") + F("curved") + F("illegible")
_SHORT_ID = re.compile(r"#?([0-9a-f]{8,24})")


def photos(project: Project, asked: Mapping[str, Any]) -> QuerySet[Image]:
    """Filter the images by any of `stage`, `kind`, `person`, `split`, `tag`, `text` and a `column`."""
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
        authored = Exists(
            Annotation.objects.filter(of_kind, Q(author=asked["person"]) | Q(editor=asked["person"]))
        )
        images = images.filter(authored | Q(added_by=asked["person"]))
    if "split" in asked:
        images = images.filter(group__split=asked["split"])
    if "tag" in asked:
        images = images.filter(tags__name=asked["tag"])
    if "text" in asked:
        images = images.filter(pk__in=_ids_with_text(project, asked["text"], asked.get("kind")))
    if "column" in asked:
        lookups = {"value": "value", "value_from": "value__gte", "value_to": "value__lte"}
        given = {lookup: asked[name] for name, lookup in lookups.items() if name in asked}
        images = images.filter(
            pk__in=project.column_values.filter(name=asked["column"], **given).values("image")
        )
    return images.select_related("group")


def in_order(images: QuerySet[Image], sort: str) -> QuerySet[Image]:
    """Sort by one of `SORTS`, or by `column:NAME`. With a leading minus, the highest come first."""
    name = sort.removeprefix("-")
    full = AcceptedLabel.objects.filter(image=OuterRef("pk"), kind=Kind.FULL)
    column = ColumnValue.objects.filter(image=OuterRef("pk"), name=name.removeprefix(COLUMN))
    accepted = AcceptedLabel.objects.filter(image=OuterRef("pk")).order_by("-accepted_at")
    key: Any = {
        "added": F("pk"),
        "path": F("path"),
        "lines": Subquery(full.values(lines=_LINES)),
        "accepted": Subquery(accepted.values("accepted_at")[:1]),
    }.get(name, Subquery(column.values("value")))
    return images.order_by(OrderBy(key, descending=name != sort, nulls_last=name != "added" or None), "-pk")


def _ids_with_text(project: Project, text: str, kind: str | None) -> QuerySet[Image, Any]:
    """Select the ids of images with the text in their path or label, or with that short id.

    Two table scans are much quicker than a subquery for each image.
    """
    has_case = text.lower() != text.upper()
    fits = Q(path__icontains=text) if has_case else Q(path__contains=text)
    if short_id := _SHORT_ID.fullmatch(text.lower()):
        fits |= Q(key__startswith=short_id[1])
    named = project.images.filter(fits).values("pk")
    labels = project.accepted_labels.filter(Q(kind=kind) if kind else Q(), text__contains=fold(text))
    return named.union(labels.values("image"), all=True) if fold(text) else named


def cards(images: Sequence[Image]) -> list[dict[str, Any]]:
    """Describe each image for the gallery, with the outlines of its full label, or else its weak one."""
    standing: dict[tuple[int, str], str] = {}
    drawn: dict[tuple[int, str], Annotation] = {}
    unfinished = Task.objects.filter(image__in=images, purpose=Purpose.REGULAR, state__in=UNFINISHED)
    for task in unfinished.select_related("latest", "edit"):
        to_do = "rework" if task.round > 1 else "to_label"
        standing[task.image_id, task.kind] = "in_review" if task.state == TaskState.SUBMITTED else to_do
        drawn |= {(task.image_id, task.kind): task.edit or task.latest} if task.latest else {}
    for label in AcceptedLabel.objects.filter(image__in=images).select_related("annotation"):
        standing.setdefault((label.image_id, label.kind), "accepted")
        drawn[label.image_id, label.kind] = label.annotation
    tags = defaultdict(list)
    for image_id, name in Tag.objects.filter(image__in=images).order_by("name").values_list("image", "name"):
        tags[image_id].append(name)
    values = columns.of_images([image.pk for image in images])
    labels = [drawn.get((one.pk, Kind.FULL)) or drawn.get((one.pk, Kind.WEAK)) for one in images]
    return [
        {
            "id": image.pk,
            "key": image.key,
            "name": image.name,
            "path": image.path,
            "columns": values[image.pk],
            "added_at": image.created_at,
            "lines": label and len(label.labels),
            "thumbnail": photo_url(image, "thumbnail"),
            "width": image.width,
            "height": image.height,
            "outlines": _outlines(label),
            "split": image.group.split or None,
            "privacy": image.privacy,
            "tags": tags[image.pk],
            **{kind.value: standing.get((image.pk, kind)) for kind in Kind},
        }
        for image, label in zip(images, labels, strict=True)
    ]


def _outlines(annotation: Annotation | None) -> list[Any]:
    labels = annotation.labels[:MOST_OUTLINES] if annotation else []
    return [
        polygon
        for one in labels
        for polygon in one.get("boxes") or [one.get("points") or one.get("mask")]
        if polygon
    ]
