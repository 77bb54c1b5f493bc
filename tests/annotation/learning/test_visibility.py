"""No job goes on with a photo that has been erased, blurred further or sent back to wait."""

from importlib import import_module

import pytest
from django.core.files.storage import default_storage

from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.labeling.models import ImageScore, Suggestion
from annotation.learning import autopilot, prefill_order, screening, val_set
from annotation.learning.models import ModelVersion, Screening
from annotation.projects.models import Project
from tests.campaign import run_jobs
from tests.signs import sign_files

WITHHOLD = {
    "erased": lambda campaign, image_id: campaign.post("images/erase", {"images": [image_id]}),
    "waiting": lambda campaign, image_id: campaign.post("images/blur", {"images": [image_id]}),
    "covered": lambda campaign, image_id: campaign.cover(image_id),
}


def test_a_run_goes_on_from_its_checkpoint_without_the_photos_that_are_withheld_meanwhile(
    transactional_db, campaign, monkeypatch
):
    trainer, tries, steps = import_module("mlcore.training.trainer"), [], []
    campaign.bring(sign_files(full=range(4), weak=[4]), split="train")
    campaign.bring(sign_files(full=[5, 6]), split="val")
    ids = {card["name"]: card["id"] for card in campaign.images()}
    changes = [("erased", "sign_0.jpg"), ("waiting", "sign_4.jpg"), ("erased", "sign_6.jpg")]
    train = trainer.train

    def watched(plan, labels, val, *, report, **options):
        def reported(progress):
            if progress.share == 1 and not tries[0][-1]:
                for how, name in changes:
                    WITHHOLD[how](campaign, ids[name])
                tries[0][-1] = True
                assert not labels.full[0].load().any()
            steps.append(progress.step)
            report(progress)

        tries.append([len(labels.full), len(labels.weak), len(val), False])
        return train(plan, labels, val, report=reported, **options)

    monkeypatch.setattr(trainer, "train", watched)
    campaign.post("training", {"network": "csvt", "preset": "small", "steps": 2, "pretraining": 0})
    (job,) = run_jobs("train")
    assert (job.state, job.error, tries) == ("done", "", [[4, 1, 2, True], [3, 0, 1, False]])
    assert steps == sorted(steps)
    version = ModelVersion.objects.get()
    assert (version.full_images, version.weak_images, version.val_scores["images"]) == (3, 0, 1)


@pytest.mark.parametrize("how", WITHHOLD)
def test_a_snapshot_is_outdated_only_by_its_own_photos(campaign, how):
    training_data = import_module("annotation.learning.training_data")
    (used,), (other,) = campaign.add(1, full=True, split="val"), campaign.add(1)
    snapshot = training_data.Snapshot(Project.objects.get())
    snapshot.for_scoring(val_set.labels(Project.objects.get()))
    WITHHOLD[how](campaign, other), snapshot.check()
    WITHHOLD[how](campaign, used)
    with pytest.raises(training_data.PhotoWithheld):
        snapshot.check()


def test_a_run_names_a_photo_whose_file_is_lost_until_that_is_erased(campaign):
    (
        campaign.bring(sign_files(full=range(3)), split="train"),
        campaign.bring(sign_files(full=[3]), split="val"),
    )
    Image.objects.filter(name="sign_3.jpg").update(name="Li Na's door.jpg")
    default_storage.delete(str((lost := Image.objects.get(name="Li Na's door.jpg")).served))
    campaign.post("training", {"network": "csvt", "preset": "small", "steps": 2})
    assert f'"{lost.name}" is lost' in run_jobs("train")[0].error
    autopilot.train_if_due(lost.project)
    assert "Li Na" in str(campaign.get("notices"))
    WITHHOLD["erased"](campaign, lost.pk)
    assert "Li Na" not in str([campaign.get("jobs"), campaign.get("notices")])


@pytest.mark.parametrize("how", ["erased", "waiting"])
@pytest.mark.parametrize(
    ("path", "kind", "stored"),
    [
        ("prefill", "prefill", Suggestion),
        ("screening", "screen", Screening),
        ("scoring", "score", ImageScore),
    ],
)
def test_a_job_stores_nothing_of_a_photo_that_is_withheld_while_it_is_read(
    campaign, models_folder, monkeypatch, how, path, kind, stored
):
    gone, _kept = campaign.add(2, full=kind == "screen", tasks="weak" if kind == "score" else "full")
    original = Attempt.transaction

    def after_reading(attempt):
        WITHHOLD[how](campaign, gone)
        return original(attempt)

    monkeypatch.setattr(Attempt, "transaction", after_reading)
    campaign.post(path)
    assert (run_jobs(kind)[0].state, stored.objects.count()) == ("done", 1)


def test_a_photo_that_waits_is_not_read_though_somebody_holds_its_task(campaign):
    images = campaign.add(1, tasks="full") + campaign.add(1, full=True)
    campaign.take(campaign.ann)
    campaign.post("images/blur", {"images": images})
    project = Project.objects.get()
    assert prefill_order.waiting(project, 0) == screening.waiting(project, 0) == []
