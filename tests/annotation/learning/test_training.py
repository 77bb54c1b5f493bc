"""What the platform does around a run. tests/platform/test_loop.py has a real one."""

import json
from dataclasses import asdict
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps

from annotation.images.models import DuplicateGroup
from annotation.jobs import services as jobs
from annotation.jobs.models import Job
from annotation.learning.models import ModelVersion
from annotation.learning.services import read_word_list, resume_training
from annotation.projects.models import Project
from mlcore.messages import InputError
from mlcore.metrics import evaluate
from tests.annotation.learning.versions import add_version
from tests.campaign import refused, run_jobs
from tests.signs import sign_files


def stray_boxes(folder):
    return folder and json.loads((folder / "weights").read_text())["stray"]


def add_enough_to_judge(campaign):
    campaign.add(1, full=True, split="train"), campaign.add(6, full=True, split="val")


def active(campaign):
    return [version["number"] for version in campaign.get("models") if version["active"]]


def test_test_scores_are_only_reported(campaign, train):
    campaign.add(1, full=True, split="train"), campaign.add(1, full=True, split="val")
    campaign.add(6, full=True, split="test")
    train(stray=0)
    (version,) = campaign.get("models")
    assert (version["test_scores"]["end_to_end_f"], version["active"], version["weights_of"]) == (
        100,
        False,
        None,
    )


def test_a_version_is_not_compared_with_a_pretrained_model_that_cannot_be_fetched(
    campaign, monkeypatch, tmp_path
):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    campaign.bring(sign_files(full=range(2)), split="train")
    campaign.bring(sign_files(full=[2]), split="val")
    campaign.set(autopilot=True)
    campaign.post("training", {"network": "csvt", "preset": "small", "steps": 2, "pretraining": 0})
    assert run_jobs("train")[0].error == ""
    (version,) = campaign.get("models")
    assert (version["val_scores"]["images"], version["rival_scores"]["images"]) == (1, 0)
    assert campaign.notices() == ["run_not_compared"]


def test_a_run_starts_from_the_active_version(campaign, train):
    add_enough_to_judge(campaign)
    assert train(stray=3)["start"] is None
    train(stray=9)
    assert stray_boxes(train()["start"]) == 3
    assert train(fresh=True)["start"] is None


def test_only_a_run_that_was_cut_short_can_be_resumed_here(campaign, train):
    campaign.add(6, full=True)
    train()
    with pytest.raises(InputError, match="no interrupted training run"):
        resume_training(Project.objects.get())
    campaign.admin.post(f"jobs/{(cut := campaign.post('training', {'minutes': 7})['id'])}/cancel")
    job = resume_training(Project.objects.get())
    assert (job.pk, job.state, job.parameters["minutes"], run_jobs("train")) == (cut, "running", 7, [])


def test_a_run_goes_on_from_the_newest_version_of_its_kind_if_another_kind_is_active(campaign, train):
    add_enough_to_judge(campaign)
    train(stray=0)
    starts = [
        train(stray, network="csvt", preset=preset)["start"]
        for stray, preset in ((1, "small"), (2, "paper"), (3, "small"))
    ]
    assert list(map(stray_boxes, starts)) == [None, None, 1]
    assert [(one["network"], one["preset"]) for one in campaign.get("models")][2:] == [
        ("csvt", "small"),
        ("ppocr", ""),
    ]
    assert active(campaign) == [1]


@pytest.mark.parametrize("option", [{"preset": "small"}, {"pretraining": 0}])
def test_csvt_options_are_refused_for_ppocr(campaign, option):
    campaign.add(6, full=True)
    with refused(400, "csvt"):
        campaign.post("training", option)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_word_list_is_read_as_it_was_saved(encoding):
    assert read_word_list(BytesIO("牛肉面\r\n\r\n火锅".encode(encoding))).split() == ["牛肉面", "火锅"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" \n", "one word"), (b"PK\0\0a", "plain text"), (b"a" * 2**24, "larger")],
    ids=["blank", "binary", "huge"],
)
def test_a_file_that_is_no_word_list_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read_word_list(BytesIO(data))


@pytest.mark.parametrize(("unreviewed", "full"), [(False, 2), (True, 3)])
def test_only_accepted_train_labels_are_learnt_unless_more_is_asked_for(campaign, train, unreviewed, full):
    for split in ("train", "val", "test"):
        campaign.add(2, full=True, split=split), campaign.add(1, full=True, split=split, standing="review")
    (
        campaign.add(4, weak=True),
        campaign.add(1, full=True, standing="suggestions", tasks="full", split="train"),
    )
    given = train(unreviewed=unreviewed)
    assert [sample.lines is None for sample in given["full"] + given["weak"]] == [False] * full + [True] * 4
    assert len(given["val"]) == 2
    assert DuplicateGroup.objects.filter(trained_on=True).count() == full + 4


def test_the_first_run_sets_val_aside_for_good(campaign, train):
    campaign.add(10, full=True, split="train")
    train()
    set_aside = [image for image in campaign.images() if image["split"] == "val"]
    campaign.add(10, full=True, split="train")
    assert len(train()["val"]) == len(set_aside) == 2
    assert [image for image in campaign.images() if image["split"] == "val"] == set_aside


def test_val_never_comes_from_promoted_or_trained_on_images(campaign):
    campaign.set(working_alone=True)
    campaign.add(2, full=True, split="train")
    DuplicateGroup.objects.update(trained_on=True)
    campaign.add(2, weak=True, tasks="full"), campaign.label(campaign.ann, 2)
    with refused(409, code="no_val"):
        campaign.post("training", {})


