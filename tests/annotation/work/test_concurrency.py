"""People acting at the same moment, each on a connection of their own."""

import os
import random
from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from annotation.costs.models import TimeEntry
from annotation.labeling.models import Annotation, Lease
from annotation.work.tasks import sweep
from tests.annotation.work.invariants import assert_consistent
from tests.campaign import at_once, image_of
from tests.pictures import as_json, line, lsvt_line

pytestmark = pytest.mark.django_db(transaction=True)
STEPS = int(os.environ.get("STREETSCRIBE_TEST_STEPS", 15))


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


def test_a_crowd_doing_everything_at_once_meets_no_error_and_leaves_no_contradiction(campaign):
    campaign.set(full_chunk_size=2, weak_chunk_size=3, sample_floor=0)
    images = campaign.add(8 + STEPS, tasks="full") + campaign.add(STEPS, tasks="weak")
    names = [image["name"] for image in campaign.images()]

    def call(person, method, path, payload=None):
        reply = person.request(method, path, payload)
        assert reply.status in (200, 204, 409), reply
        return reply.json()

    def annotate(person, rng):
        kind = rng.choice(["full", "full", "weak"])
        for task in campaign.claim(person, kind, rng.randint(1, 2))["assignments"]:
            what = rng.choice(["submit"] * 6 + ["draft", "activity", "skip"])
            content = {"lines": [line()], "keywords": [{"text": "店"}]} if what in ("submit", "draft") else {}
            content |= {} if what == "draft" else {"activity": rng.choice([[], [1, 0]])}
            call(person, "PUT" if what == "draft" else "POST", f"leases/{task['lease']}/{what}", content)
        if rng.random() < 0.2:
            call(person, "DELETE", f"{campaign.path}/claim")

    def review(person, rng):
        if item := person.post(f"{campaign.path}/review")["item"]:
            faults = rng.choice([[], [{"kind": "missed"}]])
            call(person, "POST", f"review-items/{item['id']}/verdict", {"faults": faults, "activity": [1, 0]})

    def manage(person, rng):
        for chunk in campaign.chunks()[-4:]:
            if rng.random() < 0.3:
                call(person, "POST", f"chunks/{chunk['id']}/close")
        campaign.post("tasks/withdraw", {"images": rng.sample(images, 2)})
        campaign.post("tasks", {"kind": "full", "images": rng.sample(images, 4)})
        if rng.random() < 0.3:
            labels = as_json({name: [lsvt_line("外")] for name in rng.sample(names, 3)})
            campaign.bring({"x.json": labels}, standing=rng.choice(["accepted", "review"]))

    def hurry_time(_nobody, _rng):
        for lease in Lease.objects.filter(ended_at=None, expires_at__gt=timezone.now()):
            Lease.objects.filter(pk=lease.pk).update(expires_at=F("expires_at") - timedelta(hours=1))
        sweep()

    def repeat(action, person, seed):
        rng = random.Random(seed)
        for _ in range(STEPS):
            action(person, rng)

    crowd = [(annotate, person) for person in (campaign.ann, campaign.ann.another_tab(), campaign.bob)]
    crowd += [(annotate, campaign.rae.another_tab()), (review, campaign.rae)]
    crowd += [(review, campaign.member("rex", "reviewer")), (manage, campaign.admin), (hurry_time, None)]
    at_once(*[partial(repeat, *actor, seed) for seed, actor in enumerate(crowd)])
    assert Annotation.objects.exclude(author=None).exists()
    assert_consistent()
