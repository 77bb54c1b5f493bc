"""A site changes its pretrained model. The small pair in a folder of its own stands in for another."""

from importlib import import_module

import pytest
from django.apps import apps

from annotation.jobs.models import Job
from annotation.labeling.models import ImageScore, Suggestion
from annotation.learning import autopilot, pretrained, screening
from annotation.learning.models import ModelVersion, ValReading
from annotation.projects.models import Project
from mlcore.networks.ppocr.pretrained import VARIABLE, chosen_preset
from tests.annotation.learning.conftest import FakeReader
from tests.annotation.learning.versions import add_version, appraised
from tests.campaign import image_of, run_jobs
from tests.model_files import copy_pair
from tests.signs import sign_files


@pytest.fixture
def switch(models_folder, tmp_path, monkeypatch):
    """Chooses the other pair, and returns its name."""

    def choose():
        monkeypatch.setenv(VARIABLE, str(copy_pair(models_folder, tmp_path / "own")))
        return chosen_preset()

    return choose


def changes(campaign):
    entries = campaign.get("audit?topic=models")["results"]
    return [entry["details"] for entry in entries if entry["action"] == "pretrained_changed"]


def test_the_former_models_work_is_marked_and_done_again(transactional_db, campaign, switch):
    campaign.bring(sign_files(weak=[1]))
    campaign.add(1, tasks="full"), campaign.add(1, full=True)
    campaign.post("screening")
    assert [job.report["images"] for job in run_jobs("prefill", "screen")] == [2, 1]
    appraised(campaign.add(1))
    pretrained.sweep()
    assert (changes(campaign), run_jobs("prefill"), ImageScore.objects.count()) == ([], [], 1)

    name = switch()
    pretrained.sweep(), pretrained.sweep()
    assert changes(campaign) == [{"former": "small", "chosen": name}]
    assert campaign.admin.get(campaign.path)["pretrained_model"] == name
    assert (ImageScore.objects.count(), len(screening.waiting(Project.objects.get(), 0))) == (0, 1)
    task = campaign.take(campaign.ann)
    assert task["began_from"] == "suggestion"
    assert campaign.image(image_of(task))["suggestion"]["former_model"] == "small"
    assert [job.report["images"] for job in run_jobs("prefill")] == [2]
    assert campaign.image(image_of(task))["suggestion"]["former_model"] == ""


def test_an_active_version_stays_and_its_suggestions_too(transactional_db, campaign, switch):
    campaign.add(1, tasks="full")
    campaign.post(f"models/{add_version(campaign)}/activate")
    run_jobs("prefill")
    switch()
    pretrained.sweep()
    assert (len(changes(campaign)), run_jobs("prefill")) == (1, [])
    campaign.add(1, tasks="full")
    assert run_jobs("prefill")[0].report["images"] == 1
    assert list(Suggestion.objects.values_list("model_version", "former_model")) == [(1, "")] * 2


def test_a_mistyped_choice_discards_nothing_and_is_reported(campaign, monkeypatch):
    pretrained.sweep()
    appraised(campaign.add(1))
    monkeypatch.setenv(VARIABLE, "meduim")
    pretrained.sweep()
    campaign.add(1, tasks="full")
    run_jobs("prefill")
    assert (changes(campaign), ImageScore.objects.count()) == ([], 1)
    assert (
        "small, medium or a readable folder, and is meduim" in campaign.get("notices")[0]["details"]["cause"]
    )


def test_a_version_names_its_rival_and_a_comparison_reads_with_the_new_one(campaign, train, switch):
    campaign.add(1, full=True, split="train"), campaign.add(6, full=True, split="val")
    before = train()["checkpoints"]
    calls = FakeReader.calls
    campaign.get("models/1/comparison/0")
    assert FakeReader.calls == calls
    name = switch()
    campaign.get("models/1/comparison/0"), campaign.get("models/1/comparison/0")
    assert FakeReader.calls == calls + 6
    campaign.post("models/0/activate")
    after = train()["checkpoints"]
    assert [version["rival_preset"] for version in campaign.get("models")] == [name, "small"]
    assert (before.name.endswith("small"), after.name.endswith(name)) == (True, True)


def test_a_run_from_another_pair_names_it_and_the_autopilot_goes_on(transactional_db, campaign, switch):
    name = switch()
    campaign.bring(sign_files(full=range(3)), split="train")
    campaign.bring(sign_files(full=[3]), split="val")
    campaign.post("training", {"steps": 2, "minutes": 0.1})
    assert run_jobs("train")[0].error == ""
    assert [(one["preset"], one["rival_preset"]) for one in campaign.get("models")] == [(name, name)]
    campaign.set(autopilot=True, autopilot_lines=1)
    campaign.add(1, full=True)
    autopilot.sweep()
    assert Job.objects.filter(kind="train", state="queued").count() == 1


def test_what_was_stored_before_there_was_a_choice_is_the_small_models(campaign, train):
    campaign.add(1, full=True, split="train"), campaign.add(6, full=True, split="val")
    train()
    ModelVersion.objects.update(preset="", rival_preset=""), ValReading.objects.update(preset="")
    for migration in ("projects.migrations.0006", "learning.migrations.0007"):
        import_module(f"annotation.{migration}_pretrained_model").name_the_only_model(apps, None)
    assert ModelVersion.objects.values_list("preset", "rival_preset", "project__pretrained_model").get() == (
        ("small",) * 3
    )
    assert set(ValReading.objects.values_list("model_version", "preset")) == {(0, "small"), (1, "")}
