"""What must be true of the queue after any sequence of requests."""

from datetime import timedelta
from itertools import pairwise

from django.db.models import F

from annotation.costs.models import TimeEntry
from annotation.labeling.models import AcceptedLabel, Chunk, Lease, Task
from annotation.review.models import CheckItem


def assert_consistent():
    held = Lease.objects.filter(ended_at=None).values_list("task", "round")
    assert sorted(held) == sorted(Task.objects.filter(state="leased").values_list("pk", "round"))
    for task in Task.objects.filter(state="submitted").select_related("chunk", "latest"):
        assert task.chunk.state in ("filling", "in_review", "rework")
        assert task.latest.round == task.round
    for chunk in Chunk.objects.all():
        states = set(chunk.tasks.values_list("state", flat=True))
        assert chunk.checks.filter(state="open", void=False).count() == (chunk.state == "in_review")
        if chunk.state in ("filling", "in_review"):
            assert (states, chunk.tasks.count()) == ({"submitted"}, chunk.size)
        elif chunk.state == "rework":
            assert states - {"submitted"}
        else:
            assert states <= ({"accepted"} if chunk.state == "accepted" else set())
    assert not AcceptedLabel.objects.filter(annotation__check_items__wrong__gt=0).exists()
    assert not AcceptedLabel.objects.filter(checked=True).exclude(annotation__task__state="accepted").exists()
    assert not CheckItem.objects.filter(reviewer=F("annotation__author")).exists()
    for earlier, later in pairwise(TimeEntry.objects.order_by("user", "ended_at")):
        began = later.ended_at - timedelta(milliseconds=later.milliseconds)
        assert earlier.user_id != later.user_id or earlier.ended_at <= began