def test_a_refused_run_sets_nothing_aside(campaign):
    campaign.add(1, full=True, split="train")
    with refused(409, code="no_train"):
        campaign.post("training", {})
    assert campaign.images()[0]["split"] == "train"


def test_labels_that_a_cancelled_import_left_without_a_split_get_one(campaign, train):
    campaign.add(6, full=True), campaign.add(2, weak=True)
    DuplicateGroup.objects.update(split="", split_reason="")
    train()
    assert campaign.get("progress")["splits"] == {"train": 6, "val": 1, "test": 1}


def test_one_run_at_a_time_but_a_dead_one_does_not_block(campaign, clock):
    campaign.add(6, full=True)
    jobs.claim(campaign.post("training", {})["id"])
    with refused(409, code="training"):
        campaign.post("training", {})
    clock.advance(minutes=2)
    campaign.post("training", {})
    assert [job["state"] for job in campaign.get("jobs?kind=train")["results"]] == ["queued", "cancelled"]


def test_a_cancelled_run_leaves_no_version(campaign, train):
    campaign.add(6, full=True)
    train(meanwhile=lambda: jobs.cancel(Job.objects.get(kind="train")))
    assert campaign.get("models") == []


def test_a_run_delivered_again_after_storing_its_version_stores_no_other(campaign, train):
    campaign.add(6, full=True)
    train()
    Job.objects.filter(kind="train").update(state="queued")
    assert run_jobs("train")[0].report["version"] == ModelVersion.objects.get().number


def test_a_version_records_its_labels_and_the_hours_that_they_took(campaign, train, clock):
    campaign.add(1, full=True, split="val"), campaign.add(3, weak=True)
    campaign.add(2, tasks="full", split="train")
    for seconds in (40, 20):
        task = campaign.take(campaign.ann)
        clock.advance(seconds=seconds)
        campaign.submit(campaign.ann, task, lines=4, activity=[seconds, 0])
    for _ in range(2):
        item = campaign.rae.post(f"{campaign.path}/review")["item"]
        clock.advance(seconds=5)
        campaign.rae.post(f"review-items/{item['id']}/verdict", {"faults": [], "activity": [5, 0]})
    campaign.set(match_precision=90)

    assert train()["match_precision"] == 0.9
    (version,) = campaign.get("models")
    assert [version[name] for name in ("full_images", "lines", "keywords", "seconds_of_work")] == [
        2,
        8,
        3,
        70,
    ]


def test_a_run_that_is_tried_again_finds_its_checkpoint_and_a_finished_one_leaves_none(
    campaign, train, monkeypatch
):
    module, found = import_module("mlcore.training.trainer"), []
    campaign.add(2, full=True, split="train"), campaign.add(1, full=True, split="val")
    train()
    working = module.train

    def trainer(*given, checkpoints, **arguments):
        found.append((checkpoints, [path.name for path in checkpoints.iterdir()]))
        if len(found) == 1:
            (checkpoints / "state").touch()
            raise InputError("Out of memory.")
        return working(*given, **arguments)

    monkeypatch.setattr(module, "train", trainer)
    job = campaign.post("training", {})
    assert (run_jobs("train")[0].error, len(campaign.get("models"))) == ("Out of memory.", 1)
    campaign.admin.post(f"jobs/{job['id']}/retry")
    assert run_jobs("train")[0].state == "done"
    assert [names for _folder, names in found] == [[], ["state"]]
    assert not found[0][0].exists()


def test_a_retry_waits_for_the_run_that_has_not_ended(campaign):
    campaign.add(2, full=True, split="train"), campaign.add(1, full=True, split="val")
    cancelled = campaign.post("training", {})
    campaign.admin.post(f"jobs/{cancelled['id']}/cancel")
    campaign.post("training", {})
    with refused(409, code="training"):
        campaign.admin.post(f"jobs/{cancelled['id']}/retry")


def test_the_notice_that_a_version_is_active_goes_with_a_rollback(campaign, train):
    add_enough_to_judge(campaign), campaign.set(autopilot=True)
    train()
    assert campaign.notices() == ["run_activated"]
    campaign.post("models/0/activate")
    assert campaign.notices() == []


def test_a_run_that_gains_nothing_says_whose_weights_it_holds(campaign, models_folder, monkeypatch):
    monkeypatch.setattr(
        import_module("mlcore.training.validation").Validator, "is_worse", lambda *scores: True
    )
    (
        campaign.bring(sign_files(full=range(2)), split="train"),
        campaign.bring(sign_files(full=[2]), split="val"),
    )
    campaign.set(autopilot=True)
    campaign.post("training", {"steps": 2})
    assert run_jobs("train")[0].error == ""
    assert (campaign.get("models")[0]["weights_of"], campaign.notices()) == (0, ["run_no_gain"])
    readme = ZipFile(BytesIO(campaign.admin.download(f"{campaign.path}/models/1/download"))).read("README.md")
    assert readme.startswith(b"# The weights of the pretrained model (small), unchanged")
    assert b"fine-tuned" not in readme


def test_earlier_runs_that_gained_nothing_are_told_by_their_curves(campaign, models_folder):
    runs = [(0, [50, 40, 50]), (1, [50, 45, 50]), (2, [50, 40, 55]), (3, [55, 55, 55]), (4, [55, 9, 55])]
    for start, curve in runs:
        points = [
            {"step": 10 * at} | asdict(evaluate([])) | {"end_to_end_f": f} for at, f in enumerate(curve)
        ]
        Job.objects.filter(model_version__number=add_version(campaign)).update(
            report={"start": start, "validation": points}
        )
    import_module("annotation.learning.migrations.0004_runs_without_gain").mark_versions(apps, None)
    assert [version["weights_of"] for version in campaign.get("models")[::-1]] == [0, 0, None, None, 4]
