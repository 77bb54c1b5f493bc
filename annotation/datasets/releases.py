"""Making and deleting a release, and starting an export of one or of the labels as they are."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.datasets import archives, cards, entries
from annotation.datasets.models import Entry, Release
from annotation.errors import Conflict
from annotation.images import files, visibility
from annotation.images.models import Image
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job
from annotation.jobs.runner import Attempt
from annotation.labeling.models import AcceptedLabel
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.batching import batches
from mlcore.formats.exports import CROPS_FORMAT
from mlcore.messages import InputError


@transaction.atomic
def start(*, project: Project, by: User | None, name: str, here: bool = False) -> Job:
    """Create a named release, and the job that fills it."""
    projects.lock(project)
    if not 0 < len(name := name.strip()) <= 100:
        raise InputError(_("A release's name needs 1 to 100 characters."))
    refuse_waiting(_labelled(project))
    jobs.cancel_stale(project=project, kind=JobKind.RELEASE)
    project.releases.filter(name=name, card__isnull=True).exclude(job__state__in=UNFINISHED).delete()
    if project.releases.filter(name=name).exists():
        raise Conflict("name_taken", _("Another release has that name, and a release never changes."))
    job = jobs.create(project=project, kind=JobKind.RELEASE, by=by, here=here)
    project.releases.create(name=name, job=job)
    return job


def run(attempt: Attempt) -> dict[str, Any]:
    """Store the release's entries and its card."""
    if (release := Release.objects.filter(job=attempt.job).first()) is None:
        raise InputError(_("Another release has that name, and a release never changes."))
    if release.card is None:
        refuse_waiting(_labelled(attempt.project))
        total, chosen = entries.current(attempt)
        release.entries.all().delete()
        for number, batch in enumerate(batches(map(entries.freeze, chosen))):
            for entry in batch:
                entry.release = release
            with attempt.batch_transaction():
                Entry.objects.bulk_create(batch)
            attempt.progress(0.5 * number * len(batch) / total)
        release.card = cards.card_of(release)
        with attempt.transaction():
            projects.lock(attempt.project)
            refuse_waiting(_labelled(attempt.project))
            release.entries.filter(image__erased=True).update(name="", served="", covers=[])
            release.fields, release.signs = Project.objects.values_list("fields", "signs").get(
                pk=release.project_id
            )
            release.save(update_fields=["card", "fields", "signs"])
            projects.audit(attempt.project, attempt.job.created_by, "released", name=release.name)
    return {"name": release.name, "images": release.entries.count(), "checksum": release.card["checksum"]}


@transaction.atomic
def delete(*, project: Project, by: User | None, release_id: int) -> None:
    """Delete a release, its stored exports, and the copies of photos that nothing else needs."""
    projects.lock(project)
    release = project.releases.get(pk=release_id, card__isnull=False)
    for job in archives.downloadable(project.pk).filter(parameters__release=release_id):
        transaction.on_commit(partial(archives.discard, job))
    shared = Entry.objects.filter(image=OuterRef("image"), served=OuterRef("served")).exclude(release=release)
    own = release.entries.exclude(served=F("image__served")).exclude(served=F("image__unblurred"))
    transaction.on_commit(
        partial(files.delete, list(own.filter(~Exists(shared)).values_list("served", flat=True)))
    )
    projects.audit(project, by, "release_deleted", name=release.name)
    release.delete()


def named(project: Project, name: str) -> Release:
    """Return the finished release of this name, or raise an InputError."""
    if (found := project.releases.filter(name=name.strip(), card__isnull=False).first()) is None:
        raise InputError(_('No release is named "%(name)s".') % {"name": name})
    return found


def refuse_waiting(images: QuerySet[Image]) -> None:
    """Raise a Conflict if any of the photos waits to be blurred, since a release is never partial."""
    if count := images.filter(visibility.waiting()).count():
        message = _("Photos of the release that wait to be blurred: %(count)d. Try again when they are done.")
        raise Conflict("blurring", message % {"count": count})


def _labelled(project: Project) -> QuerySet[Image]:
    return project.images.filter(Exists(AcceptedLabel.objects.filter(image=OuterRef("pk"))))


def start_export(
    *, project: Project, by: User | None, release: str = "", here: bool = False, **options: Any
) -> Job:
    """Create the job that exports a release, or the current labels."""
    if options.get("labels_only") and options.get("format") == CROPS_FORMAT:
        raise InputError(_("That format is made of crops, so it can't be exported without photos."))
    if release:
        if options.get("unreviewed") or options.get("matches"):
            raise InputError(_("A release holds only accepted labels."))
        found = named(project, release)
        refuse_waiting(project.images.filter(pk__in=found.entries.values("image")))
        options["release"] = found.pk
    return jobs.create(project=project, kind=JobKind.EXPORT, by=by, here=here, **options)
