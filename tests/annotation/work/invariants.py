"""What must be true of the queue after any sequence of requests."""

from datetime import timedelta
from itertools import pairwise

from django.db.models import F, Sum

from annotation.costs.models import PayLine, Piece, TimeEntry
from annotation.labeling.models import AcceptedLabel, Chunk, Lease, Task
from annotation.review.models import CheckItem
from annotation.review.selectors import vindicated


def assert_consistent():
    held = Lease.objects.filter(ended_at=None).values_list("task", "round")
    assert sorted(held) == sorted(Task.objects.filter(state="leased").values_list("pk", "round"))
    for task in Task.objects.filter(state="submitted").select_related("chunk", "latest"):
        assert task.chunk.state in ("filling", "waiting", "in_review", "rework")
        assert task.latest.round == task.round
    for chunk in Chunk.objects.all():
        states = set(chunk.tasks.values_list("state", flat=True))
        assert chunk.checks.filter(state="open", void=False).count() == (chunk.state == "in_review")
        if chunk.state in ("filling", "waiting", "in_review"):
            assert (states, chunk.tasks.count()) == ({"submitted"}, chunk.size)
        elif chunk.state == "rework":
            assert states - {"submitted"}
        else:
            assert states <= ({"accepted"} if chunk.state == "accepted" else set())
    for label in AcceptedLabel.objects.all():
        assert not label.annotation.check_items.filter(wrong__gt=0).exists()
        assert not label.checked or label.annotation.original.task.state == "accepted"
    for task in Task.objects.exclude(latest__author=None):
        paid = dict(task.pieces.values_list("user").annotate(Sum("items")))
        winners = {label.author_id for label in vindicated([task.pk])}
        due = winners | ({task.latest.author_id} if task.state == "accepted" else set())
        assert set(paid.values()) <= {0, 1}
        assert due <= {user for user, items in paid.items() if items}
        # Pay for a won dispute stays, though later faults or an erasure hide why it was due.
        assert task.pieces.aggregate(all=Sum("images", default=0))["all"] <= (task.state == "accepted")
        assert task.round > 1 or sum(paid.values()) == (task.state == "accepted")
    for ledger, name in ((TimeEntry, "milliseconds"), (Piece, "items")):
        assert ledger.objects.aggregate(all=Sum(name, default=0)) == PayLine.objects.aggregate(
            all=Sum(name, default=0)
        )
    assert not CheckItem.objects.filter(due=True, spot_check__state__in=("passed", "failed")).exists()
    assert not CheckItem.objects.filter(reviewer=F("annotation__author")).exists()
    for earlier, later in pairwise(TimeEntry.objects.order_by("user", "ended_at")):
        began = later.ended_at - timedelta(milliseconds=later.milliseconds)
        assert earlier.user_id != later.user_id or earlier.ended_at <= began
