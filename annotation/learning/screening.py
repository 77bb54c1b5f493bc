"""The screening job: the model checks accepted full labels, and queues doubtful lines for review."""

from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce

from annotation.images import batch_jobs, files, visibility
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import JobState
from annotation.jobs.runner import Attempt
from annotation.labeling import visible
from annotation.labeling.models import Annotation, Kind
from annotation.learning import selectors, services
from annotation.learning.models import Screening
from annotation.projects.models import Project
from annotation.review.services import referrals
from mlcore import typo_detection
from mlcore.networks.reader import Reader

Screened = tuple[Annotation, list[referrals.Suspicion]]


def waiting(project: Project, version: int) -> list[int]:
    """The annotations that this version has not seen, the latest first."""
    original = Coalesce("annotation__revises", "annotation")
    seen = Screening.objects.filter(annotation=OuterRef("original"), model_version=version)
    accepted = (
        project.accepted_labels.filter(kind=Kind.FULL).annotate(original=original).filter(~Exists(seen))
    )
    accepted = accepted.filter(visibility.visible("image"))
    return list(accepted.order_by("-accepted_at").values_list("original", flat=True))


def run(attempt: Attempt) -> dict[str, Any]:
    project = attempt.project
    version = selectors.active_version(project)
    number = selectors.number_of(version)
    report = {"version": number, "images": 0, "lines": 0, "suspicious": 0}
    if not (ids := waiting(project, number)):
        return report
    if (reader := services.reader_or_notice(project, version)) is None:
        return report | {"no_model": True}

    stored = Annotation.objects.select_related("image")
    left = batch_jobs.process(
        attempt,
        ids,
        load=lambda batch: ((one.image, one) for one in stored.filter(pk__in=batch)),
        analyse=partial(_screen, reader),
        store=partial(_store, project, report),
        # Pre-fill goes first, since people wait for it.
        stop=lambda: project.jobs.filter(kind=JobKind.PREFILL, state=JobState.QUEUED).exists(),
        report=report,
    )
    if left:
        jobs.ensure_queued(project=project, kind=JobKind.SCREEN)
    return report


def _store(project: Project, report: dict[str, Any], screened: list[Screened]) -> None:
    annotations = [annotation for annotation, _found in screened]
    suspicions = [one for _annotation, found in screened for one in found]
    referrals.queue_suspicious(project, [annotation.pk for annotation in annotations], suspicions)
    Screening.objects.bulk_create(
        [Screening(annotation=annotation, model_version=report["version"]) for annotation in annotations],
        update_conflicts=True,
        unique_fields=["annotation"],
        update_fields=["model_version"],
    )
    report["images"] += len(annotations)
    report["lines"] += sum(len(annotation.labels) for annotation in annotations)
    report["suspicious"] += len(suspicions)


def _screen(reader: Reader, annotation: Annotation) -> Screened:
    if (pixels := files.pixels_if_readable(visibility.served_path(annotation.image))) is None:
        return annotation, []
    suspects = typo_detection.check_lines(
        reader, pixels, visible.lines_of(annotation, annotation.image.covers)
    )
    return annotation, [referrals.Suspicion(annotation.pk, suspect) for suspect in suspects]
