import io

import pytest
from PIL import Image

from annotation.labeling.models import Annotation
from annotation.lines import index
from annotation.lines.models import LineIndex
from annotation.projects.models import Project
from annotation.review.services import referrals
from mlcore.typo_detection import SuspectedTypo
from tests.campaign import image_of, refused, rows_of, run_jobs


def texts(campaign, **filters):
    return [row["text"] for row in campaign.lines(**filters)["results"]]


@pytest.mark.parametrize(
    ("text", "mode", "found"),
    [
        ("车库", "folded", {"地下車庫": [[2, 4]], "车 库": [[0, 3]]}),
        ("kfc", "folded", {"ＫＦＣ": [[0, 3]], "KFC 50%": [[0, 3]]}),
        ("KFC", "exact", {"KFC 50%": [[0, 3]]}),
        ("%", "folded", {"KFC 50%": [[6, 7]]}),
        ("_", "exact", {}),
        (r"(?<=\d)O|^车", "regex", {"1O1": [[1, 2]], "车 库": [[0, 1]]}),
        ("库1", "folded", {}),
    ],
)
def test_a_search_finds_and_marks_its_matches(campaign, text, mode, found):
    campaign.labelled(["地下車庫", "车 库", "1O1"], ["ＫＦＣ", "KFC 50%"], [])
    answer = campaign.lines(text=text, mode=mode)
    assert ({row["text"]: row["marks"] for row in answer["results"]}, answer["count"]) == (found, len(found))


@pytest.mark.parametrize(
    ("pattern", "cause"), [("(", "not valid"), ("(a{999}){999}", "too large"), ("(a|aa)+$", "too long")]
)
def test_a_bad_or_slow_regular_expression_is_refused(campaign, pattern, cause):
    campaign.labelled(["a" * 80 + "b"])
    with refused(400, cause):
        campaign.lines(text=pattern, mode="regex")


def test_work_in_review_and_rework_is_found_and_filters_narrow_it(campaign):
    campaign.labelled(["导入"], split="val")
    campaign.add(2, tasks="full", split="train")
    task = campaign.take(campaign.ann)
    campaign.ann.post(
        f"leases/{task['lease']}/submit",
        {"lines": [*rows_of("三个字"), rows_of(None, "")[0] | {"illegible": True}]},
    )
    assert texts(campaign) == ["三个字", "", "导入"]
    for filters, found in (
        ({"state": "in_review", "illegible": False}, ["三个字"]),
        ({"illegible": True}, [""]),
        ({"person": 0}, ["导入"]),
        ({"person": campaign.ann.user.pk, "min_length": 1}, ["三个字"]),
        ({"chunk": campaign.chunks()[0]["id"], "max_length": 2}, [""]),
        ({"split": "val"}, ["导入"]),
        ({"photo": task["photo"]["key"][:8], "min_height": 10, "max_height": 10}, ["三个字", ""]),
        ({"min_height": 11}, []),
        ({"sort": "length"}, ["", "导入", "三个字"]),
        ({"sort": "-illegible"}, ["", "三个字", "导入"]),
        *(
            ({"sort": name}, ["导入", "三个字", ""])
            for name in ("photo", "person", "chunk", "state", "-split")
        ),
    ):
        assert texts(campaign, **filters) == found, filters
    campaign.rae.post(f"chunks/{campaign.chunks()[0]['id']}/close")
    campaign.review()
    campaign.post("send-back", {"to": "rework", "images": [image_of(task)]})
    assert texts(campaign, state="rework") == ["三个字", ""]


def test_no_page_skips_a_line_when_earlier_ones_are_edited_out_of_the_search(campaign):
    campaign.labelled(["O1", "O2", "O3"], ["O4", "O5"])
    seen, after = [], {}
    while after is not None:
        page = campaign.lines(text="O", mode="exact", limit=2, **after)
        for row in page["results"]:
            seen.append(row["text"])
            campaign.rae.patch(f"labels/{row['annotation']}/lines/{row['line']}", {"text": row["text"][1:]})
        after = page["next"] and {"after": page["next"]}
    assert (seen, texts(campaign)) == (["O4", "O5", "O1", "O2", "O3"], list("45123"))


