from random import Random

import numpy as np
import pytest

from annotation.images.models import DuplicateGroup
from annotation.labeling.models import PrefillHoldout, Suggestion, Task
from annotation.labeling.services import holdouts
from annotation.learning import val_set
from annotation.projects.models import Project
from annotation.reports.savings import Ratio, difference
from tests.annotation.learning.versions import add_version
from tests.pictures import line

RIGHT = line() | {"text": "招牌"}
LOWER = {"points": [[x, y + 28] for x, y in RIGHT["points"]]}
MISREAD, TRUE = (RIGHT | LOWER | {"text": text} for text in ("面管", "面馆"))


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(holdouts, "_chance", Random(0))


def prefilled(campaign, count, model_version=0, **options):
    Suggestion.objects.bulk_create(
        Suggestion(image_id=image_id, model_version=model_version, readings=[RIGHT, MISREAD])
        for image_id in campaign.add(count, tasks="full", **options)
    )


@pytest.mark.parametrize("careless", [False, True])
def test_the_two_groups_show_the_time_saved_and_the_errors_kept(campaign, clock, careless):
    campaign.set(unassisted_percent=50)
    prefilled(campaign, 40)
    assert campaign.get("savings")["seconds_saved"] is None
    for number in range(40):
        task = campaign.take(campaign.ann)
        helped = task["began_from"] == "suggestion"
        assert helped == bool(task["labels"]["lines"])
        clock.advance(seconds=(seconds := (20 if helped else 50) + number % 5))
        lines = [RIGHT, MISREAD if helped and careless and number % 2 else TRUE]
        answer = task["labels"] | {"lines": lines, "activity": [seconds, 0]}
        campaign.ann.post(f"leases/{task['lease']}/submit", answer)
    found = campaign.get("savings")
    assert found["with_prefill"]["tasks"] + found["without"]["tasks"] == 40
    saved = found["seconds_saved"]
    assert 13.5 < saved["low"] < saved["value"] < saved["high"] < 16.5
    assert found["without"]["agreement"] == 0.5
    assert (found["let_through"]["low"] > 0) == careless


@pytest.mark.parametrize(
    ("settings", "in_val", "in_train", "overall"),
    [
        ({"needs_unassisted_val": True}, 1, 0, 1 / 6),
        ({}, 0.3, 0, 0.05),
        ({"unassisted_percent": 50}, 1, 0.4, 0.5),
        ({"val_parts": 0}, 1, 0.05, 0.05),
    ],
)
def test_the_share_without_prefill_is_spent_on_val_first(settings, in_val, in_train, overall):
    project = Project(**{"needs_unassisted_val": False} | settings)
    for split, chance in (("val", in_val), ("train", in_train)):
        for reason, before in (("dealt", overall), ("given", chance)):
            group = DuplicateGroup(split=split, split_reason=reason)
            assert holdouts.withholding_chances(project, group) == pytest.approx((chance, before))


def test_every_val_task_opens_empty_until_there_are_enough(campaign, monkeypatch):
    monkeypatch.setattr(val_set, "UNASSISTED_VAL", 4)
    campaign.set(unassisted_percent=1, random_percent=100)
    campaign.add(1, full=True, split="val")
    prefilled(campaign, 2, split="train"), prefilled(campaign, 6, split="val")
    empty = []
    for _ in range(8):
        val_set.sweep()
        empty.append((task := campaign.take(campaign.ann))["began_from"] == "nothing")
        campaign.submit(campaign.ann, task)
    assert empty == [False] * 2 + [True] * 3 + [False] * 3


def test_slow_early_days_with_many_empty_tasks_do_not_pass_for_a_saving(campaign, clock):
    campaign.set(unassisted_percent=50)
    prefilled(campaign, 40)
    for number in range(40):
        task, early = campaign.take(campaign.ann), number < 20
        clock.advance(seconds=(seconds := 50 if early else 20))
        campaign.submit(campaign.ann, task, activity=[seconds, 0])
        PrefillHoldout.objects.filter(task__leases=task["lease"]).update(
            chance=0.8 if early else 0.2, withheld=(number % 5 > 0) == early
        )
    assert campaign.get("savings")["seconds_saved"]["value"] == pytest.approx(0)


def test_a_weak_task_is_denied_help_once_and_only_if_its_photo_could_be_held_out(campaign):
    campaign.set(unassisted_percent=5, random_percent=10)
    campaign.add(8, tasks="weak")
    for at, task in enumerate(Task.objects.order_by("pk")):
        task.reason = "chance" if at % 2 else "uncertain"
        holdouts.is_unassisted(task)
    assert [holdouts.is_unassisted(task) for task in Task.objects.order_by("pk")] == [False, True] * 4


def test_giving_a_task_back_does_not_draw_again(campaign):
    campaign.set(unassisted_percent=50)
    prefilled(campaign, 1)
    seen = set()
    for person in [campaign.ann, campaign.bob] * 6:
        seen.add(campaign.take(person)["began_from"])
        person.delete(f"{campaign.path}/claim")
    assert len(seen) == 1


def test_imported_suggestions_are_never_withheld(campaign):
    campaign.set(unassisted_percent=50)
    prefilled(campaign, 12, model_version=None)
    for _ in range(12):
        task = campaign.take(campaign.ann)
        assert task["began_from"] == "suggestion"
        campaign.submit(campaign.ann, task)
    assert campaign.get("savings")["with_prefill"]["tasks"] == 0


def test_a_version_tells_how_many_test_labels_began_as_suggestions(campaign, models_folder):
    campaign.set(working_alone=True)
    campaign.add(1, tasks="full", split="test"), campaign.label(campaign.ann, 1)
    add_version(campaign)
    prefilled(campaign, 1, split="test")
    task = campaign.take(campaign.ann)
    campaign.submit(campaign.ann, task, suggestion=task["labels"]["suggestion"])
    add_version(campaign)
    assert [one["test_prefilled"] for one in campaign.get("models")] == [1, 0]


def test_the_interval_holds_the_truth_95_times_in_a_hundred():
    rng = np.random.default_rng(0)

    def pace(tasks, seconds):
        lines = rng.geometric(1 / 8, tasks).astype(float)
        return Ratio.of(lines * seconds * rng.lognormal(-0.125, 0.5, tasks), lines)

    found = [difference(pace(25, 30), pace(475, 20)) for _ in range(1000)]
    assert 0.9 <= np.mean([one["low"] <= 10 <= one["high"] for one in found]) <= 0.98
