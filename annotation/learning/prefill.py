"""The pre-fill job: read the images that await full labels, and find the keywords of weak ones."""

from datetime import datetime
from functools import partial
from itertools import chain
from typing import Any

from django.db.models import Exists, OuterRef

from annotation.images import batch_jobs, files, visibility
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.matches import KeywordMatch, MatchStatus, matches_of
from annotation.labeling.models import AcceptedLabel, Kind, Suggestion, TaskState
from annotation.labeling.services import tasks
from annotation.learning import selectors, services
from annotation.names import lists, lookup
from annotation.projects.models import Project
from annotation.review.services import referrals
from mlcore import matching, typo_detection
from mlcore.networks.reader import Reader
from mlcore.regions import Region
from mlcore.text import canonical_form


def _outdated_before(project: Project) -> datetime:
    """Return when the list of names or the unit last changed. Readings depend on them, and matches don't."""
    changes = project.audit_log.filter(action="settings_changed", details__after__has_key="unit")
    return max([lists.changed_at(project), *changes.values_list("created_at", flat=True)])


def waiting(project: Project, version: int) -> list[int]:
    """Images whose suggestion is missing or out of date, those that people will be given first."""
    current = labeling.newest_suggestions().filter(image=OuterRef("image"), model_version=version)
    of_image = AcceptedLabel.objects.filter(image=OuterRef("image"))
    unmatched = project.accepted_labels.filter(
        ~Exists(current.filter(weak_label=OuterRef("annotation"))),
        ~Exists(of_image.filter(kind=Kind.FULL)),
        kind=Kind.WEAK,
    )
    # A task opens with an imported suggestion if it has one, so the model's would go unseen.
    imported = Exists(labeling.imported_suggestions().filter(image=OuterRef("image")))
    queued = project.tasks.filter(
        ~imported, kind=Kind.FULL, state__in=(TaskState.OPEN, TaskState.LEASED), round=1
    )
    fresh = current.filter(created_at__gte=_outdated_before(project))
    stale = queued.filter(~Exists(fresh) | Exists(unmatched.filter(image=OuterRef("image"))))
    gold = project.accepted_labels.filter(~imported, ~Exists(fresh), kind=Kind.FULL, gold=True)
    in_order = (stale.order_by("-priority", "pk"), gold.order_by("pk"), unmatched.order_by("pk"))
    image_ids = (
        rows.filter(visibility.visible("image")).values_list("image", flat=True) for rows in in_order
    )
    return list(dict.fromkeys(chain(*image_ids)))


def run(attempt: Attempt) -> dict[str, Any]:
    project = attempt.project
    version = selectors.active_version(project)
    number = selectors.number_of(version)
    report = {"version": number, "images": 0, "keywords": 0, "matches": 0}
    if not (image_ids := waiting(project, number)):
        return report
    if (reader := services.reader_or_notice(project, version)) is None:
        return report | {"no_model": True}

    changed_at = _outdated_before(project)
    batch_jobs.process(
        attempt,
        image_ids,
        load=lambda batch: ((entry.image, entry) for entry in labeling.labelled(project, batch)),
        analyse=partial(_suggest, reader.with_names(lookup.for_reading(project.pk)), number),
        store=partial(_store, project, report),
        # Either change has queued a job of its own.
        stop=lambda: (selectors.active_version(project), _outdated_before(project)) != (version, changed_at),
        report=report,
    )
    return report


def _store(project: Project, report: dict[str, Any], suggestions: list[Suggestion]) -> None:
    Suggestion.objects.bulk_create(suggestions)
    weak = [one.weak_label for one in suggestions if one.weak_label]
    suspicions = [found for one in suggestions for found in _unmatched_keywords(one)]
    referrals.queue_suspicious(project, [label.original.pk for label in weak], suspicions)
    other_form = [one.image_id for one in suggestions if any(match.other_form for match in matches_of(one))]
    if other_form:
        tasks.create(project=project, kind=Kind.CONFIRM, image_ids=other_form, by=None)
    report["images"] += len(suggestions)
    report["keywords"] += sum(len(label.labels) for label in weak)
    report["matches"] += sum(len(one.matches) for one in suggestions)


def _suggest(reader: Reader, version: int, entry: labeling.Labelled) -> Suggestion | None:
    if (pixels := files.pixels_if_readable(visibility.served_path(entry.image))) is None:
        return None
    keywords = visible.keywords_of(entry.weak, entry.image.covers) if entry.weak else ()
    boxes, readings = matching.prefill(reader, pixels, keywords)
    matches = [
        KeywordMatch(
            box.region, other_form=not box.same_form, read_better=matching.overlaps_any(box.region, readings)
        )
        for box in boxes
    ]
    found = [match.region.text for match in matches]
    return Suggestion(
        image=entry.image,
        model_version=version,
        weak_label=entry.weak,
        matches=[match.to_json() for match in matches],
        unconfirmed=sum(match.status is MatchStatus.UNCONFIRMED for match in matches),
        doubt=1 - min((match.region.score or 1 for match in matches), default=1),
        unmatched=len({keyword.text for keyword in keywords if _is_missing(keyword.text, found)}),
        readings=[region.to_json() for region in readings],
    )


def _unmatched_keywords(suggestion: Suggestion) -> list[referrals.Suspicion]:
    """The keywords without a box, unless a reviewer has already corrected their label."""
    if (weak := suggestion.weak_label) is None or not suggestion.unmatched:
        return []
    if weak.original.revisions.filter(correction=True).exists():
        return []
    found = [match.region.text for match in matches_of(suggestion)]
    readings = list(map(Region.from_json, suggestion.readings))
    return [
        referrals.Suspicion(weak.original.pk, typo_detection.check_keyword(line, keyword["text"], readings))
        for line, keyword in enumerate(visible.labels(weak.kind, weak.labels, suggestion.image.covers))
        if keyword["text"] and _is_missing(keyword["text"], found)
    ]


def _is_missing(keyword: str, found: list[str]) -> bool:
    """Whether the keyword is in none of the matches. One inside a longer keyword needs no box of its own."""
    return not any(canonical_form(keyword) in canonical_form(text) for text in found)
