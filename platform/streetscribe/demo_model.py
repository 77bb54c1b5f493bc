"""Training `csvt` on the demo's own signs, when the pretrained model is unavailable."""

import time

from django.db import connection

from annotation.jobs.kinds import JobKind
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.learning import services
from annotation.projects import services as projects
from annotation.projects.models import Project
from mlcore.messages import InputError
from mlcore.networks.ppocr.files import ModelFiles
from mlcore.networks.weights import ModelUnavailable
from mlcore.synth.text_sources import ShopTexts

MINUTES = 5
REPORT_SECONDS = 30


def train_if_needed() -> None:
    """Queue the run unless the demo has had one, and tell the terminal and the admin how it goes."""
    try:
        project = Project.objects.earliest("pk")
        job = project.jobs.filter(kind=JobKind.TRAIN).last()
        if job is None and not _pretrained_is_available():
            words = " ".join(ShopTexts.words)
            job = services.start_training(
                project=project, by=None, minutes=MINUTES, network="csvt", preset="small", words=words
            )
            projects.notify(project, "demo_training", minutes=MINUTES)
        if job and job.state in UNFINISHED:
            _print_progress(job)
        projects.withdraw_notice(project, "demo_training")
    except InputError as error:
        print(f"The demo trains no model: {error}", flush=True)
    finally:
        connection.close()


def _pretrained_is_available() -> bool:
    try:
        ModelFiles.pretrained()
    except ModelUnavailable:
        return False
    return True


def _print_progress(job: Job) -> None:
    told_at = time.monotonic()
    while job.state in UNFINISHED:
        time.sleep(1)
        job.refresh_from_db(fields=["state", "progress", "error"])
        if time.monotonic() - told_at > REPORT_SECONDS:
            told_at = time.monotonic()
            print(
                f"Training a model on the demo's signs: {job.progress:.0%}. See the Models page.", flush=True
            )
    done = "The model is trained, and now pre-fills tasks and finds the boxes of keywords."
    print(done if job.state == JobState.DONE else f"The training run ended early. {job.error}", flush=True)
