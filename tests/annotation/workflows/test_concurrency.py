"""People acting at the same moment, each on a connection of their own."""

from collections import Counter
from functools import partial

import pytest

from annotation.costs.models import TimeEntry
from annotation.labeling.models import Annotation
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import at_once, first_line_corrected, image_of

pytestmark = pytest.mark.django_db(transaction=True)


def test_twenty_people_claiming_ten_tasks_get_ten_different_ones(campaign):
    images = campaign.add(10, tasks="full")
    tasks = at_once(*[partial(campaign.take, campaign.member(f"p{n}")) for n in range(20)])
    assert sorted(image_of(task) for task in tasks if task) == images


def test_many_tabs_get_one_task_store_one_label_and_earn_one_time(campaign, clock):
    campaign.add(5, tasks="full")
    tabs = [campaign.ann.another_tab() for _ in range(6)]
    tasks = at_once(*[partial(campaign.take, tab) for tab in tabs])
    clock.advance(seconds=20)
    receipts = at_once(*[partial(campaign.submit, tab, tasks[0], activity=[20, 0]) for tab in tabs])
    assert len({task["lease"] for task in tasks}) == 1
    assert {receipt["annotation"] for receipt in receipts} == {Annotation.objects.get().pk}
    assert TimeEntry.objects.get().milliseconds == 20_000


def test_reviewers_sharing_a_check_decide_it_once(campaign):
    campaign.add(6, full=True, standing="review")

    def review(person):
        item = person.post(f"{campaign.path}/review")["item"]
        return person.post(f"review-items/{item['id']}/verdict", {"faults": []})["spot_check"]["state"]

    states = at_once(*[partial(review, campaign.member(f"r{n}", "reviewer")) for n in range(6)])
    assert Counter(states) == {"open": 5, "passed": 1}
    assert campaign.chunks()[0]["rounds"][0]["units"] == 6


def test_reviewers_who_fail_and_correct_at_once_leave_every_fault_and_one_decision(campaign):
    campaign.add(6, tasks="full"), campaign.label(campaign.ann, 6)
    reviewers = [campaign.member(f"r{n}", "reviewer") for n in range(6)]
    items = at_once(*[partial(campaign.item, one) for one in reviewers])
    assert len({item["id"] for item in items}) == 6
    at_once(
        *[
            partial(campaign.verdict, item, first_line_corrected(item), by)
            for item, by in zip(items, reviewers, strict=True)
        ]
    )
    assert [(one["state"], one["wrong"]) for one in campaign.chunks()[0]["rounds"]] == [("failed", 6)]
    assert campaign.take(campaign.ann)["labels"]["lines"][0]["text"] == "改正"
    assert_consistent()
