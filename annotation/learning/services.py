import logging
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from annotation import events
from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.images import store, visibility
from annotation.images.models import DuplicateGroup
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.jobs.runner import Attempt
from annotation.labeling import selectors as labeling
from annotation.labeling.events import PrefillOutdated
from annotation.labeling.services import imported
from annotation.learning import pretrained, selectors, val_set
from annotation.learning.events import ModelActivated
from annotation.learning.models import ModelVersion, ValReading
from annotation.projects import services as projects
from annotation.projects.models import Project, Unit
from mlcore.batching import batches
from mlcore.io.encodings import decode_leniently
from mlcore.messages import InputError
from mlcore.networks.reader import Reader
from mlcore.networks.registry import PRESETS, load_reader
from mlcore.networks.weights import ModelUnavailable

logger = logging.getLogger(__name__)

MIN_MINUTES = 0.1
MAX_MINUTES = 7 * 24 * 60
MIN_STEPS, MAX_STEPS = 2, 10**8
MAX_SEED = 2**31
MAX_PRETRAINING = 0.95
MAX_WORDS_MB = 8


@transaction.atomic
def start_training(
    *,
    project: Project,
    by: User | None,
    minutes: float,
    network: str,
    unreviewed: bool = False,
    fresh: bool = False,
    here: bool = False,
    **options: Any,
) -> Job:
    """Check that the project can train, set photos aside for validation, and create the job.

    The options are further fields of a training `Plan`; those that are None keep their default.
    """
    options = {name: value for name, value in options.items() if value not in (None, "")}
    if not PRESETS[network] and options.keys() & {"preset", "pretraining", "words"}:
        raise InputError(_("Presets, pretraining and word lists are for the csvt network."))
    refuse_second_run(project)
    imported.assign_missing_splits(project)
    if (
        not labeling.labelled_images(project).exists()
        and project.images.filter(visibility.waiting()).exists()
    ):
        raise Conflict("blurring", _("The photos still wait to be blurred."))
    val_set.top_up(project, by)
    if not val_set.labels(project).exists():
        raise Conflict(
            "no_val",
            _(
                "Training needs labels to validate on: add accepted full labels, or %(least)d weak ones, "
                "of photos that no model has chosen or trained on."
            )
            % {"least": val_set.MIN_WEAK_LABELS},
        )
    if not selectors.images_to_train_on(project, with_unreviewed=unreviewed).exists():
        raise Conflict("no_train", _("Training needs more accepted labels: the train split has none."))
    projects.audit(project, by, "training_started", minutes=minutes, network=network)
    return jobs.create(
        project=project,
        kind=JobKind.TRAIN,
        by=by,
        here=here,
        minutes=minutes,
        network=network,
        unreviewed=unreviewed,
        fresh=fresh,
        **options,
    )


@transaction.atomic
def resume_training(project: Project) -> Job:
    """Reopen the last, interrupted run's job, for the caller to run from its checkpoint."""
    refuse_second_run(project)
    if (job := project.jobs.filter(kind=JobKind.TRAIN).last()) is None or job.state == JobState.DONE:
        raise InputError(_("The project has no interrupted training run to resume."))
    return jobs.retry_here(job)


def read_word_list(file: IO[bytes]) -> str:
    """The text of a file whose words generated signs are to show."""
    if len(data := file.read(MAX_WORDS_MB * 2**20 + 1)) > MAX_WORDS_MB * 2**20:
        raise InputError(_("The word list is larger than %(most)d MB.") % {"most": MAX_WORDS_MB})
    if "\0" in (text := decode_leniently(data)) or not text.strip():
        raise InputError(_("The word list must be a plain text file with at least one word."))
    return text


def refuse_second_run(project: Project) -> None:
    """Raise a Conflict if a run has not ended. This locks the project for the caller's transaction."""
    jobs.cancel_stale(project=project, kind=JobKind.TRAIN)
    projects.lock(project)
    if running := project.jobs.filter(kind=JobKind.TRAIN, state__in=UNFINISHED).first():
        raise Conflict("training", _("Training job %(job)d has not ended yet.") % {"job": running.pk})


def mark_trained_on(attempt: Attempt, image_ids: Iterable[int]) -> None:
    for batch in batches(image_ids):
        with attempt.batch_transaction():
            DuplicateGroup.objects.filter(images__in=batch).update(trained_on=True)


def checkpoints_of(project: Project) -> Path:
    return Path(settings.MEDIA_ROOT, "checkpoints", str(project.pk))


def delete_checkpoints(project: Project) -> None:
    shutil.rmtree(checkpoints_of(project), ignore_errors=True)


def store_model(job: Job, files: Path) -> str:
    """Put a job's model into storage, and return its folder there."""
    store.save_folder(files, folder := f"projects/{job.project_id}/models/{job.pk}-{job.attempt}")
    return folder


def save_numbered(version: ModelVersion) -> None:
    """Save a new version under the next number. This locks the project for the caller's transaction."""
    projects.lock(project := version.project)
    project.refresh_from_db(fields=["last_model_number"])
    highest = project.model_versions.aggregate(last=Max("number", default=0))["last"]
    version.number = max(highest, project.last_model_number) + 1
    version.save()


@transaction.atomic
def delete_version(*, project: Project, number: int, by: User) -> None:
    """Delete a version and its files. Suggestions that it made stay, since labels began from them."""
    refuse_second_run(project)
    version = project.model_versions.get(number=number)
    if version.active:
        raise Conflict("active", _("This version is active. Activate another one first."))
    Project.objects.filter(pk=project.pk, last_model_number__lt=number).update(last_model_number=number)
    ValReading.objects.filter(image__project=project, model_version=number).delete()
    transaction.on_commit(partial(store.delete_folder, version.folder), robust=True)
    version.delete()
    withdraw_run_notices(project)
    projects.audit(project, by, "model_deleted", version=number)


@events.atomic()
def activate(*, project: Project, version: ModelVersion | None, by: User | None) -> None:
    """Pre-fill with this version from now on; None is the pretrained model."""
    projects.lock(project)
    project.model_versions.filter(active=True).update(active=False)
    if version:
        version.active = True
        version.save(update_fields=["active"])
    withdraw_run_notices(project)
    projects.audit(project, by, "model_activated", version=selectors.number_of(version))
    events.record(ModelActivated(project))


def withdraw_run_notices(project: Project) -> None:
    """Withdraw the notices of finished runs, since each says which model is active."""
    for code in ("run_activated", "run_kept", "run_no_gain", "run_not_compared"):
        projects.withdraw_notice(project, code)


def propose_unit(project: Project, better_unit: str) -> None:
    """Tell the admins if a run found that the labels have another unit than the project's."""
    if project.unit and better_unit not in ("", project.unit):
        projects.notify(project, f"labels_are_{better_unit}")


def apply_unit(project: Project) -> None:
    """Have the model read again, after the project's unit has changed."""
    for unit in Unit.values:
        projects.withdraw_notice(project, f"labels_are_{unit}")
    ValReading.objects.filter(image__project=project).delete()
    events.record(PrefillOutdated(project))


def reader_or_notice(project: Project, version: ModelVersion | None) -> Reader | None:
    """Load the version's reader. If the pretrained model is unavailable, notify the admins once instead."""
    pretrained.follow(project)
    try:
        reader = load_reader(selectors.folder_of(version)).with_unit(project.unit)
    except ModelUnavailable as error:
        if projects.notify(project, "no_model", cause=str(error)):
            logger.warning("%s", error)
        return None
    projects.withdraw_notice(project, "no_model")
    return reader
