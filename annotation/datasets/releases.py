"""Making a release, and starting an export of one or of the labels as they are."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.datasets import cards, entries
from annotation.datasets.models import Entry, Release
from annotation.jobs import services as jobs
from annotation.jobs.models import UNFINISHED, Job
from annotation.jobs.runner import Attempt
from annotation.projects import services as projects
from annotation.projects.models import Project
from annotation.rest.errors import Conflict
from mlcore.batching import batches
from mlcore.formats.exports import CROPS
from mlcore.messages import InputError


@transaction.atomic
def start(*, project: Project, by: User | None, name: str, here: bool = False) -> Job:
    projects.lock(project)
    if not 0 < len(name := name.strip()) <= 100:
        raise InputError(_("A release's name needs 1 to 100 characters."))
    jobs.cancel_stale(project=project, kind="release")
    project.releases.filter(name=name, card__isnull=True).exclude(job__state__in=UNFINISHED).delete()
    if project.releases.filter(name=name).exists():
        raise Conflict("name_taken", _("Another release has that name, and a release never changes."))
    job = jobs.create(project=project, kind="release", by=by, here=here)
    project.releases.create(name=name, job=job)
    return job


def run(attempt: Attempt) -> dict[str, Any]:
    if (release := Release.objects.filter(job=attempt.job).first()) is None:
        raise InputError(_("Another release has that name, and a release never changes."))
    if release.card is None:
        total, chosen = entries.current(attempt)
        release.entries.all().delete()
        for number, batch in enumerate(batches(chosen)):
            for entry in batch:
                entry.release = release
            with attempt.yielding():
                Entry.objects.bulk_create(batch)
            attempt.progress(0.5 * number * len(batch) / total)
        release.card = cards.card_of(release)
        with attempt.owning():
            release.save(update_fields=["card"])
            projects.audit(attempt.project, attempt.job.created_by, "released", name=release.name)
    return {"name": release.name, "images": release.entries.count(), "checksum": release.card["checksum"]}


def start_export(
    *, project: Project, by: User | None, release: str = "", here: bool = False, **options: Any
) -> Job:
    if options.get("labels_only") and options.get("format") == CROPS:
        raise InputError(_("That format is made of crops, so it can't be exported without photos."))
    if release:
        if options.get("unreviewed") or options.get("matches"):
            raise InputError(_("A release holds only accepted labels."))
        if (found := project.releases.filter(name=release.strip(), card__isnull=False).first()) is None:
            raise InputError(_('No release is named "%(name)s".') % {"name": release})
        options["release"] = found.pk
    return jobs.create(project=project, kind="export", by=by, here=here, **options)
