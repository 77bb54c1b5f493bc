"""The pre-fill job: read the images that await full labels, and find the keywords of weak ones."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from annotation.images import batch_jobs, files, visibility
from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors as labeling
from annotation.labeling import visible
from annotation.labeling.matches import KeywordMatch, MatchStatus, matches_of
from annotation.labeling.models import Kind, Suggestion
from annotation.labeling.services import tasks
from annotation.learning import duplicate_readings, prefill_order, selectors, services
from annotation.names import lookup
from annotation.projects.models import Project
from annotation.review.services import referrals
from mlcore import matching, typo_detection
from mlcore.networks.reader import Reader
from mlcore.prefill import alternatives
from mlcore.regions import Region
from mlcore.text import canonical_form


class Photo(NamedTuple):
    entry: labeling.Labelled
    quick: bool


class Prediction(NamedTuple):
    suggestion: Suggestion
    """It gets its readings when it is stored, so that a near-duplicate's text is as that stands then."""
    readings: Sequence[Region]


def run(attempt: Attempt) -> dict[str, Any]:
    project = attempt.project
    version = selectors.active_version(project)
    number = selectors.number_of(version)
    report = {"version": number, "images": 0, "keywords": 0, "matches": 0, "rushed": 0}
    if not (image_ids := prefill_order.waiting(project, number)):
        return report
    if (reader := services.reader_or_notice(project, version)) is None:
        return report | {"no_model": True}

    changed_at, listed = prefill_order.outdated_before(project), set(image_ids)

    def has_changed() -> bool:
        """Whether the model, the unit or the names are no longer those that this job reads with."""
        now = selectors.active_version(project), prefill_order.outdated_before(project)
        return now != (version, changed_at)

    def store(predictions: list[Prediction]) -> None:
        if not has_changed():
            _store(project, report, [_with_readings(*each) for each in predictions])

    left = batch_jobs.process(
        attempt,
        image_ids,
        load=partial(_load, project),
        analyse=partial(_suggest, reader.with_names(lookup.for_reading(project.pk)), number),
        store=store,
        stop=lambda: has_changed() or not listed >= prefill_order.urgent(project),
        report=report,
    )
    if left or report["rushed"]:
        jobs.ensure_queued(project=project, kind=JobKind.PREFILL)
    return report


def _load(project: Project, image_ids: Sequence[int]) -> list[tuple[Image, Photo]]:
    """Load a batch. While people are about to catch up, photos without any suggestion get a quick one."""
    thorough = prefill_order.for_full_tasks(project, image_ids)
    if prefill_order.urgent(project):
        thorough -= prefill_order.without_suggestion(image_ids)
    entries = labeling.labelled(project, image_ids)
    return [(entry.image, Photo(entry, quick=entry.image.pk not in thorough)) for entry in entries]


def _with_readings(suggestion: Suggestion, readings: Sequence[Region]) -> Suggestion:
    in_duplicates = () if suggestion.quick else duplicate_readings.of(suggestion.image)
    suggestion.readings = [line.to_json() for line in alternatives.with_readings_of(readings, in_duplicates)]
    return suggestion


def _store(project: Project, report: dict[str, Any], suggestions: list[Suggestion]) -> None:
    Suggestion.objects.bulk_create(suggestions)
    weak = [one.weak_label for one in suggestions if one.weak_label]
    suspicions = [found for one in suggestions for found in _unmatched_keywords(one)]
    referrals.queue_suspicious(project, [label.original.pk for label in weak], suspicions)
    other_form = [one.image_id for one in suggestions if any(match.other_form for match in matches_of(one))]
    if other_form:
        tasks.create(project=project, kind=Kind.CONFIRM, image_ids=other_form, by=None)
    quick = [one.image_id for one in suggestions if one.quick]
    report["rushed"] += len(prefill_order.for_full_tasks(project, quick))
    report["images"] += len(suggestions)
    report["keywords"] += sum(len(label.labels) for label in weak)
    report["matches"] += sum(len(one.matches) for one in suggestions)


def _suggest(reader: Reader, version: int, photo: Photo) -> Prediction | None:
    entry, quick = photo
    if (pixels := files.pixels_if_readable(visibility.served_path(entry.image))) is None:
        return None
    keywords = visible.keywords_of(entry.weak, entry.image.covers) if entry.weak else ()
    boxes, readings = matching.prefill(reader, pixels, keywords, quick=quick)
    matches = [
        KeywordMatch(
            box.region, other_form=not box.same_form, read_better=matching.overlaps_any(box.region, readings)
        )
        for box in boxes
    ]
    found = [match.region.text for match in matches]
    suggestion = Suggestion(
        image=entry.image,
        model_version=version,
        weak_label=entry.weak,
        matches=[match.to_json() for match in matches],
        unconfirmed=sum(match.status is MatchStatus.UNCONFIRMED for match in matches),
        doubt=1 - min((match.region.score or 1 for match in matches), default=1),
        unmatched=len({keyword.text for keyword in keywords if _is_missing(keyword.text, found)}),
        quick=quick,
    )
    return Prediction(suggestion, readings)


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
