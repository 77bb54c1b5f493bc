"""The error rate of the accepted labels, and each person's accuracy."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from django.db.models import Count, Q, Sum

from annotation.images.links import photo_url
from annotation.labeling.models import AcceptedLabel, Kind, Purpose
from annotation.projects.models import Project, ReviewPlan
from annotation.review import estimate, rule
from annotation.review import selectors as review
from annotation.review.models import Comparison

USUAL_LINES = 8.0
"""Of a street photo, until the project has full labels of its own."""
CURVE_STEP = 0.2


def summary(project: Project) -> dict[str, Any]:
    """Summarise the error rates, second opinions and people's accuracy."""
    evidence = review.evidence(project)
    rates = {kind: estimate.error_rate([checks]) for kind, checks in evidence.items()}
    rates["all"] = estimate.error_rate(evidence.values())
    # A chunk that was accepted for another's check is covered, though it is marked unchecked.
    in_no_chunk = Q(checked=False, annotation__chunk=None, annotation__revises__chunk=None)
    opinions = project.comparisons.filter(purpose=Purpose.SECOND_OPINION).values("kind").order_by("kind")
    return {
        "error_rate": rates["all"] and asdict(rates["all"]),
        "kinds": [{"kind": kind} | asdict(rate) for kind in Kind.values if (rate := rates[kind])],
        "uncovered_labels": project.accepted_labels.filter(in_no_chunk).count(),
        "opinions": list(
            opinions.annotate(
                images=Count("pk"),
                conflicts=Count("pk", filter=Q(wrong__gt=0)),
                lines=Sum("units"),
                differing=Sum("wrong"),
            )
        ),
        "people": _people(project),
    }


def _people(project: Project) -> list[dict[str, Any]]:
    """Sum each person's errors in checks, gold tasks and second opinions, and those let through.

    A second opinion counts for both people, since a difference doesn't say whose fault it is.
    """
    scores: dict[int, dict[str, dict[str, int]]] = defaultdict(
        lambda: {name: {"units": 0, "wrong": 0} for name in ("checks", "gold", "prefill_errors", "opinions")}
    )
    opinions = project.comparisons.filter(purpose=Purpose.SECOND_OPINION)
    for name, rows in (
        ("checks", review.finished_checks(project).values_list("chunk__annotator")),
        ("gold", project.comparisons.filter(purpose=Purpose.GOLD).values_list("user")),
        ("opinions", opinions.values_list("user")),
        ("opinions", opinions.values_list("reference__author")),
    ):
        for user_id, units, wrong in rows.annotate(Sum("units"), Sum("wrong")):
            scores[user_id][name]["units"] += units
            scores[user_id][name]["wrong"] += wrong
    prefilled = review.prefilled_gold_answers(project).values_list("user")
    for user_id, errors, kept in prefilled.annotate(Sum("prefill_errors"), Sum("prefill_errors_kept")):
        scores[user_id]["prefill_errors"] = {"units": errors, "wrong": kept}
    return [
        {"user_id": member.user_id, "username": member.user.username, "paused": member.paused}
        | scores[member.user_id]
        for member in project.members.select_related("user").order_by("user__username")
        if member.user_id in scores or member.paused
    ]


def gold_rows(labels: Sequence[AcceptedLabel]) -> list[dict[str, Any]]:
    """Describe each gold label, with the errors made in the answers to it."""
    answers = Comparison.objects.filter(
        purpose=Purpose.GOLD, answer__image__in=[one.image_id for one in labels]
    )
    sums = answers.values_list("answer__image", "kind").annotate(Count("pk"), Sum("units"), Sum("wrong"))
    scores = {(image_id, kind): rest for image_id, kind, *rest in sums}
    return [
        {"image": label.image_id, "name": label.image.name, "thumbnail": photo_url(label.image, "thumbnail")}
        | {"kind": label.kind}
        | dict(
            zip(
                ("answers", "units", "wrong"),
                scores.get((label.image_id, label.kind), (0, 0, 0)),
                strict=True,
            )
        )
        for label in labels
    ]


def pass_curve(project: Project) -> dict[str, Any]:
    """Compute a chunk's chance of passing at each true accuracy, under settings that may be unsaved."""
    made = project.pay_lines.filter(kind=Kind.FULL).aggregate(images=Sum("images"), lines=Sum("lines"))
    lines = max(made["lines"] / made["images"], 1) if made["images"] else USUAL_LINES
    percent = 100 if project.review_plan == ReviewPlan.CHUNKS else project.sample_percent
    full = rule.sample_size(project.full_chunk_size, lines, percent, project.sample_floor)
    weak = rule.sample_size(project.weak_chunk_size, 1, percent, project.sample_floor)
    lowest = max(0, min(90, 100 - 3 * (100 - float(project.pass_percent))))
    accuracies = np.arange(100, lowest - CURVE_STEP / 2, -CURVE_STEP)[::-1].round(1).clip(0).tolist()
    trials = {"full": round(full * lines), "full_clustered": full, "weak": weak}
    return {"lines_per_image": lines, "accuracy": accuracies} | {
        name: [100 * rule.pass_chance(accuracy / 100, count, project.pass_percent) for accuracy in accuracies]
        for name, count in trials.items()
    }
