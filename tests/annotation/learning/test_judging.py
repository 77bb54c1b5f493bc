"""Which labels judge a run, when its version is activated, and two versions side by side."""

from importlib import import_module

import pytest
from django.apps import apps

from annotation.images.models import DuplicateGroup
from annotation.labeling.models import Annotation, Suggestion, Task
from annotation.labeling.services import holdouts
from annotation.learning import judging, val_set
from annotation.learning.models import ModelVersion, ValReading
from tests.annotation.learning.conftest import FakeReader
from tests.campaign import refused
from tests.pictures import line

NAME = "面馆"
"""A keyword that only a model which `says` it reads."""


def add_names(campaign, count, **options):
    ids = campaign.add(count, weak=True, **options)
    Annotation.objects.filter(image__in=ids).update(labels=[{"text": NAME, "mask": None}])
    return ids


def held_out():
    return set(DuplicateGroup.objects.filter(held_out=True).values_list("images", flat=True))


def outcome(given):
    return given["report"]["verdict"], given["report"]["activated"]


def test_only_a_clear_lead_over_the_active_version_activates(campaign, train):
    campaign.add(1, full=True, split="train"), campaign.add(5, full=True, split="val")
    assert outcome(train(stray=0)) == ("too_few", False)
    campaign.add(1, full=True, split="val")
    assert [outcome(train(stray)) for stray in (5, 3, 4, 2)] == [
        ("unclear", False),
        ("better", True),
        ("worse", False),
        ("better", True),
    ]
    newest, *older = campaign.get("models")
    assert (newest["active"], newest["rival"], any(one["active"] for one in older)) == (True, 3, False)
    assert newest["comparison"].pop("work")["won"] == 6
    assert newest["comparison"] == {
        "full": {"photos": 6, "rival": 40, "candidate": 50, "low": 10, "high": 10, "won": 6, "lost": 0},
        "weak": None,
    }


def test_a_version_that_reads_better_but_makes_more_work_is_not_activated(campaign, train):
    campaign.add(1, full=True, split="train"), campaign.add(6, full=True, split="val")
    given = train(stray=4, clutter=5)
    assert outcome(given) == ("mixed", False)
    assert campaign.get("models/1/comparison/0")["comparison"] == given["report"]["comparison"]

    ValReading.objects.update(prefill=None)
    assert campaign.get("models/1/comparison/0")["verdict"] == "mixed", "earlier readings are made again"
    ModelVersion.objects.update(comparison={"full": None, "weak": None})
    assert campaign.get("models")[0]["comparison"]["work"] is None


def test_the_rival_is_the_version_that_is_active_when_the_run_ends(campaign, train):
    campaign.add(1, full=True, split="train"), campaign.add(6, full=True, split="val")
    train(stray=0), campaign.post("models/0/activate")
    given = train(stray=2, meanwhile=lambda: campaign.post("models/1/activate"))
    assert (given["report"]["rival"], outcome(given)) == (1, ("worse", False))


def test_a_project_with_only_weak_labels_is_judged_on_some_that_it_never_trains_on(campaign, train):
    campaign.set(autopilot=True)
    add_names(campaign, 17)
    with refused(409, "18 weak", code="no_val"):
        campaign.post("training", {})
    add_names(campaign, 1)
    given, first = train(says=NAME), held_out()
    assert (len(given["weak"]), len(given["val"]), outcome(given)) == (12, 6, ("better", True))
    assert (given["report"]["val_images"], given["report"]["held_out_images"]) == (0, 6)
    assert FakeReader.calls == 2 * 6, "each model reads each photo once"
    assert campaign.get("notices")[0]["details"]["comparison"]["weak"]["won"] == 6
    assert campaign.get("progress")["splits"]["train"] == 18
    assert [(one["f"], one["keywords_read"]) for one in campaign.get("learning")["curve"]] == [(None, 100)]

    later = add_names(campaign, 6)
    assert len(train()["weak"]) == 16
    assert held_out() > first
    assert held_out() - first < set(later)
    assert not DuplicateGroup.objects.filter(held_out=True, trained_on=True).exists()
    train()
    assert campaign.get("plan?hours=1")["expected_f"] is None
    campaign.post("tasks", {"kind": "full", "count": 24, "promote": True})
    assert Task.objects.count() == 16


def test_both_kinds_of_label_judge_and_a_lone_full_label_is_trained_on(campaign, train):
    add_names(campaign, 18), campaign.add(1, full=True, split="train")
    assert len(train()["full"]) == 1
    campaign.add(6, full=True, split="val")
    assert outcome(train(stray=6, says=NAME)) == ("mixed", False)
    assert outcome(train(stray=4, says=NAME)) == ("better", True)


