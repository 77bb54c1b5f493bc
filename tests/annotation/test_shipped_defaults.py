"""The whole loop in a project that was given only a name. Other tests turn some of its defaults off."""

from collections import Counter
from random import Random, SystemRandom

import pytest

from annotation.labeling.models import Suggestion
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong, refused, run_jobs
from tests.pictures import box, line

LINES = [line(f"招牌{row}", box(10, 8 * row, 80, 8 * row + 7)) for row in range(8)]


@pytest.fixture
def untouched(campaign, monkeypatch):
    """The campaign, moved to a project in which no setting was changed, with seeded random choices."""
    campaign.id = campaign.admin.post("projects", {"name": "Defaults"})["id"]
    campaign.path, seeded = f"projects/{campaign.id}", Random(0)
    monkeypatch.setattr(SystemRandom, "random", lambda _self: seeded.random())
    return campaign


def submit_after(campaign, clock, seconds, task, **label):
    clock.advance(seconds=seconds)
    campaign.ann.post(f"leases/{task['lease']}/submit", task["labels"] | label | {"activity": [seconds, 0]})


def test_a_chunk_of_prefilled_tasks_is_failed_reworked_accepted_and_exported(untouched, clock):
    Suggestion.objects.bulk_create(
        Suggestion(image_id=image_id, model_version=0, readings=LINES)
        for image_id in untouched.add(48, tasks="full")
    )
    began_from = Counter()
    while task := untouched.take(untouched.ann):
        began_from[task["began_from"]] += 1
        submit_after(untouched, clock, 4 if task["labels"]["lines"] else 40, task, lines=LINES)
    assert began_from["suggestion"] + began_from["nothing"] == 48
    assert began_from["nothing"] == 8, "the val tasks"
    assert untouched.get("savings")["without"]["tasks"] == began_from["nothing"]

    assert untouched.review(first_line_wrong)["state"] == "failed"
    # Most of a returned chunk is right and takes only a glance, which must not count as haste.
    while task := untouched.take(untouched.ann):
        assert task["began_from"] == "rework"
        submit_after(untouched, clock, 0.5, task)
    check = untouched.review()
    assert check["state"] == "passed"
    assert len(LINES) * len(check["seen"]) >= 240

    assert [len(lines) for lines in untouched.exported().values()] == [8] * 48
    splits = Counter(image["split"] for image in untouched.images())
    assert splits == {"train": 32, "val": 8, "test": 8}
    assert_consistent()


def test_a_budget_is_spent_at_random_without_a_model_and_its_labels_are_exported(untouched, clock):
    untouched.add(24)
    job = untouched.post("selection", {"full_hours": 1, "weak_hours": 0.03})
    run_jobs("select")
    untouched.admin.wait(job)
    done = Counter()
    for kind, seconds, label in (
        ("full", 30, {"lines": LINES}),
        ("weak", 2, {"keywords": [{"text": "招牌"}]}),
    ):
        while task := untouched.take(untouched.ann, kind):
            submit_after(untouched, clock, seconds, task, **label)
            done[kind] += 1
        assert untouched.review()["state"] == "passed"
    assert done["full"] > 0
    assert done["weak"] > 10
    assert (len(untouched.exported()), len(untouched.exported("keywords.json"))) == (
        done["full"],
        done["weak"],
    )
    assert_consistent()


def test_submitting_without_looking_pauses_an_annotator_and_a_colleague_finishes(untouched, clock):
    untouched.add(12, tasks="full")
    for _ in range(10):
        submit_after(untouched, clock, 0.4, untouched.take(untouched.ann), lines=LINES)
    with refused(409, "faster", "paused"):
        untouched.take(untouched.ann)
    while task := untouched.take(untouched.bob):
        clock.advance(seconds=30)
        untouched.submit(untouched.bob, task)
    assert [untouched.review()["state"] for _chunk in untouched.chunks()] == ["passed"] * 2
    assert len(untouched.exported()) == 12
