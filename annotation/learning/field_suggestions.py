"""Suggesting the fields and signs of the lines in an editor, and the job that learns the fields."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors, visible
from annotation.labeling.models import AcceptedLabel, Kind
from annotation.labeling.visible import Stored
from annotation.learning.models import FieldModel
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.fields import signs
from mlcore.fields.classifier import FieldClassifier
from mlcore.fields.definitions import SIGN, Field, FieldType, Scope
from mlcore.fields.features import PhotoLines
from mlcore.regions import Region, Values

MAX_LINES = 20_000
"""The newest so many are learnt from."""
MAX_PHOTOS = 10_000
NEW_SHARE = 0.05
"""The fields are learnt again once this share of the labels is new."""
NAME_CHOICES = ("name", "shop name", "shop_name", "店名")


def _learnable(project: Project) -> list[Field]:
    return [field for field in project.field_set.in_use(Scope.LINE) if field.type != FieldType.TEXT]


def queue_learning(project: Project, *, afresh: bool = False) -> None:
    if afresh:
        FieldModel.objects.filter(project=project).delete()
    if _learnable(project):
        jobs.ensure_queued(project=project, kind=JobKind.FIELDS)


def run(attempt: Attempt) -> dict[str, Any]:
    project, began = attempt.project, timezone.now()
    # A model that had seen a gold label would suggest its answer.
    labels = project.accepted_labels.filter(kind=Kind.FULL, gold=False, image__erased=False)
    last = FieldModel.objects.filter(project=project).defer("classifier").first()
    if last and labels.filter(accepted_at__gte=last.learnt_at).count() <= NEW_SHARE * last.labels:
        return {"lines": 0}
    photos = _newest(project, labels)
    classifier = FieldClassifier.fit(photos, _learnable(project))
    stored = {"classifier": classifier.to_bytes(), "labels": len(photos), "learnt_at": began}
    with attempt.transaction():
        FieldModel.objects.update_or_create(project=project, defaults=stored)
    return {"lines": sum(len(photo.lines) for photo in photos)}


def _newest(project: Project, labels: QuerySet[AcceptedLabel]) -> list[PhotoLines]:
    """Return the lines of the newest labels that have fields."""
    photos: list[PhotoLines] = []
    count = 0
    for batch in batches(islice(labels.order_by("-accepted_at").values_list("pk", flat=True), MAX_PHOTOS)):
        full = list(labels.filter(pk__in=batch).select_related("annotation", "image"))
        weak = project.accepted_labels.filter(kind=Kind.WEAK, image__in=[one.image_id for one in full])
        keywords = dict(weak.values_list("image", "annotation__labels"))
        for label in full:
            if any("fields" in line for line in label.annotation.labels):
                lines = visible.lines_of(label.annotation, label.image.covers)
                photos.append(_photo(label.image, lines, keywords.get(label.image_id, [])))
                count += len(photos[-1].lines)
        if count >= MAX_LINES:
            break
    return photos


def _photo(image: Image, lines: Sequence[Region], keywords: Sequence[Stored]) -> PhotoLines:
    texts = [keyword["text"] for keyword in visible.uncovered(keywords, image.covers)]
    return PhotoLines(list(filter(_is_read, lines)), image.width, image.height, texts)


def _is_read(line: Region) -> bool:
    return bool(line.text.strip()) and not line.illegible


def suggest(project: Project, image: Image, given: Sequence[Stored]) -> list[Stored]:
    """Fill in what no person has decided about each line, and list that as its `suggested`."""
    lines, field_set = list(map(Region.from_json, given)), project.field_set
    weak = selectors.accepted(image, Kind.WEAK)
    values = iter(_values(project, _photo(image, lines, weak.labels if weak else [])))
    ids = [field.id for field in _learnable(project)] + [SIGN] * field_set.signs
    filled = []
    for line, sent in zip(lines, given, strict=True):
        unset = [id for id in ids if not (line.sign if id == SIGN else id in line.fields)]
        undecided, offered = sent.get("suggested", unset), next(values) if _is_read(line) else {}
        fields = {id: value for id, value in line.fields.items() if id not in undecided}
        fields |= {id: value for id, value in offered.items() if id in undecided}
        sign = None if SIGN in undecided else line.sign
        filled.append({"fields": fields, "sign": sign, "suggested": undecided})
    if field_set.signs:
        loose = [at for at, one in enumerate(filled) if SIGN in one["suggested"] and _is_read(lines[at])]
        free = sorted(set(range(1, len(filled) + 1)) - {one["sign"] for one in filled})
        for at, number in zip(loose, signs.by_layout([lines[at] for at in loose]), strict=True):
            filled[at]["sign"] = number and free[number - 1]
    return filled


def _values(project: Project, photo: PhotoLines) -> list[Values]:
    """Return what the model suggests for each line. Until it knows a field, a keyword's line is the name."""
    fields = _learnable(project)
    learnt_at = FieldModel.objects.filter(project=project).values_list("learnt_at", flat=True).first()
    if learnt_at is None:
        queue_learning(project)
    classifier = learnt_at and _classifier(project.pk, learnt_at)
    values: list[Values] = classifier.suggest(photo, fields) if classifier else [{} for _line in photo.lines]
    known = {field for field, _choice in classifier.outputs} if classifier else set()
    names = (
        (field.id, choice.id)
        for field in fields
        for choice in field.choices
        if field.type == FieldType.CHOICE and field.id not in known and not choice.retired
        if choice.id in NAME_CHOICES or choice.name.casefold() in NAME_CHOICES
    )
    for field_id, choice_id in names:
        for at in photo.keyword_lines():
            values[at][field_id] = choice_id
    return values


@lru_cache(8)
def _classifier(project_id: int, _learnt_at: object) -> FieldClassifier | None:
    data = FieldModel.objects.filter(project=project_id).values_list("classifier", flat=True).first()
    return FieldClassifier.from_bytes(bytes(data)) if data else None
