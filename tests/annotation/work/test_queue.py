"""Any sequence of work keeps the queue consistent, and loses no image."""

from contextlib import suppress

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.accounts.models import User
from annotation.labeling.models import AcceptedLabel, Lease
from annotation.labeling.services import leases
from annotation.projects.models import Project
from annotation.rest.errors import Conflict
from annotation.review import services as review
from annotation.work import services as work
from tests.annotation.work.invariants import assert_consistent
from tests.pictures import line

ACTIONS = ("claim", "submit", "submit", "submit late", "skip", "release", "wait", "idle", "pass", "fail")


def test_whatever_people_do_every_image_can_still_be_finished(campaign, clock):
    campaign.set(full_chunk_size=2, sample_floor=0)
    campaign.add(3, tasks="full")
    project = Project.objects.get()
    people = [User.objects.create(username=name) for name in ("ann", "bob", "finisher", "reviewer")]

    def act(action, user):
        if action in ("claim", "submit", "skip"):
            held = work.claim(project=project, user=user, kind="full", count=2)
        else:
            held = Lease.objects.filter(user=user).order_by("-pk")
        if action.startswith("submit") and held:
            with suppress(Conflict):
                return work.submit(lease=held[0], content={"lines": [line()]})
        if action == "skip" and held:
            work.skip(lease=held[0], reason="")
        elif action == "release":
            leases.release(project=project, user=user)
        elif action in ("wait", "idle"):
            clock.advance(days=4) if action == "idle" else clock.advance(minutes=11)
            work.close_idle_chunks()
        elif action in ("pass", "fail") and (item := review.claim(project=project, reviewer=user)):
            findings = [review.Finding("missed")] * (action == "fail")
            return work.give_verdict(item=item, reviewer=user, findings=findings)
        return None

    @settings(max_examples=12)
    @given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 1)), min_size=12, max_size=16))
    def holds(script):
        with transaction.atomic():
            for action, person in script:
                act(action, people[person])
            assert_consistent()
            act("idle", people[2])
            for action, user in (("submit", people[2]), ("pass", people[3])):
                while act(action, user):
                    pass
            assert AcceptedLabel.objects.count() == 3
            transaction.set_rollback(True)

    holds()
