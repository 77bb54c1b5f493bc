"""Counting the errors that a gold task's pre-fill had, and those that its answer let through."""

from django.db.models import F, OuterRef, QuerySet, Subquery

from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Annotation, Kind
from annotation.review import line_errors
from annotation.review.models import Comparison
from mlcore.regions import Region

COUNTS = ("prefill_reference", "prefill_errors", "prefill_errors_kept")


def count(comparison: Comparison, gold: Annotation) -> None:
    """Set the comparison's `COUNTS` against this gold label, if its answer began from a full pre-fill."""
    answer = comparison.answer
    if answer.kind != Kind.FULL or answer.suggestion is None:
        return
    reference = line_errors.Reference.of(gold.labels, comparison.covers, imported=gold.is_imported)
    before, after = (
        line_errors.find(reference, list(map(Region.from_json, lines)))[1]
        for lines in (visible.prefill(answer.suggestion, comparison.covers), answer.labels)
    )
    comparison.prefill_reference = gold
    comparison.prefill_errors = len(before)
    comparison.prefill_errors_kept = line_errors.remaining(before, after)


def recount(comparisons: QuerySet[Comparison]) -> None:
    """Count again where the image's accepted label is no longer the one that was counted against."""
    accepted = AcceptedLabel.objects.filter(image=OuterRef("answer__image"), kind=Kind.FULL)
    outdated = (
        comparisons.filter(prefill_reference__isnull=False)
        .annotate(current=Subquery(accepted.values("annotation")))
        .filter(current__isnull=False)
        .exclude(prefill_reference=F("current"))
    )
    for pk, current in list(outdated.values_list("pk", "current")):
        comparison = Comparison.objects.select_related("answer__suggestion").get(pk=pk)
        count(comparison, Annotation.objects.get(pk=current))
        # A photo that was erased meanwhile has empty labels, and keeps the counts that it had.
        Comparison.objects.filter(pk=pk, answer__image__erased=False).update(
            **{name: getattr(comparison, name) for name in COUNTS}
        )
