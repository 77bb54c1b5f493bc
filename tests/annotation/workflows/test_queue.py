"""Any sequence of work keeps the queue consistent, loses no image, and pays each once."""

import random
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from annotation.accounts.models import User
from annotation.errors import Conflict
from annotation.labeling.models import AcceptedLabel, Lease
from annotation.labeling.services import leases
from annotation.projects.models import Project
from annotation.review.findings import Finding
from annotation.review.models import Dispute
from annotation.review.selectors import faults_of
from annotation.review.services import checks, disputes, referrals
from annotation.workflows import annotating, reviewing, sweeping
from tests.annotation.workflows.invariants import assert_consistent
from tests.pictures import line

ACTIONS = ["claim", "submit late", "skip", "release", "wait", "idle", "pass", "correct", "conflict"]
ACTIONS += 3 * ["submit"] + 2 * ["fail", "overturn"]
VERDICTS = {
    "pass": [],
    "fail": [Finding("missed")],
    "conflict": [Finding("text", 0)],
    "correct": [Finding("text", 0, correction={"text": "改正"})],
}


@pytest.mark.parametrize(
    "policy",
    [
        {},
        {"review_plan": "chunks", "rework_by": "anyone"},
        {"second_opinion_percent": 50, "pass_percent": 50},
    ],
    ids=["defaults", "whole chunks, rework by anyone", "second opinions"],
)
def test_whatever_people_do_every_image_can_still_be_finished(campaign, clock, monkeypatch, policy):
    campaign.set(full_chunk_size=2, sample_floor=0, **policy)
    campaign.add(3, tasks="full")
    project = Project.objects.get()
    people = [User.objects.create(username=name) for name in ("ann", "bob", "finisher", "reviewer")]
    for person in people:
        project.members.create(user=person, role="reviewer")

    def label(action, user):
        if action == "submit late":
            held = Lease.objects.filter(user=user).order_by("-pk")
        else:
            held = annotating.claim(project=project, user=user, kind="full", count=2)
        if action.startswith("submit") and held:
            with suppress(Conflict):
                return annotating.submit(lease=held[0], content={"lines": [line(user.username)]})
        if action == "skip" and held:
            annotating.skip(lease=held[0], reason="")
        return None

    def act(action, user):
        if action in VERDICTS:
            queue = "conflict" if action == "conflict" else "sample"
            if item := reviewing.claim_review(project=project, reviewer=people[3], queue=queue):
                reviewing.give_verdict(item=item, reviewer=people[3], findings=VERDICTS[action])
            return item
        if action == "overturn":
            if fault := faults_of(project, user).filter(dispute=None).last():
                disputes.open_dispute(fault=fault, by=user, reason="It is right.")
                reviewing.decide_dispute(
                    dispute=Dispute.objects.get(fault=fault), by=people[3], overturn=True
                )
        elif action == "release":
            leases.release(project=project, user=user)
        elif action in ("wait", "idle"):
            clock.advance(days=4) if action == "idle" else clock.advance(minutes=11)
            sweeping.sweep()
        else:
            return label(action, user)
        return None

    @settings(max_examples=8, phases=[Phase.generate])
    @given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 1)), min_size=16, max_size=20))
    def holds(script):
        for module in (checks, referrals):
            monkeypatch.setattr(module, "_chance", random.Random(str(script)))
        with transaction.atomic():
            for action, person in script:
                act(action, people[person])
            assert_consistent()
            # A check that ends in the first pass may send an image back to its author.
            for _ in range(2):
                act("idle", people[2])
                while act("submit", people[2]) or act("pass", people[3]):
                    pass
            assert AcceptedLabel.objects.count() == 3
            assert_consistent()
            transaction.set_rollback(True)

    holds()
