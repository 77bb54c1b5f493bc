"""Replacing text, or setting a field, in all matching lines: the preview, the job, and undoing it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED
from annotation.jobs.runner import Attempt
from annotation.labeling import current
from annotation.labeling.current import LabelState
from annotation.labeling.labels import is_storable
from annotation.labeling.models import Annotation, Change, Content, Kind
from annotation.labeling.services import edits
from annotation.labeling.visible import Stored
from annotation.lines.models import LineOutcome, ReplacedLine, Replacement
from annotation.lines.search import LineSearch
from annotation.privacy import covers
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.fields.definitions import Scope
from mlcore.messages import InputError
from mlcore.regions import Value, Values
from mlcore.text_search import SearchMode

ERASED = "[erased]"
MAX_LINES = 100_000
LABELS_AT_ONCE = 50
PREVIEW_LASTS = timedelta(days=1)


def preview(*, project: Project, by: User, asked: Mapping[str, Any]) -> Replacement:
    """Store the lines that a replace would change, as they are now. Only those are ever changed."""
    search, replacement = LineSearch(project, asked), asked.get("replacement")
    set_fields = _validated(project, asked.get("set_fields", {}), search.kind)
    if bool(set_fields) == (replacement is not None):
        raise InputError(_('Give either "replacement" or "set_fields".'))
    if search.text is None and not set_fields:
        raise InputError(_("Give the text to replace."))
    if search.unindexed:
        raise Conflict("indexing", _("The lines are still being indexed. Try again in a moment."))
    found = search.matches(with_texts=True)
    if len(found.texts) > MAX_LINES:
        message = _("One replace changes at most %(most)d lines, and %(count)d match. Set more filters.")
        raise InputError(message % {"most": MAX_LINES, "count": len(found.texts)})
    # An illegible line has nothing to change, though a pattern may match its empty text.
    order = [
        at
        for at in np.lexsort((-found.positions, found.images)).tolist()
        if not found.measures["illegible"][at]
    ]
    places = [(int(found.annotations[at]), int(found.positions[at]), found.texts[at]) for at in order]
    if search.text and replacement is not None:
        new_texts = {text: search.text.replaced(text, replacement) for text in set(found.texts)}
        lines = [_planned(pk, at, new_texts[text]) for pk, at, text in places if new_texts[text] != text]
    else:
        lines = list(_lacking(places, set_fields))
    with transaction.atomic():
        project.replacements.filter(job=None, created_at__lt=timezone.now() - PREVIEW_LASTS).delete()
        given = {name: asked.get(name, "") for name in ("kind", "text", "mode", "replacement")}
        made = project.replacements.create(**given, set_fields=set_fields, created_by=by)
        for line in lines:
            line.replacement = made
        ReplacedLine.objects.bulk_create(lines, batch_size=2000)
        made.lines.filter(annotation__image__erased=True).delete()
    return made


def _validated(project: Project, values: Values, kind: str) -> dict[str, Value | None]:
    """Return the values to set, with None for each that is to be cleared."""
    if values and kind != Kind.FULL:
        raise InputError(_("Only a full label has fields and signs."))
    valid = project.field_set.validated(values, Scope.LINE)
    return {name: valid.get(name) for name in values}


def _lacking(places: Sequence[tuple[int, int, str]], values: Stored) -> Iterator[ReplacedLine]:
    """Yield the lines that don't have these values yet."""
    for batch in batches(places):
        labels = dict(Annotation.objects.filter(pk__in={one[0] for one in batch}).values_list("pk", "labels"))
        for pk, at, text in batch:
            if labels[pk] and edits.changed_line(labels[pk][at], {"fields": values}) != labels[pk][at]:
                yield ReplacedLine(annotation_id=pk, position=at, new_text=text)


def _planned(annotation_id: int, position: int, text: str) -> ReplacedLine:
    line = ReplacedLine(annotation_id=annotation_id, position=position)
    if text.strip() and is_storable(text):
        line.new_text = text
    else:
        line.outcome = LineOutcome.INVALID
    return line


@transaction.atomic
def start(*, replacement: Replacement, by: User, unticked: Collection[int]) -> Replacement:
    """Queue the job of a preview, without the unticked lines. Starting it twice changes nothing."""
    replacement = Replacement.objects.select_for_update(no_key=True).get(pk=replacement.pk)
    if replacement.job_id is None:
        planned = replacement.lines.filter(outcome=LineOutcome.PLANNED)
        for batch in batches(unticked):
            if replacement.lines.filter(pk__in=batch).count() < len(set(batch)):
                raise InputError(_("An unticked line is not in this preview. Make the preview again."))
            planned.filter(pk__in=batch).update(outcome=LineOutcome.UNTICKED)
        project = replacement.project
        replacement.job = jobs.create(
            project=project, kind=JobKind.REPLACE, by=by, replacement=replacement.pk
        )
        replacement.save(update_fields=["job"])
        projects.audit(project, by, "replace_started", **_audit_details(replacement), count=planned.count())
    return replacement


