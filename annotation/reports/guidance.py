"""The guidelines as people read them, and the questions and skips of the inbox."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from annotation.accounts.models import User
from annotation.guidance import guidelines
from annotation.guidance.models import Example, Question
from annotation.images.links import photo_link
from annotation.labeling import visible
from annotation.labeling.models import Ending, Lease
from annotation.projects.models import Project, Role


def guidelines_for(project: Project, user: User, role: Role) -> dict[str, Any]:
    version = guidelines.version(project)
    return {
        "text": project.guidelines,
        "examples": list(map(example_row, guidelines.examples(project))),
        "version": version,
        "is_new": guidelines.is_new_to(user, role, project, version),
    }


def example_row(example: Example) -> dict[str, Any]:
    content, line = example.annotation.content, example.line
    if line is not None:
        content = content._replace(labels=content.labels[line : line + 1], photo_fields={})
    return {
        "id": example.pk,
        "is_right": example.is_right,
        "note": example.note,
        "is_whole": line is None,
        "photo": photo_link(example.image),
        "labels": visible.as_sent(example.annotation.kind, content, example.image.covers),
    }


def _about(lease: Lease) -> dict[str, Any]:
    task = lease.task
    return {
        "username": lease.user.username,
        "kind": task.kind,
        "purpose": task.purpose,
        "image": task.image_id,
        "photo": photo_link(task.image),
    }


def question_rows(questions: Sequence[Question]) -> list[dict[str, Any]]:
    return [
        _about(one.lease)
        | {"id": one.pk, "at": one.created_at, "text": one.text, "points": one.points, "answer": one.answer}
        | {"answered_by": one.answered_by and one.answered_by.username}
        for one in questions
    ]


def skips(project: Project) -> QuerySet[Lease]:
    asked = Exists(Question.objects.filter(lease=OuterRef("pk")))
    skipped = project.leases.filter(~asked, ending=Ending.SKIPPED, task__image__erased=False)
    return skipped.select_related("user", "task__image")


def skip_rows(leases: Sequence[Lease]) -> list[dict[str, Any]]:
    return [_about(one) | {"id": one.pk, "at": one.ended_at, "reason": one.skip_reason} for one in leases]
