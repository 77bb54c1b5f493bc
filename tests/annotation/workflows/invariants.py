"""What must be true of the queue after any sequence of requests."""

from datetime import timedelta
from itertools import pairwise

from django.db.models import F, Sum

from annotation.costs.models import PayLine, Piece, TimeEntry
from annotation.datasets.models import Entry
from annotation.images.models import Image, ImageHash
from annotation.images.visibility import visible
from annotation.labeling.models import UNFINISHED, AcceptedLabel, Annotation, Chunk, Draft, Lease, Task
from annotation.review import findings
from annotation.review.models import CheckItem, Fault
from annotation.review.selectors import corrections_for, findings_in, labels_with_won_disputes
from annotation.review.services.corrections import content_after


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
    assert not Lease.objects.filter(~visible("task__image"), ended_at=None).exists()
    assert not Task.objects.filter(visible("image"), state="blurring").exists()
    for label in AcceptedLabel.objects.all():
        original = label.annotation.original
        assert not findings.needs_rework(findings_in(original))
        if label.kind == "full":
            assert label.annotation.content == content_after(original, corrections_for(original))
        assert not label.checked or label.annotation.original.task.state == "accepted"
    for task in Task.objects.exclude(latest__author=None):
        paid = dict(task.pieces.values_list("user").annotate(Sum("items")))
        winners = {label.author_id for label in labels_with_won_disputes([task.pk])}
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


def assert_erased_are_gone(files):
    erased = Image.even_erased.filter(erased=True)
    for left in (
        Task.objects.filter(image__in=erased, state__in=UNFINISHED),
        AcceptedLabel.objects.filter(image__in=erased),
        Annotation.objects.filter(image__in=erased).exclude(labels=[]),
        Draft.objects.filter(task__image__in=erased),
        Fault.objects.filter(item__annotation__image__in=erased),
        CheckItem.objects.filter(annotation__image__in=erased, due=True),
        Entry.objects.filter(image__in=erased, release__card__isnull=False).exclude(name=""),
    ):
        assert not left.exists(), left.model
    hashes = ImageHash.objects.filter(image__in=erased).values_list("sha256", flat=True)
    assert not set(hashes) & {path.stem for path in files.rglob("*")}
