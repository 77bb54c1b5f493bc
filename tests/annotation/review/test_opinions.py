import pytest

from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong
from tests.pictures import box, line


def opine(campaign, person, text):
    person.post(f"leases/{campaign.take(person)['lease']}/submit", {"lines": [line(text)]})


@pytest.fixture
def image(campaign):
    campaign.set(second_opinion_percent=100)
    (image,) = campaign.add(1, tasks="full")
    opine(campaign, campaign.ann, "兰州拉面")
    return image


def test_the_second_opinion_is_somebody_elses_and_agreement_needs_no_reviewer(campaign, image):
    assert campaign.take(campaign.ann) is None
    opine(campaign, campaign.bob, "兰州 拉面")
    assert campaign.item(queue="conflict") is None
    assert campaign.get("quality")["opinions"] == [
        {"kind": "full", "images": 1, "conflicts": 0, "lines": 1, "differing": 0}
    ]
    assert [chunk["annotator"] for chunk in campaign.chunks()] == ["ann"]


@pytest.mark.parametrize("check_first", [False, True])
def test_a_conflict_goes_to_a_third_person_whose_correction_stands_and_leaves_the_sample_alone(
    campaign, image, check_first
):
    second = campaign.member("second", "reviewer")
    opine(campaign, second, "兰州拉麵")
    assert campaign.item(second, "conflict") is None
    if check_first:
        campaign.review()
    item = campaign.item(queue="conflict")
    assert [(one["kind"], one["correction"]) for one in item["proposals"]] == [("text", {"text": "兰州拉麵"})]
    assert campaign.verdict(item, item["proposals"]) is None
    if not check_first:
        assert campaign.review()["seen"][0]["labels"]["lines"][0]["text"] == "兰州拉面"
    assert campaign.accepted(image)[0]["lines"][0]["text"] == "兰州拉麵"
    assert [(one["state"], one["wrong"]) for one in campaign.chunks()[0]["rounds"]] == [("passed", 0)]
    assert [one["opinions"]["wrong"] for one in campaign.get("quality")["people"]] == [1, 1]
    assert_consistent()


def test_an_uncorrected_fault_takes_an_accepted_label_back(campaign, image):
    opine(campaign, campaign.bob, "别的")
    campaign.review()
    campaign.verdict(campaign.item(queue="conflict"), first_line_wrong(None))
    assert campaign.accepted(image) == []
    assert campaign.take(campaign.ann)["faults"][0]["remark"] == "错字"
    assert_consistent()


def test_a_conflict_waits_while_its_label_is_back_and_returns_if_the_rework_leaves_it(campaign, image):
    opine(campaign, campaign.bob, "别的")
    campaign.review(first_line_wrong)
    assert campaign.item(queue="conflict") is None
    opine(campaign, campaign.ann, "兰州拉面")
    assert campaign.item(queue="conflict")["round"] == 2


def test_nobody_who_has_seen_the_first_label_gives_the_second(campaign, image):
    campaign.set(rework_by="anyone")
    campaign.review(first_line_wrong)
    assert [task["round"] for task in campaign.claim(campaign.bob, count=2)["assignments"]] == [2]
    opine(campaign, campaign.bob, "兰州拉面")
    assert [bool(campaign.take(one)) for one in (campaign.bob, campaign.rae, campaign.admin)] == [
        False,
        False,
        True,
    ]


def test_a_second_opinion_that_was_given_back_can_be_taken_again(campaign, image):
    campaign.take(campaign.bob)
    campaign.bob.delete(f"{campaign.path}/claim")
    assert campaign.take(campaign.bob)


def test_illegible_text_conflicts_only_where_one_of_the_two_has_not_covered_it(campaign):
    campaign.set(second_opinion_percent=100)
    (image,) = campaign.add(1, tasks="full")
    rows = [line("", box(2, top, 40, top + 5), True) for top in (2, 12, 22)]
    patch, elsewhere = line("", box(2, 2, 40, 27), True), line("", box(2, 35, 40, 45), True)
    for person, lines in ((campaign.ann, [patch]), (campaign.bob, [*rows, elsewhere])):
        person.post(f"leases/{campaign.take(person)['lease']}/submit", {"lines": lines})
    item = campaign.item(queue="conflict")
    assert [(one["kind"], one["points"]) for one in item["proposals"]] == [("missed", elsewhere["points"])]
    campaign.verdict(item, item["proposals"])
    campaign.review()
    assert campaign.accepted(image)[0]["lines"] == [patch, elsewhere]
