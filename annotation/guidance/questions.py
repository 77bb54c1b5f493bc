"""Asking about a task, and answering.

The asker's lease ends as a skip and the task is reserved for them, so nobody is given it. The answer turns
that skip into a release, and the task comes back to them first.
"""

import re

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts import services as accounts
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.guidance.models import Question
from annotation.labeling.models import Ending, Lease, Task, TaskState
from annotation.labeling.services import leases
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.messages import InputError
from mlcore.regions import Points

NOTICE = "questions"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|&!#]")


def ask(*, lease: Lease, text: str, points: Points | None) -> None:
    """Store the question, and set its task aside. The caller holds the person's lock."""
    Question.objects.create(project=lease.project, task=lease.task, lease=lease, text=text, points=points)
    leases.end(Lease.objects.filter(task=lease.task_id, user=lease.user), Ending.RELEASED)
    Lease.objects.filter(pk=lease.pk).update(ending=Ending.SKIPPED)
    free = Task.objects.filter(pk=lease.task_id, round=lease.round, state=TaskState.OPEN)
    free.filter(Q(reserved_for=None) | Q(reserved_for=lease.user)).update(
        reserved_for=lease.user, reserved_at=timezone.now()
    )
    projects.withdraw_notice(lease.project, NOTICE)
    projects.notify(lease.project, NOTICE)


@transaction.atomic
def answer(*, question: Question, by: User, text: str, to_guidelines: bool) -> None:
    """Answer a question, and give its task back to the asker, unless it has since gone to anyone."""
    accounts.lock(question.lease.user)
    projects.lock(project := question.project)
    if not Question.objects.filter(pk=question.pk, answer="").update(answer=text, answered_by=by):
        raise Conflict("answered", _("This question has been answered already."))
    Lease.objects.filter(pk=question.lease_id).update(ending=Ending.RELEASED)
    Task.objects.filter(pk=question.task_id, reserved_for=question.lease.user).update(
        reserved_at=timezone.now()
    )
    if to_guidelines:
        _add_to_guidelines(project, by, question.text, text)
    update_notice(project)


def _add_to_guidelines(project: Project, by: User, asked: str, answered: str) -> None:
    """Append both. The question is escaped, so that an annotator's text can't become a link."""
    project.refresh_from_db(fields=["guidelines"])
    escaped = (
        _MARKDOWN.sub(r"\\\g<0>", " ".join(asked.split()))
        .replace("://", ":\u200b//")
        .replace("www.", "www\u200b.")
    )
    guidelines = f"{project.guidelines.rstrip()}\n\n### {escaped}\n\n{answered}".lstrip()
    if len(guidelines) > (Project._meta.get_field("guidelines").max_length or 0):
        raise InputError(_("The guidelines have no room left for this answer."))
    projects.change_project(project=project, by=by, guidelines=guidelines)


def update_notice(project: Project) -> None:
    if not project.questions.filter(answer="").exists():
        projects.withdraw_notice(project, NOTICE)
