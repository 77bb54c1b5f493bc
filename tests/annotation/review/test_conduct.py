import pytest

from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong, refused


def work(campaign, clock, seconds, count, lines=1):
    for _ in range(count):
        task = campaign.claim(campaign.ann, count=2)["assignments"][0]
        clock.advance(seconds=seconds)
        campaign.submit(campaign.ann, task, lines)


def skip(campaign, count):
    for _ in range(count):
        lease = campaign.take(campaign.ann)["lease"]
        for _retry in range(2):
            campaign.ann.post(f"leases/{lease}/skip", {})


@pytest.fixture(autouse=True)
def _tasks(campaign):
    campaign.set(least_seconds=1, most_skips=3)
    campaign.add(14, tasks="full")


def test_impossibly_fast_answers_pause_and_what_is_in_hand_is_still_taken(campaign, clock):
    work(campaign, clock, 2, 9, lines=8)
    held = campaign.claim(campaign.ann, count=2)["assignments"]
    campaign.submit(campaign.ann, held[0])
    assert [task["lease"] for task in campaign.claim(campaign.ann, count=2)["assignments"]] == [
        held[1]["lease"]
    ]
    campaign.submit(campaign.ann, held[1])
    with refused(409, "paused", "paused"):
        campaign.take(campaign.ann)
    assert campaign.notices() == ["paused_haste"]
    assert [(chunk["size"], chunk["state"]) for chunk in campaign.chunks()] == [(11, "in_review")]
    assert campaign.ann.get(f"{campaign.path}/waiting")["paused"]


def test_a_quick_answer_now_and_then_and_quick_rework_are_fine(campaign, clock):
    for seconds in (0.5, 0.5, 1) * 4 + (5, 5):
        work(campaign, clock, seconds, 1)
    campaign.review(first_line_wrong)
    work(campaign, clock, 0.1, 14)
    assert campaign.notices() == []


def test_a_run_of_skips_pauses_and_an_answer_ends_the_run(campaign, clock):
    skip(campaign, 2), work(campaign, clock, 5, 1), skip(campaign, 2)
    assert campaign.notices() == []
    skip(campaign, 1)
    assert campaign.notices() == ["paused_skips"]


def test_an_admin_pauses_and_resumes_anybody_but_an_admin(campaign):
    path = f"{campaign.path}/members/{campaign.rae.user.pk}/pause"
    campaign.admin.put(path)
    with refused(409, code="paused"):
        campaign.item()
    assert {one["user"]["username"]: one["paused"] for one in campaign.get("members")} == {
        "admin": "",
        "rae": "admin",
    }
    campaign.admin.delete(path)
    assert campaign.take(campaign.rae)
    assert [one["action"] for one in campaign.get("audit?topic=people")["results"]] == ["resumed", "paused"]
    with refused(409, "admin"):
        campaign.admin.put(f"{campaign.path}/members/{campaign.admin.user.pk}/pause")


@pytest.mark.parametrize("paused_first", [True, False])
def test_a_paused_persons_rework_goes_to_anyone_and_they_are_told_why(campaign, paused_first):
    campaign.add(2, tasks="weak")
    campaign.label(campaign.ann, 2, "weak")
    steps = [
        lambda: campaign.admin.put(f"{campaign.path}/members/{campaign.ann.user.pk}/pause"),
        lambda: campaign.review(first_line_wrong),
    ]
    for step in steps if paused_first else steps[::-1]:
        step()
    assert campaign.take(campaign.bob, "weak")["round"] == 2
    with refused(409, "An admin has paused", "paused"):
        campaign.take(campaign.ann)
    assert_consistent()
