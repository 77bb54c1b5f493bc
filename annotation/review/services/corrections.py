"""Applying reviewers' corrections: storing revisions, and updating accepted labels."""

from collections.abc import Hashable

from annotation.labeling import labels, visible
from annotation.labeling.models import Annotation, Chunk, Content, Kind, Purpose, Task
from annotation.labeling.services import chunks, outcomes, tasks
from annotation.review import findings, selectors
from annotation.review.findings import Finding
from annotation.review.models import CheckItem
from annotation.review.services import gold
from mlcore.regions import Keyword, Region


def lock(item: CheckItem) -> Chunk | None:
    """Lock the item's label against other verdicts and decisions. Returns its chunk, if any."""
    annotation = item.annotation
    chunk_id = item.spot_check.chunk_id if item.spot_check else annotation.chunk_id
    chunk = chunks.locked(chunk_id) if chunk_id else None
    if item.spot_check is None:
        on_image = Task.objects.filter(
            image=annotation.image_id, kind=annotation.kind, purpose=Purpose.REGULAR
        )
        list(on_image.select_for_update(no_key=True).order_by("pk"))
        list(selectors.accepted_as(annotation).select_for_update(no_key=True, of=("self",)))
    return chunk


def content_after(annotation: Annotation, found: list[Finding]) -> Content:
    """Return the corrected label, or raise an InputError if it is invalid."""
    corrected = findings.corrected(annotation.kind, annotation.content, found)
    if annotation.kind == Kind.CONFIRM or corrected == annotation.content:
        return corrected
    read = Region.from_json if annotation.kind == Kind.FULL else Keyword.from_json
    unchanged, field_set = set(map(_as_key, annotation.labels)), annotation.image.project.field_set
    # Imported labels may lack a text, so only what the reviewer changed is held to the rules.
    lines = [
        label
        if _as_key(label) in unchanged
        else labels.validate_submitted([read(label)], annotation.image, field_set, number)[0].to_json()  # type: ignore[type-var]
        for number, label in enumerate(corrected.labels, start=1)
    ]
    values = (
        visible.withheld_values(annotation.photo_fields, annotation.image.covers) | corrected.photo_fields
    )
    return Content(lines, labels.validate_photo_fields(values, field_set))


def _as_key(value: object) -> Hashable:
    """Return a hashable form of a label, which is equal for equal labels."""
    if isinstance(value, dict):
        return frozenset((name, _as_key(each)) for name, each in value.items())
    return tuple(map(_as_key, value)) if isinstance(value, list | tuple) else value


def revision_of(annotation: Annotation) -> Annotation:
    """Return the annotation with all standing corrections applied, storing a revision if it is new."""
    corrected = content_after(annotation, selectors.corrections_for(annotation))
    known = (annotation, *annotation.revisions.filter(correction=True))
    if same := next((one for one in known if one.content == corrected), None):
        return same
    last = selectors.faults_in(annotation).exclude(correction=None).select_related("item").last()
    return Annotation.objects.create(
        image_id=annotation.image_id,
        kind=annotation.kind,
        **corrected._asdict(),
        round=annotation.round,
        author_id=last.item.reviewer_id if last else None,
        suggestion_id=annotation.suggestion_id,
        revises=annotation,
        correction=True,
    )


def apply_to_accepted(annotation: Annotation) -> None:
    """Update the accepted label after its faults have changed: revise it, or send it to rework.

    A label that awaits review is dealt with when its chunk is decided.
    """
    revision = revision_of(annotation)
    if (label := selectors.accepted_as(annotation).first()) is None:
        return
    if findings.needs_rework(selectors.findings_in(annotation)):
        outcomes.take_back(label.project, selectors.accepted_as(annotation))
        return
    # A revision that only adds confirmed boxes to these keywords is better still.
    unboxed = [{key: one[key] for key in one if key != "boxes"} for one in label.annotation.labels]
    if revision.content not in (label.annotation.content, (unboxed, label.annotation.photo_fields)):
        tasks.accept(label.project, [revision], checked=label.checked)
        gold.rescore(label.project, [revision])