def test_a_line_that_somebody_else_changed_is_not_overwritten(campaign):
    campaign.labelled(["甲"])
    [row] = campaign.lines()["results"]
    address = f"labels/{row['annotation']}/lines/0"
    assert [campaign.rae.patch(address, {"text": "乙"})["text"] for _ in range(2)] == ["乙", "乙"]
    with refused(409, code="changed"):
        campaign.admin.patch(address, {"text": "丙"})
    with refused(400, "no text"):
        campaign.admin.patch(address, {"text": ""})


def test_blurred_and_erased_text_cannot_be_found_and_reviewers_get_no_path(campaign):
    blurred, erased, hidden = campaign.labelled(["秘密", None, None, "公开"], ["秘密"], ["秘密"])
    assert campaign.lines(text="秘密")["count"] == 3
    campaign.cover(blurred, rows_of("")[0]["points"])
    campaign.post("images/erase", {"images": [erased]})
    campaign.post("images/blur", {"images": [hidden]})
    assert not LineIndex.objects.filter(image=erased).exists()
    assert campaign.lines(campaign.rae, text="秘密")["count"] == 0
    assert [(row["text"], row["path"]) for row in campaign.lines(campaign.rae)["results"]] == [
        ("", None),
        ("公开", None),
    ]


def test_the_checks_count_what_their_filter_lists(campaign):
    campaign.labelled(*[["沙县小吃", "1O1"]] * 3, ["沙具小吃", "Ａ1", "车 库", "Привет"], ["一" * 30])
    counts = {one["check"]: one["count"] for one in campaign.get("lines/checks")["checks"]}
    expected = {"mixed_width": 1, "stray_space": 1, "letter_in_number": 3, "too_long": 1, "spelling": 1}
    assert counts == {"outside_set": 0, "doubled": 0} | expected
    assert all(campaign.lines(check=name)["count"] == count for name, count in counts.items())
    assert campaign.lines(check="spelling")["results"][0]["usual"] == "沙县小吃"
    campaign.set(character_set="chinese")
    assert texts(campaign, check="outside_set") == ["Привет"]
    campaign.set(characters="Привет")
    assert texts(campaign, check="outside_set") == []


def test_lines_sort_by_how_much_the_model_disagrees(campaign):
    [image] = campaign.labelled(["甲", "乙", "丙"])
    assert texts(campaign, min_disagreement=1) == []
    label = Annotation.objects.get().pk
    suspects = [referrals.Suspicion(label, SuspectedTypo(at, at / 4, "丁")) for at in (1, 2)]
    referrals.queue_suspicious(Project.objects.get(), [label], suspects)
    assert texts(campaign, sort="-disagreement") == ["丙", "乙", "甲"]
    campaign.edit(image, None, "乙", "丁")
    [row] = campaign.lines(min_disagreement=1)["results"]
    assert (row["text"], row["disagreement"], row["reading"]) == ("乙", 25, "丁")


def test_a_job_indexes_what_a_request_has_no_time_for(campaign, monkeypatch):
    campaign.labelled(["甲"], ["乙"])
    monkeypatch.setattr(index, "SECONDS_IN_A_REQUEST", 0)
    assert (campaign.lines()["count"], campaign.lines()["unindexed"]) == (0, 2)
    with refused(409, code="indexing"):
        campaign.post("replacements", {"text": "甲", "replacement": "丙"})
    run_jobs("index")
    assert (campaign.lines()["count"], campaign.lines()["unindexed"]) == (2, 0)


def test_lines_and_keywords_have_crops(campaign):
    campaign.labelled(["甲"])
    campaign.add(1, weak=True)
    rows = [campaign.lines(kind=kind)["results"][0] for kind in ("full", "weak")]
    crops = [Image.open(io.BytesIO(campaign.rae.request("GET", row["crop"]).content)) for row in rows]
    assert [crop.size for crop in crops] == [(634, 72), (96, 64)]
