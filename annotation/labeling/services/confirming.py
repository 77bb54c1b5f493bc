"""Confirm tasks: a person says which of the boxes that the model found for a keyword are right."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from annotation.labeling import selectors
from annotation.labeling.models import AcceptedLabel, Annotation, Kind, Task
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.messages import InputError
from mlcore.regions import Keyword, Points, as_points


def new_tasks(project: Project, image_ids: Iterable[int]) -> list[Task]:
    """Build confirm tasks. Each keeps its suggestion, so that a newer model doesn't change its boxes."""
    newest = selectors.unconfirmed_matches().filter(image=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    images = selectors.confirmable(project).annotate(newest=Subquery(newest))
    return [
        Task(project=project, image_id=image_id, kind=Kind.CONFIRM, suggestion_id=suggestion_id)
        for batch in batches(sorted(set(image_ids)))
        for image_id, suggestion_id in images.filter(pk__in=batch).order_by("pk").values_list("pk", "newest")
    ]


def answered(task: Task, answers: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the task's own boxes with the person's answers. Nothing else of what was sent is used."""
    boxes = selectors.boxes_to_confirm(task)
    if len(answers) != len(boxes):
        raise InputError(
            _("This task needs an answer for each of its %(count)d boxes.") % {"count": len(boxes)}
        )
    return [box | {"right": answer["right"]} for box, answer in zip(boxes, answers, strict=True)]


def store_on_weak_labels(confirmations: Sequence[Annotation]) -> None:
    """Revise each weak label to hold its confirmed boxes. A keyword whose boxes were all wrong gets none."""
    by_image = {confirmation.image_id: confirmation for confirmation in confirmations}
    weak_labels = AcceptedLabel.objects.filter(image__in=by_image, kind=Kind.WEAK).select_related(
        "annotation"
    )
    for label in weak_labels:
        weak = label.annotation
        right: dict[str, tuple[Points, ...]] = defaultdict(tuple)
        for box in by_image[label.image_id].labels:
            right[box["text"]] += (as_points(box["points"]),) if box["right"] else ()
        # A keyword that is listed twice has its boxes once.
        unplaced = dict(right)
        keywords = [
            replace(keyword, boxes=unplaced.pop(keyword.text, ())) if keyword.text in right else keyword
            for keyword in map(Keyword.from_json, weak.labels)
        ]
        label.annotation = Annotation.objects.create(
            image_id=weak.image_id,
            kind=Kind.WEAK,
            labels=[keyword.to_json() for keyword in keywords],
            round=weak.round,
            author_id=weak.original.author_id,
            revises=weak.original,
        )
        label.save(update_fields=["annotation"])
