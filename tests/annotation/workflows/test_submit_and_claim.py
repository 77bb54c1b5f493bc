"""A submit that also claims the next tasks."""

import pytest

from annotation.labeling.models import Annotation, Draft, Lease
from tests.campaign import first_line_wrong, image_of, refused
from tests.pictures import line


@pytest.fixture
def task(campaign):
    """Ann's task, the first of three."""
    campaign.set(gold_percent=0, second_opinion_percent=0)
    campaign.add(3, tasks="full")
    return campaign.take(campaign.ann)


def test_it_gives_what_a_claim_would_and_a_repeat_changes_nothing(campaign, clock, task):
    receipt = campaign.submit(campaign.ann, task, claim=2)
    assert [image_of(one) - image_of(task) for one in receipt["assignments"]] == [1, 2]
    assert campaign.submit(campaign.ann, task, claim=2) == receipt
    assert campaign.claim(campaign.ann, count=2)["assignments"] == receipt["assignments"]
    assert (Annotation.objects.count(), Lease.objects.count()) == (1, 3)
    assert campaign.submit(campaign.ann, task) == {"annotation": receipt["annotation"]}


def test_the_last_task_gives_no_other_and_closes_the_chunk(campaign, task):
    for _ in range(2):
        [task] = campaign.submit(campaign.ann, task, claim=1)["assignments"]
    assert campaign.submit(campaign.ann, task, claim=1)["assignments"] == []
    assert [(chunk["state"], chunk["size"]) for chunk in campaign.chunks()] == [("in_review", 3)]


def test_rework_comes_before_the_shared_queue(campaign, task):
    campaign.set(full_chunk_size=1)
    [second] = campaign.submit(campaign.ann, task, claim=1)["assignments"]
    campaign.review(first_line_wrong)
    [rework] = campaign.submit(campaign.ann, second, claim=1)["assignments"]
    assert (image_of(rework), rework["round"]) == (image_of(task), 2)


def test_a_paused_person_s_label_is_stored_and_they_get_no_task(campaign, task):
    campaign.admin.put(f"{campaign.path}/members/{campaign.ann.user.pk}/pause")
    assert campaign.submit(campaign.ann, task, claim=1)["assignments"] == []
    assert Annotation.objects.count() == 1
    with refused(409, code="paused"):
        campaign.take(campaign.ann)


@pytest.mark.parametrize("working_alone", [False, True])
def test_the_label_that_spends_the_budget_gives_no_task(campaign, task, working_alone):
    campaign.post("rates", {"amount": "4", "per": "item", "activity": "full"})
    campaign.set(budget="8", working_alone=working_alone)
    [task] = campaign.submit(campaign.ann, task, claim=1)["assignments"]
    assert campaign.submit(campaign.ann, task, claim=1)["assignments"] == []
    assert (Annotation.objects.count(), campaign.notices()) == (2, ["budget_spent"])
    with refused(409, code="budget"):
        campaign.take(campaign.ann)


def test_late_work_is_kept_and_claims_nothing(campaign, clock, task):
    clock.advance(minutes=11)
    assert image_of(campaign.take(campaign.bob)) == image_of(task)
    with refused(409, code="lease_lost"):
        campaign.submit(campaign.ann, task, claim=1)
    assert Draft.objects.get().late
    assert Lease.objects.get(ended_at=None).user == campaign.bob.user


def test_an_invalid_label_leaves_the_lease_as_it_was(campaign, task):
    with refused(400):
        campaign.ann.post(f"leases/{task['lease']}/submit", {"lines": [line("")], "claim": 1})
    assert Lease.objects.get().ended_at is None
