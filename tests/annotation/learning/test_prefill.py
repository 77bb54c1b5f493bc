import time

import pytest

from annotation.jobs.models import Job
from annotation.labeling.models import Suggestion
from annotation.learning import prefill_order
from annotation.projects.models import Project
from mlcore import typo_detection
from mlcore.geometry import ious, to_shapely
from mlcore.regions import Region, as_points
from tests.browser.team import jpeg
from tests.campaign import image_of, run_jobs
from tests.hub import refusing_hub
from tests.mlcore.boards import Board
from tests.pictures import as_json, box
from tests.signs import sign, sign_files


def test_a_promoted_weak_image_opens_with_its_keywords_box_beside_other_readings(
    transactional_db, campaign, models_folder
):
    name = sign(1).lines[0]
    campaign.bring(sign_files(weak=[1]))
    report = run_jobs("prefill")[0].report
    assert report == {"version": 0, "images": 1, "keywords": 1, "matches": 1, "rushed": 0}
    assert Suggestion.objects.get().quick
    campaign.post("tasks", {"kind": "full", "count": 1, "promote": True})
    assert run_jobs("prefill")[0].report["images"] == 1
    assert not Suggestion.objects.latest("pk").quick

    task = campaign.take(campaign.ann)
    matched, *others = task["labels"]["lines"]
    assert (matched["status"], matched["text"], task["hints"]) == ("matched", name.text, [name.text])
    assert ious(to_shapely([matched["points"]]), to_shapely([name.points]))[0, 0] > 0.5
    assert {line["status"] for line in others} == {"suggested"}
    image = campaign.image(image_of(task))
    assert (image["suggestion"]["model_version"], image["full"]) == (0, "to_label")
    assert prefill_order.waiting(Project.objects.get(), 1) == [image["id"]]


def test_images_that_people_get_first_are_filled_first_and_finished_ones_never(campaign):
    weak, queued = campaign.add(1, weak=True), campaign.add(2, tasks="full")
    campaign.add(1, full=True, weak=True), campaign.add(1, tasks="weak"), campaign.add(1)
    assert prefill_order.waiting(Project.objects.get(), 0) == queued + weak
    assert Job.objects.filter(kind="prefill").count() == 1


def test_photos_that_people_are_about_to_reach_are_read_quickly_and_then_again_if_still_open(
    transactional_db, campaign, models_folder
):
    first, second, third = campaign.add(3, tasks="full")
    campaign.take(campaign.ann)
    (rush,), (again,) = run_jobs("prefill"), run_jobs("prefill")
    assert (rush.report["rushed"], again.report["rushed"]) == (3, 0)
    made = Suggestion.objects.order_by("pk").values_list("image", "quick")
    assert list(made) == [(first, True), (second, True), (third, True), (second, False), (third, False)]
    assert prefill_order.waiting(Project.objects.get(), 0) == []


def test_with_enough_tasks_ready_ahead_of_people_nothing_is_rushed(transactional_db, campaign, models_folder):
    campaign.add(1 + prefill_order.TASKS_AHEAD, tasks="full")
    run_jobs("prefill")
    campaign.take(campaign.ann)
    campaign.add(1, tasks="full")
    (job,) = run_jobs("prefill")
    assert (job.report["images"], job.report["rushed"]) == (1, 0)
    assert not Suggestion.objects.filter(quick=True).exists()


@pytest.mark.parametrize("status", [404, 503])
def test_no_model_is_said_once_and_soon_and_all_else_works(campaign, monkeypatch, caplog, status):
    with refusing_hub(monkeypatch, status) as requests:
        began = time.monotonic()
        for _ in range(2):
            campaign.add(1, tasks="full")
            assert run_jobs("prefill")[0].report["no_model"]
        assert time.monotonic() - began < 30
    assert len(requests) == 2
    (notice,) = campaign.get("notices")
    assert "STREETSCRIBE_MODELS" in notice["details"]["cause"]
    assert caplog.text.count("STREETSCRIBE_MODELS") == 1
    campaign.label(campaign.ann, 2), campaign.review()
    assert len(campaign.exported()) == 2


def test_keywords_that_are_part_of_a_line_or_mispunctuated_leave_the_line_whole(
    transactional_db, campaign, models_folder
):
    board = Board()
    lines = [board.write(text, 30, top).text for text, top in (("兰州牛肉拉面", 30), ("北京银行", 200))]
    keywords = [{"transcription": text} for text in ("牛肉", "北京-银行!", "北京")]
    campaign.bring({"a.jpg": jpeg(board.pixels), "keywords.json": as_json({"a": keywords})})
    assert run_jobs("prefill")[0].report["matches"] == 2
    assert campaign.item(queue="suspicious") is None
    campaign.post("tasks", {"kind": "full", "count": 1, "promote": True})
    assert [line["text"] for line in campaign.take(campaign.ann)["labels"]["lines"]] == lines


def test_a_mistyped_keyword_is_mended_to_the_words_that_it_resembles():
    reading = Region(as_points(box()), "欢迎光临 Coffee Shop", score=0.99)
    assert typo_detection.check_keyword(0, "Cofee Shop", [reading]).reading == "Coffee Shop"