@transaction.atomic
def undo(*, replacement: Replacement, by: User) -> Replacement:
    """Queue the job that puts the replaced lines back. A replace that is still running stops first."""
    replacement = Replacement.objects.select_for_update(no_key=True).get(pk=replacement.pk)
    if replacement.job is None:
        raise Conflict("not_started", _("This replace has not been started."))
    if replacement.undo_job_id is None:
        if replacement.job.state in UNFINISHED:
            jobs.cancel(replacement.job)
        project = replacement.project
        replacement.undo_job = jobs.create(
            project=project, kind=JobKind.REPLACE, by=by, replacement=replacement.pk
        )
        replacement.save(update_fields=["undo_job"])
        projects.audit(project, by, "replace_undone", **_audit_details(replacement))
    return replacement


def _audit_details(replacement: Replacement) -> dict[str, Any]:
    values = ", ".join(f"{name} = {value}" for name, value in replacement.set_fields.items())
    return {"id": replacement.pk, "text": replacement.text, "replacement": values or replacement.replacement}


def outcomes(replacements: Sequence[Replacement]) -> dict[int, Counter[str]]:
    """Count each replacement's lines by their outcome."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    lines = ReplacedLine.objects.filter(replacement__in=replacements)
    for pk, outcome, count in lines.values_list("replacement", "outcome").annotate(Count("pk")):
        counts[pk][outcome] = count
    return counts


def run(attempt: Attempt) -> dict[str, Any]:
    replacement = Replacement.objects.get(pk=attempt.job.parameters["replacement"])
    undoing = replacement.undo_job_id == attempt.job.pk
    if replacement.undo_job_id and not undoing:
        raise InputError(_("This replace has been undone. Make a new one."))
    due = replacement.lines.filter(outcome=LineOutcome.REPLACED if undoing else LineOutcome.PLANNED)
    rows = due.order_by("pk").values_list("annotation", "pk")
    by_label = [[pk for _label, pk in own] for _label, own in groupby(rows, key=lambda row: row[0])]
    for number, batch in enumerate(batches(by_label, LABELS_AT_ONCE)):
        lines = due.filter(pk__in=[pk for own in batch for pk in own]).select_related("annotation")
        with attempt.batch_transaction():
            projects.lock(attempt.project)
            saved = _apply(attempt, replacement, list(lines), undoing=undoing)
        for label in saved:
            covers.follow_label(label.image, label.labels, attempt.job.created_by)
        attempt.progress(number * LABELS_AT_ONCE / len(by_label))
    if not undoing:
        jobs.ensure_queued(project=attempt.project, kind=JobKind.INDEX)
    counts = outcomes([replacement])[replacement.pk]
    return {"replacement": replacement.pk, "undo": undoing} | {
        name: counts[name] for name in LineOutcome.values
    }


def _apply(
    attempt: Attempt, replacement: Replacement, lines: Sequence[ReplacedLine], *, undoing: bool
) -> list[Annotation]:
    """Change the lines that their current labels still have, and record each one's outcome."""
    labels = current.locked(attempt.project, replacement.kind, {line.annotation.image_id for line in lines})
    changed: dict[int, list[Any]] = {}
    done = set()
    for line in lines:
        label = labels.get(line.annotation.image_id)
        if label is None or label.state == LabelState.REWORK:
            continue
        before = line.annotation.labels[line.position]
        changes: Stored = (
            {"fields": replacement.set_fields} if replacement.set_fields else {"text": line.new_text}
        )
        if undoing:
            earlier = {name: before.get("fields", {}).get(name) for name in replacement.set_fields}
            before, changes = edits.changed_line(before, changes), before | {"fields": earlier}
        image = label.annotation.image
        stored = changed.get(image.pk, label.annotation.labels)
        if result := edits.with_line(stored, image.covers, before, changes, line.position):
            changed[image.pk] = result[0]
            done.add(line.pk)
    success, failure = (
        (LineOutcome.UNDONE, LineOutcome.KEPT) if undoing else (LineOutcome.REPLACED, LineOutcome.LEFT)
    )
    ReplacedLine.objects.filter(pk__in=done).update(outcome=success)
    ReplacedLine.objects.filter(pk__in={line.pk for line in lines} - done).update(outcome=failure)
    made = [
        edits.Edit(labels[image_id], Content(stored, labels[image_id].annotation.photo_fields))
        for image_id, stored in changed.items()
    ]
    return edits.store(
        attempt.project, made, Change.UNDONE if undoing else Change.REPLACED, attempt.job.created_by
    )


def forget_images(project: Project, image_ids: Collection[int]) -> None:
    """Delete erased photos' lines. A replace that is left with none loses its texts, which may be theirs."""
    lines = ReplacedLine.objects.filter(annotation__image__in=image_ids)
    touched = set(lines.values_list("replacement", flat=True))
    lines.delete()
    emptied = list(project.replacements.filter(pk__in=touched, lines=None).values_list("pk", flat=True))
    blank = dict.fromkeys(("text", "replacement"), ERASED)
    project.replacements.filter(pk__in=emptied).update(**blank, mode=SearchMode.EXACT, set_fields={})
    for entry in (
        project.audit_log.filter(action__in=("replace_started", "replace_undone")) if emptied else ()
    ):
        if entry.details["id"] in emptied:
            project.audit_log.filter(pk=entry.pk).update(details=entry.details | blank)
