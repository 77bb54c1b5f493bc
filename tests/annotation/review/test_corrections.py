import pytest

from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_corrected, first_line_wrong, refused
from tests.pictures import line

BOX = [[5, 5], [30, 5], [30, 20], [5, 20]]


def texts(labels):
    return [one["text"] for one in labels.get("lines", labels.get("keywords"))]


@pytest.fixture
def image(campaign):
    """Awaits review, with three lines, under a bar that any verdict passes."""
    campaign.set(pass_percent=0)
    (image,) = campaign.add(1, tasks="full")
    campaign.ann.post(
        f"leases/{campaign.take(campaign.ann)['lease']}/submit", {"lines": list(map(line, "甲乙丙"))}
    )
    return image


def test_corrections_become_a_revision_that_is_accepted_and_still_count_as_errors(campaign, image):
    check = campaign.verdict(
        campaign.item(),
        [
            {"kind": "text", "line": 0, "correction": {"text": "丁"}},
            {"kind": "extra", "line": 1, "correction": {}},
            {"kind": "box", "line": 2, "correction": {"points": BOX}},
            {"kind": "missed", "points": BOX, "correction": {"text": "戊"}},
        ],
    )
    assert (check["state"], check["units"], check["wrong"]) == ("passed", 4, 4)
    revision, original = campaign.image(image)["annotations"]
    assert (revision["author"], revision["correction"], revision["accepted"]) == ("rae", True, True)
    assert (texts(revision["labels"]), texts(original["labels"])) == (list("丁丙戊"), list("甲乙丙"))
    assert revision["labels"]["lines"][1]["points"] == BOX
    assert campaign.take(campaign.ann) is None
    assert [one["transcription"] for one in campaign.exported()["1000"]] == list("丁丙戊")
    assert_consistent()


def test_an_uncorrected_fault_sends_the_image_back_with_the_other_corrections(campaign, image):
    campaign.verdict(campaign.item(), [*first_line_corrected(None), {"kind": "box", "line": 1}])
    task = campaign.take(campaign.ann)
    assert (texts(task["labels"]), texts(task["returned"])) == (["改正", "乙", "丙"], list("甲乙丙"))
    assert [fault["correction"] for fault in task["faults"]] == [{"text": "改正"}, None]
    assert campaign.accepted(image) == []


def test_corrections_do_not_save_a_chunk(campaign):
    (image,) = campaign.add(1, tasks="weak")
    campaign.label(campaign.ann, 1, "weak")
    assert campaign.review(first_line_corrected)["state"] == "failed"
    assert campaign.accepted(image) == []
    assert texts(campaign.take(campaign.ann, "weak")["labels"]) == ["改正"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"kind": "text", "line": 0, "correction": {"text": "甲"}}, "must change"),
        ({"kind": "box", "line": 0, "correction": {}}, "must change"),
        ({"kind": "text", "line": 1, "correction": {"text": ""}}, "no text"),
        ({"kind": "box", "line": 0, "correction": {"points": None}}, "needs a box"),
        ({"kind": "box", "line": 0, "correction": {"points": [[1, 1]] * 4}}, "no area"),
        ({"kind": "missed", "correction": {"text": "戊"}}, "needs a box"),
        ({"kind": "missed", "points": BOX, "correction": {}}, "no text"),
    ],
)
def test_an_unsound_correction_is_refused_and_the_verdict_can_be_given_again(campaign, image, fault, cause):
    item = campaign.item()
    with refused(400, cause):
        campaign.verdict(item, [fault])
    assert campaign.verdict(item)["wrong"] == 0


def test_a_check_stops_once_failure_is_certain_and_a_verdict_on_its_way_still_counts(campaign):
    campaign.set(pass_percent=80)
    campaign.add(10, tasks="full")
    campaign.label(campaign.ann, 10)
    held = campaign.item(campaign.admin)
    assert len(campaign.review(first_line_wrong)["seen"]) == 3
    assert campaign.item() is None
    check = campaign.verdict(held, first_line_wrong(held), campaign.admin)
    assert (check["state"], check["units"], check["wrong"]) == ("failed", 4, 4)
    assert len(campaign.ann.get(f"{campaign.path}/feedback")["results"]) == 4
    (shown,) = campaign.chunks()[0]["rounds"]
    assert 0 == shown["accuracy_low"] < shown["accuracy_high"] < 0.6
    assert_consistent()