def test_photos_that_the_model_chose_or_helped_with_are_not_held_out(campaign, train):
    campaign.set(working_alone=True)
    fair = add_names(campaign, 6)
    chosen, helped = campaign.add(9, tasks="weak"), campaign.add(9, tasks="weak")
    Task.objects.filter(image__in=chosen).update(reason="uncertain")
    assert not any(map(holdouts.is_unassisted, Task.objects.filter(image__in=helped)))
    campaign.label(campaign.ann, 18, "weak")
    train()
    assert held_out() == set(fair)


@pytest.mark.parametrize(
    ("weak", "held", "new", "eligible", "count"),
    [
        (17, 0, 17, 17, 0),
        (60, 0, 60, 60, 20),
        (120, 0, 120, 120, 30),
        (300, 0, 300, 300, 60),
        (630, 0, 630, 630, 100),
        (910, 0, 910, 40, 40),
        (2000, 91, 1090, 1090, 109),
        (5100, 0, 100, 100, 33),
        (400_000, 0, 400_000, 400_000, 500),
        (100, 40, 60, 60, 0),
    ],
)
def test_about_a_tenth_is_held_out(weak, held, new, eligible, count):
    assert val_set.count_to_hold_out(weak=weak, held=held, new=new, eligible=eligible) == count


def test_labels_that_began_as_a_models_suggestions_decide_nothing(campaign, train):
    campaign.set(working_alone=True)
    campaign.add(1, full=True, split="train")
    for image_id in campaign.add(6, tasks="full", split="val"):
        Suggestion.objects.create(image_id=image_id, model_version=0, readings=[line()])
        task = campaign.take(campaign.ann)
        campaign.submit(campaign.ann, task, suggestion=task["labels"]["suggestion"])
    given = train(stray=0)
    assert (outcome(given), len(given["val"]), given["report"]["val_images"]) == (("too_few", False), 6, 0)

    campaign.set(unassisted_percent=5)
    for image_id in campaign.add(6, tasks="full", split="val"):
        Suggestion.objects.create(image_id=image_id, model_version=0, readings=[line()])
    campaign.label(campaign.ann, 6)
    given = train(stray=0)
    assert (outcome(given), len(given["val"]), given["report"]["val_images"]) == (("better", True), 6, 6)
    assert campaign.get("models/1/comparison/0")["scores"]["images"] == 6


def test_any_two_versions_are_set_side_by_side_on_the_same_photos(campaign, train, monkeypatch):
    add_names(campaign, 18)
    train(stray=6, says=NAME)
    full = campaign.add(3, full=True, split="val")
    monkeypatch.setattr(judging, "SECONDS_TO_READ", 0)
    assert [campaign.get("models/1/comparison/0")["unread"] for _ in range(3)] == [2, 1, 0]

    read, found = FakeReader.calls, campaign.get("models/0/comparison/1")
    assert (found["verdict"], found["scores"]["keywords_read"], FakeReader.calls) == ("worse", 0, read)
    assert [(lead["won"], lead["lost"]) for lead in found["comparison"].values()] == [(3, 0), (0, 6), (3, 0)]
    assert campaign.get("models/1/comparison/1")["verdict"] == "unclear"
    with refused(404):
        campaign.get("models/1/comparison/2")

    assert len(campaign.get("models/1/differences/0")["results"]) == 9
    assert [one["won"] for one in campaign.get("models/1/differences/0?only=lost")["results"]] == [False] * 3
    (won,) = campaign.get("models/1/differences/0?only=won&limit=1")["results"]
    assert [won[side]["keywords"] for side in ("candidate", "rival")] == [
        [{"text": NAME, "read": True}],
        [{"text": NAME, "read": False}],
    ]
    assert won["rival"]["lines"][0]["reading"] == "招牌"

    campaign.cover(full[0]), campaign.post("images/erase", {"images": [full[1]]})
    assert not ValReading.objects.filter(image=full[1]).exists()
    assert campaign.get("models/1/comparison/0")["scores"]["images"] == 2
    assert FakeReader.calls == read + 2, "the photo with a new blur is read again"


def test_the_scores_of_earlier_versions_get_the_fields_of_weak_labels(campaign, train):
    campaign.add(6, full=True)
    train()
    (before,) = campaign.get("models")
    old = {name: value for name, value in before["val_scores"].items() if "keywords" not in name}
    del old["weak_images"]
    ModelVersion.objects.update(
        val_scores=old, rival_scores=old, test_scores=None, comparison=None, verdict=""
    )
    import_module("annotation.learning.migrations.0006_weak_scores").add_weak_scores(apps, None)
    (after,) = campaign.get("models")
    assert after["rival_scores"] == after["val_scores"] == old | {"keywords_read": 0, "weak_images": 0}
