import pytest

from annotation.jobs import runner
from annotation.jobs import services as jobs
from annotation.lines import replacing
from annotation.lines.models import ReplacedLine
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import refused, rows_of, run_jobs


def preview(campaign, text="O", replacement="0", mode="exact", **filters):
    made = campaign.post("replacements", {"text": text, "replacement": replacement, "mode": mode} | filters)
    return f"replacements/{made['id']}"


def rows(campaign, address, outcome=""):
    return campaign.admin.get(f"{address}/lines" + (outcome and f"?outcome={outcome}"))["results"]


def run(campaign, address, step="start", **given):
    campaign.admin.post(f"{address}/{step}", given)
    [job] = run_jobs("replace")
    assert job.state == "done", job.error
    return {name: count for name, count in campaign.admin.get(address)["outcomes"].items() if count}


def test_a_replace_is_previewed_run_without_the_unticked_logged_and_undone(campaign):
    first, second = campaign.labelled(["1O1", "OK", "2OO"], ["面馆"])
    address = preview(campaign)
    shown = rows(campaign, address)
    assert [(row["text"], row["new_text"]) for row in shown] == [("1O1", "101"), ("OK", "0K"), ("2OO", "200")]
    assert (campaign.texts(first)[0], campaign.get("replacements")["results"]) == ("1O1", [])
    assert run(campaign, address, unticked=[shown[1]["id"]]) == {"replaced": 2, "unticked": 1}
    assert campaign.texts(first) == ["101", "OK", "200"]
    assert [len(campaign.image(pk)["annotations"]) for pk in (first, second)] == [2, 1]
    assert run(campaign, address, "undo") == {"undone": 2, "unticked": 1}
    assert campaign.texts(first) == ["1O1", "OK", "2OO"]
    logged = campaign.get("audit?topic=edits")["results"]
    assert [entry["action"] for entry in logged] == ["replace_undone", "replace_started"]


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        (("车库", "车场", "folded"), "地下车场 1O O"),
        ((r"(\d)O", r"\g<1>0", "regex"), "地下車庫 10 O"),
        (("库 ", "场", "folded"), "地下車场1O O"),
        (("库:", "场", "folded"), "地下車庫 1O O"),
        ((" ", r"\1", "exact"), r"地下車庫\11O\1O"),
    ],
)
def test_each_kind_of_search_replaces_just_its_matches(campaign, search, expected):
    [image] = campaign.labelled(["地下車庫 1O O"])
    run(campaign, preview(campaign, *search))
    assert campaign.texts(image) == [expected]


def test_a_line_that_changed_meanwhile_is_left_and_listed_and_so_it_is_by_the_undo(campaign):
    [image] = campaign.labelled(["1O1", "2O2", "3O3"])
    address = preview(campaign)
    campaign.edit(image, "1O1室", "2O2", "3O3", "新O", by=campaign.rae)
    assert run(campaign, address) == {"replaced": 2, "left": 1}
    assert [(row["text"], row["now"]) for row in rows(campaign, address, "left")] == [("1O1", "1O1室")]
    campaign.edit(image, "1O1室", "202", "303号", "新O")
    assert run(campaign, address, "undo") == {"undone": 1, "kept": 1, "left": 1}
    assert campaign.texts(image) == ["1O1室", "2O2", "303号", "新O"]


def test_work_in_review_is_replaced_and_rework_blurs_and_erasures_are_left(campaign):
    in_rework, blurred, erased = campaign.labelled(["1O"], ["2O"], ["3O"])
    [waiting] = campaign.labelled(["4O"], standing="review")
    address = preview(campaign)
    campaign.post("send-back", {"to": "rework", "images": [in_rework]})
    campaign.cover(blurred, rows_of("")[0]["points"])
    campaign.post("images/erase", {"images": [erased]})
    assert run(campaign, address) == {"replaced": 1, "left": 2}
    assert [row["new_text"] for row in rows(campaign, address, "left")] == ["", "10"]
    assert not ReplacedLine.objects.filter(new_text="30").exists()
    campaign.review()
    assert campaign.accepted(waiting)[0]["lines"][0]["text"] == "40"
    assert_consistent()


def test_no_line_is_emptied_and_a_bad_replacement_or_too_many_lines_are_refused(campaign, monkeypatch):
    campaign.labelled(["O", "1O"])
    assert run(campaign, preview(campaign, replacement="")) == {"invalid": 1, "replaced": 1}
    with refused(400, "replacement is not valid"):
        preview(campaign, "O", r"\2", "regex")
    monkeypatch.setattr(replacing, "MAX_LINES", 1)
    with refused(400, "at most 1 lines"):
        preview(campaign, ".", "x", "regex")


def test_a_job_that_died_goes_on_where_it_stopped(campaign, monkeypatch):
    images = campaign.labelled(["O"], ["O"], ["O"])
    monkeypatch.setattr(replacing, "LABELS_AT_ONCE", 1)
    address = preview(campaign, replacement="OO")
    job_id = campaign.admin.post(f"{address}/start")["job"]["id"]

    def die(_share):
        raise OSError("lost")

    runner.run(jobs.claim(job_id), die)
    campaign.admin.post(f"jobs/{job_id}/retry")
    run_jobs("replace")
    assert [campaign.texts(image) for image in images] == [["OO"]] * 3


def test_erasing_the_last_photo_of_a_replace_takes_its_texts_out_of_the_list_and_the_log(campaign):
    images = campaign.labelled(["张三1O"], ["张三1O"])
    run(campaign, preview(campaign, "张三1O", "张三10"))
    for image, remains in zip(images, (True, False), strict=True):
        campaign.post("images/erase", {"images": [image]})
        assert ["张三" in str(campaign.get(what)) for what in ("replacements", "audit")] == [remains] * 2
