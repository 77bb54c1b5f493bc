"""Checking a share of the chunks whole, and rework that goes to anyone."""

import pytest

from annotation.review.services import checks
from annotation.workflows import sweeping
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong


def states(campaign):
    return [chunk["state"] for chunk in campaign.chunks()]


@pytest.fixture
def three_chunks(campaign, monkeypatch):
    """Of ann's three chunks the last is drawn. Bob's one waits too, and tasks are left."""
    luck = iter([0.9, 0.31, 0.29, 0.5])
    monkeypatch.setattr(checks._chance, "random", lambda: next(luck))
    campaign.set(review_plan="chunks", full_chunk_size=4, sample_floor=0)
    campaign.add(17, tasks="full")
    campaign.label(campaign.ann, 12)
    campaign.label(campaign.bob, 4)
    assert states(campaign) == ["waiting", "waiting", "in_review", "waiting"]


def test_a_pass_accepts_that_annotators_waiting_chunks_as_unchecked(campaign, three_chunks):
    assert len(campaign.review()["seen"]) == 4
    assert states(campaign) == ["accepted", "accepted", "accepted", "waiting"]
    campaign.export()
    assert campaign.get("jobs?kind=export")["results"][0]["report"]["unchecked"] == 8
    quality = campaign.get("quality")
    assert (quality["error_rate"]["units"], quality["uncovered_labels"]) == (12, 0)
    assert quality["error_rate"]["high"] > 0
    assert_consistent()


def test_a_failure_sends_them_to_review(campaign, three_chunks):
    campaign.review(first_line_wrong)
    assert states(campaign) == ["in_review", "in_review", "rework", "waiting"]
    assert_consistent()


@pytest.mark.parametrize("cause", ["idle", "no tasks", "asked", "other plan", "removed"])
def test_no_chunk_waits_for_ever(campaign, clock, three_chunks, cause):
    sweeping.sweep()
    assert states(campaign)[3] == "waiting"
    if cause == "idle":
        clock.advance(days=4)
        sweeping.sweep()
    elif cause == "no tasks":
        campaign.take(campaign.ann)
        campaign.take(campaign.bob)
    elif cause == "asked":
        campaign.rae.post(f"chunks/{campaign.chunks()[3]['id']}/close")
    elif cause == "other plan":
        campaign.set(review_plan="images")
    else:
        campaign.admin.delete(f"{campaign.path}/members/{campaign.bob.user.pk}")
    assert states(campaign)[3] == "in_review"


def test_rework_by_anyone_is_kept_apart_from_fresh_work_and_sampled_at_double_the_share(campaign):
    campaign.set(rework_by="anyone", full_chunk_size=5, sample_floor=0)
    campaign.add(8, tasks="full")
    campaign.label(campaign.ann, 5)
    campaign.review(first_line_wrong)
    campaign.label(campaign.bob, 6)
    assert [(one["annotator"], one["state"], one["size"]) for one in campaign.chunks()] == [
        ("ann", "dissolved", 5),
        ("bob", "in_review", 5),
        ("bob", "filling", 1),
    ]
    check = campaign.review(first_line_wrong)
    assert (check["round"], check["sample_percent"]) == (2, 60)
    assert "chunk_failed" in campaign.notices()


def test_the_pass_curve_follows_settings_that_are_not_saved_yet(campaign):
    def chances(query, accuracy):
        curve = campaign.get(f"pass-curve?{query}")
        return [
            round(curve[name][curve["accuracy"].index(accuracy)], 1)
            for name in ("full", "full_clustered", "weak")
        ]

    assert chances("", 95) == [0.7, 21.5, 0.7]
    assert chances("review_plan=chunks", 99) == [99.6, 92.1, 99.6]
    assert chances("pass_percent=100&sample_floor=0&sample_percent=1", 90) == [43.0, 90.0, 43.0]
    assert campaign.admin.get(campaign.path)["sample_percent"] == 30


def test_a_chunk_with_rework_in_it_never_waits(campaign, monkeypatch):
    campaign.set(pass_percent=0, full_chunk_size=1)
    campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 1)
    campaign.review(first_line_wrong)
    monkeypatch.setattr(checks._chance, "random", lambda: 0.9)
    campaign.set(review_plan="chunks")
    campaign.label(campaign.ann, 2)
    campaign.review()
    assert states(campaign) == ["accepted", "accepted", "waiting"]
