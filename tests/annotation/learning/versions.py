"""Model versions and scores, for tests that need them but not the model's work."""

import shutil
from dataclasses import asdict
from pathlib import Path

from django.core.files.storage import default_storage

from annotation.jobs.models import Job
from annotation.labeling.models import ImageScore
from annotation.learning.models import ModelVersion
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
    folder, files = Path(default_storage.path(f"models/{job.pk}")), ModelFiles.pretrained()
    folder.mkdir(parents=True)
    shutil.copy(files.detector, folder / DETECTOR_FILE)
    shutil.copy(files.recogniser, folder / RECOGNISER_FILE)
    files.manifest.write(folder)
    return ModelVersion.objects.create(
        project_id=campaign.id,
        number=ModelVersion.objects.count() + 1,
        network="ppocr",
        preset=files.manifest.preset,
        job=job,
        folder=f"models/{job.pk}",
        val_scores=asdict(evaluate([])),
        rival_scores=asdict(evaluate([])),
        **dict.fromkeys(COUNTS, 0),
    ).number
