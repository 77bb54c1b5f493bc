"""Model versions and scores, for tests that need them but not the model's work."""

import shutil
from dataclasses import asdict
from pathlib import Path

from django.core.files.storage import default_storage
from django.db import transaction

from annotation.jobs.models import Job
from annotation.labeling.models import ImageScore
from annotation.learning.models import ModelVersion
from annotation.learning.services import save_numbered
from mlcore.metrics import evaluate
from mlcore.networks.ppocr.files import DETECTOR_FILE, RECOGNISER_FILE, ModelFiles

COUNTS = ("rival", "full_images", "weak_images", "lines", "keywords", "confirmed_boxes", "seconds_of_work")
USUAL = {"doubt": 0.5, "line_doubt": 0.5, "text": ""}


def appraised(image_ids, **fields):
    """As the pretrained model might have left them, so that no job has any to score."""
    ImageScore.objects.bulk_create(
        ImageScore(image_id=one, model_version=0, **USUAL | fields) for one in image_ids
    )
    return image_ids


def add_version(campaign):
    """The pretrained weights as the project's next version. Returns its number."""
    job = Job.objects.create(project_id=campaign.id, kind="train", state="done")
    stored = f"projects/{campaign.id}/models/{job.pk}"
    folder, files = Path(default_storage.path(stored)), ModelFiles.pretrained()
    folder.mkdir(parents=True)
    shutil.copy(files.detector, folder / DETECTOR_FILE)
    shutil.copy(files.recogniser, folder / RECOGNISER_FILE)
    files.manifest.write(folder)
    version = ModelVersion(
        project_id=campaign.id,
        network="ppocr",
        preset=files.manifest.preset,
        job=job,
        folder=stored,
        val_scores=asdict(evaluate([])),
        rival_scores=asdict(evaluate([])),
        **dict.fromkeys(COUNTS, 0),
    )
    with transaction.atomic():
        save_numbered(version)
    return version.number
