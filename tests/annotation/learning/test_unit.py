import numpy as np
import pytest
from PIL import Image

from annotation.learning import services
from annotation.learning.models import ValReading
from annotation.projects.models import Project
from mlcore.formats import lsvt
from mlcore.networks.registry import load_reader
from mlcore.training.plan import Plan
from mlcore.training.samples import Sample, TrainingLabels
from mlcore.training.trainer import train
from tests.campaign import refused, run_jobs
from tests.mlcore.boards import Board
from tests.pictures import as_json, encoded

BOARD = Board()
LINE = BOARD.write("面馆 OPEN NOW", 40, 100)
PHOTO = {"shop.jpg": encoded(Image.fromarray(BOARD.pixels))}


def texts(task):
    return [line["text"].replace(" ", "") for line in task["labels"]["lines"]]


@pytest.mark.parametrize(
    ("unit", "expected"),
    [("", ["面馆OPENNOW"]), ("phrases", ["面馆", "OPENNOW"]), ("words", ["面馆", "OPEN", "NOW"])],
)
def test_prefill_and_a_click_follow_the_unit(campaign, models_folder, unit, expected):
    campaign.set(unit=unit, unassisted_percent=0)
    campaign.bring(PHOTO, tasks="full")
    run_jobs("prefill")
    task = campaign.take(campaign.ann)
    assert texts(task) == expected
    click = np.mean(LINE.points[1:3], axis=0) - (30, 0)
    clicked = campaign.ann.post(f"leases/{task['lease']}/read", {"stroke": [click.tolist()]})["line"]
    assert clicked["text"].replace(" ", "") == expected[-1]


def test_only_a_change_of_unit_prefills_open_tasks_again(campaign, models_folder):
    campaign.set(unassisted_percent=0)
    campaign.bring(PHOTO, tasks="full")
    run_jobs("prefill")
    campaign.set(unit="", lease_minutes=5)
    assert run_jobs("prefill") == []
    campaign.set(unit="words")
    assert run_jobs("prefill")[0].report["images"] == 1
    assert len(texts(campaign.take(campaign.ann))) == 3
    with refused(400, "unit"):
        campaign.set(unit="letters")


def test_a_change_of_unit_withdraws_its_proposal_and_the_stored_readings(campaign):
    campaign.bring(PHOTO | {"labels.json": as_json({"shop": [lsvt.entry(LINE)]})})
    project = Project.objects.get()
    ValReading.objects.create(image=project.images.get(), model_version=0, served="", lines=[])
    for project.unit, proposed in (("", []), ("words", []), ("lines", ["labels_are_words"])):
        services.propose_unit(project, "words")
        assert [notice["code"] for notice in campaign.get("notices")] == proposed
    campaign.set(unit="words")
    assert (campaign.get("notices"), ValReading.objects.count()) == ([], 0)


@pytest.mark.parametrize(("text", "better"), [("OPEN NOW", "lines"), ("OPEN", "")])
def test_a_run_keeps_the_unit_and_says_if_the_labels_have_another(models_folder, tmp_path, text, better):
    board = Board(size=(320, 400))
    lines = tuple(board.write(text, 20, y, size=32) for y in range(20, 380, 60))
    sample = Sample(lambda: board.pixels, lines)
    plan = Plan("ppocr", steps=2, unit="words")
    result = train(plan, TrainingLabels([sample]), [sample], out=tmp_path, report=lambda progress: None)
    assert (load_reader(tmp_path).settings.unit, result.better_unit) == ("words", better)
