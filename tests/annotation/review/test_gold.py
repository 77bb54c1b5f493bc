import pytest

from annotation.labeling.models import Lease
from annotation.review.services import gold
from annotation.workflows.sweeping import sweep
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import image_of, refused
from tests.pictures import line, lsvt_line

RIGHT = lsvt_line()["transcription"]


@pytest.fixture
def golden(campaign):
    """The ids of six gold images. Twelve regular tasks wait."""
    images = campaign.add(6, full=True)
    assert campaign.post("gold/add", {"kind": "full", "count": 10}) == {"count": 6}
    campaign.add(12, tasks="full")
    campaign.set(qualification_tasks=3, gold_percent=0)
    return images


def answer(campaign, text=RIGHT):
    task = campaign.take(campaign.ann)
    campaign.ann.post(f"leases/{task['lease']}/submit", {"lines": [line(text)]})
    return image_of(task)


def test_a_newcomer_gets_regular_tasks_only_after_passing_the_test(campaign, golden):
    answer(campaign), answer(campaign)
    assert [image_of(one) in golden for one in campaign.claim(campaign.ann, count=2)["assignments"]] == [True]
    assert [answer(campaign) in golden for _ in range(3)] == [True, False, False]
    assert [chunk["size"] for chunk in campaign.chunks()] == [2]
    assert campaign.get("quality")["people"][0]["gold"] == {"units": 3, "wrong": 0}
    assert sum(one["answers"] for one in campaign.get("gold")["results"]) == 3
    assert_consistent()


@pytest.mark.parametrize("skipping", [False, True])
def test_failing_or_skipping_the_test_pauses_until_an_admin_resumes(campaign, golden, skipping):
    for text in (RIGHT, "错", RIGHT):
        if skipping:
            campaign.ann.post(f"leases/{campaign.take(campaign.ann)['lease']}/skip", {})
        else:
            answer(campaign, text)
    with refused(409, code="paused"):
        campaign.take(campaign.ann)
    assert campaign.notices() == ["paused_qualification"]
    assert all(campaign.accepted(image)[0]["lines"][0]["text"] == RIGHT for image in golden)
    campaign.admin.delete(f"{campaign.path}/members/{campaign.ann.user.pk}/pause")
    assert (answer(campaign) in golden, campaign.notices()) == (False, [])


def test_staying_away_does_not_pass_the_test_and_gold_never_reaches_the_shared_queue(campaign, clock, golden):
    campaign.take(campaign.ann)
    campaign.ann.delete(f"{campaign.path}/claim")
    clock.advance(days=4)
    sweep()
    assert image_of(campaign.take(campaign.admin)) not in golden
    assert answer(campaign) in golden


def test_a_hidden_share_pauses_somebody_who_is_surely_below_the_bar(campaign, golden):
    campaign.set(qualification_tasks=0, gold_percent=50)
    seen = [answer(campaign, "错") for _ in range(6)]
    assert [image in golden for image in seen] == [False, True] * 3
    assert len(set(seen)) == 6
    with refused(409, code="paused"):
        campaign.take(campaign.ann)
    assert campaign.notices() == ["paused_gold"]


def test_the_share_is_of_all_tasks(campaign, golden, monkeypatch):
    luck = iter([0.26, 0.24])
    monkeypatch.setattr(gold._chance, "random", lambda: next(luck))
    campaign.set(qualification_tasks=0, gold_percent=20)
    assert [answer(campaign) in golden for _ in range(3)] == [False, False, True]


def test_those_at_work_already_and_admins_take_no_test_and_retired_gold_is_not_dealt(campaign, golden):
    campaign.post("gold/retire", {"kind": "full", "images": golden})
    assert answer(campaign) not in golden
    campaign.post("gold/add", {"kind": "full", "images": golden})
    assert answer(campaign) not in golden
    assert image_of(campaign.take(campaign.admin)) not in golden


@pytest.mark.parametrize("purpose", ["gold", "second_opinion"])
def test_the_payload_holds_no_answer_and_nothing_that_marks_the_task(campaign, golden, purpose):
    campaign.set(second_opinion_percent=100, qualification_tasks=int(purpose == "gold"))
    regular = campaign.take(campaign.admin)
    campaign.submit(campaign.admin, regular)
    special = campaign.take(campaign.ann)
    assert Lease.objects.get(pk=special["lease"]).task.purpose == purpose
    assert special | {name: regular[name] for name in ("lease", "expires_at", "photo")} == regular
    assert set(special["photo"]) == {"key", "url", "width", "height"}
    assert campaign.ann.get(f"{campaign.path}/waiting")["queues"][0]["rework"] == 0
    assert campaign.submit(campaign.ann, special).keys() == {"annotation"}
    assert not {"gold_percent", "second_opinion_percent", "budget"} & campaign.ann.get(campaign.path).keys()


def test_gold_does_not_show_in_the_count_of_tasks_and_ends_when_it_is_retired(campaign, golden):
    campaign.set(qualification_tasks=0, gold_percent=50)
    answer(campaign)
    assert campaign.ann.get(f"{campaign.path}/waiting")["queues"][0]["tasks"] == 11
    campaign.post("gold/retire", {"kind": "full", "images": golden})
    assert answer(campaign) not in golden
