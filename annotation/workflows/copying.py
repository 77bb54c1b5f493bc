"""Starting a project from another: its settings, fields, guidelines, rates, people and model."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.costs import pricing
from annotation.costs.models import Rate
from annotation.guidance import guidelines
from annotation.images import store
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.runner import Attempt
from annotation.learning import selectors
from annotation.learning import services as learning
from annotation.learning.models import PRETRAINED, ModelVersion
from annotation.projects import services as projects
from annotation.projects.models import BOOKKEEPING, Member, Project
from mlcore.messages import InputError


def settings_of(source: Project) -> dict[str, Any]:
    settings = (field.name for field in Project._meta.concrete_fields if field.editable)
    return {name: getattr(source, name) for name in settings if name not in ("id", "name", *BOOKKEEPING)}


@transaction.atomic
def create_from(*, source: Project, by: User, **settings: Any) -> Project:
    """Create a project with the source's people and present rates. A job brings its active model."""
    project = projects.create_project(by=by, **settings)
    Member.objects.bulk_create(
        Member(
            project=project,
            user=one.user,
            role=one.role,
            may_contribute=one.may_contribute,
            paused=one.paused,
        )
        for one in source.members.exclude(user=by).select_related("user")
    )
    guidelines.copy_pictures(source, project)
    # An amount means nothing in another currency.
    if project.currency == source.currency:
        Rate.objects.bulk_create(_rates(source, project))
    if version := selectors.active_version(source):
        jobs.create(project=project, kind=JobKind.COPY_MODEL, by=by, version=version.pk)
    projects.audit(project, by, "copied", name=source.name)
    return project


def _rates(source: Project, project: Project) -> list[Rate]:
    """Return copies of the rates that hold now or later, for everybody and for the members."""
    rates = source.rates.filter(Q(user=None) | Q(user__in=source.members.values("user")))
    now = timezone.now()
    ordered = sorted(rates, key=lambda rate: (pricing.takes_over_at(rate), rate.pk))
    present = {
        (one.user_id, one.activity): one for one in ordered if not one.starts_at or one.starts_at <= now
    }
    coming = [one for one in ordered if one.starts_at and one.starts_at > now]
    return [
        Rate(
            project=project,
            user_id=one.user_id,
            activity=one.activity,
            per=one.per,
            amount=one.amount,
            starts_at=one.starts_at if one in coming else None,
        )
        for one in (*present.values(), *coming)
    ]


def copy_model(attempt: Attempt) -> dict[str, Any]:
    job, project = attempt.job, attempt.project
    if done := ModelVersion.objects.filter(job=job).first():
        return {"version": done.number}
    if (version := ModelVersion.objects.filter(pk=job.parameters["version"]).first()) is None:
        raise InputError(_("The model version has been deleted."))
    folder = learning.store_model(job, store.local_folder(version.folder))
    version.copied_from = f"{version.project.name} ({version.number})"
    version.pk, version._state.adding = None, True
    version.project, version.job, version.folder, version.active = project, job, folder, False
    # Other versions' numbers mean nothing here.
    version.rival, version.weights_of, version.comparison, version.verdict = PRETRAINED, None, None, ""
    with attempt.transaction():
        learning.save_numbered(version)
        if selectors.active_version(project) is None:
            learning.activate(project=project, version=version, by=job.created_by)
    return {"version": version.number}
