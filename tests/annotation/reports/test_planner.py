import pytest

from annotation.labeling.models import Task
from annotation.learning.models import ModelVersion
from tests.annotation.learning.versions import add_version, appraised
from tests.campaign import refused, run_jobs


def mix(plan):
    return [kind["images"] for kind in plan["kinds"]]


def add_runs(campaign, *runs):
    for hours, (full, weak, f) in enumerate(runs):
        version = ModelVersion.objects.get(number=add_version(campaign))
        version.full_images, version.weak_images, version.seconds_of_work = full, weak, 3600 * hours
        version.val_scores |= {"end_to_end_f": f, "images": 2000}
        version.save()


def test_with_too_few_runs_the_costs_and_the_mix_are_the_papers_and_one_call_creates_them(campaign):
    campaign.set(random_percent=100)
    campaign.add(70)
    plan = campaign.get("plan?hours=1.02")
    assert (mix(plan), plan["expected_f"]) == ([4, 54, 0], None)
    assert [(kind["seconds_per_image"], kind["assumed"]) for kind in plan["kinds"][:2]] == [
        (792, True),
        (8.6, True),
    ]
    campaign.post("selection", plan["selection"])
    run_jobs("select")
    assert [Task.objects.filter(kind=kind).count() for kind in ("full", "weak")] == [4, 54]
    large = campaign.get("plan?hours=1000")
    assert (mix(large), large["takes_all_photos"], plan["takes_all_photos"]) == ([12, 0, 0], True, False)


def test_money_needs_a_rate_and_is_never_overspent(campaign):
    campaign.add(30)
    with refused(400, "no pay rate"):
        campaign.get("plan?money=50")
    campaign.post("rates", {"amount": "25"})
    plan = campaign.get("plan?money=50")
    assert plan == campaign.get("plan?hours=2")
    assert 44 < sum(float(kind["cost"]) for kind in plan["kinds"]) <= 50


@pytest.mark.parametrize("asked", ["", "hours=1&money=1", "hours=nan", "hours=-1", "money=1e99"])
def test_a_budget_that_makes_no_sense_is_refused(campaign, asked):
    with refused(400):
        campaign.get(f"plan?{asked}")


@pytest.mark.parametrize(("with_weak", "wanted"), [(70, True), (50, False)])
def test_the_projects_own_runs_decide_whether_weak_labels_pay(campaign, models_folder, with_weak, wanted):
    campaign.add(40, full=True, split="train"), campaign.add(60)
    add_runs(campaign, (20, 0, 45), (40, 0, 50), (40, 1000, with_weak))
    assert [(point["hours"], point["f"]) for point in campaign.get("learning")["curve"]][:2] == [
        (0, 45),
        (1, 50),
    ]
    plan = campaign.get("plan?hours=2.2")
    assert bool(mix(plan)[1]) == wanted
    expected = plan["expected_f"]
    assert expected["low"] < expected["value"] < expected["high"]
    assert 50 < expected["value"] < with_weak + 5


def test_the_curve_holds_only_the_newest_versions_network(campaign, models_folder):
    add_runs(campaign, (20, 0, 45), (30, 0, 12), (40, 0, 50))
    ModelVersion.objects.filter(number=2).update(network="csvt")
    learning = campaign.get("learning")
    assert (learning["network"], [point["version"] for point in learning["curve"]]) == ("ppocr", [1, 3])


def test_timed_work_replaces_the_papers_costs(campaign, clock):
    campaign.set(working_alone=True)
    campaign.add(10, tasks="full"), campaign.add(20)
    for _ in range(10):
        task = campaign.take(campaign.ann)
        clock.advance(seconds=50)
        campaign.submit(campaign.ann, task, activity=[50, 0])
    full, weak, _confirm = campaign.get("plan?hours=0.1")["kinds"]
    assert (full["seconds_per_image"], full["assumed"], full["images"], weak["assumed"]) == (
        50,
        False,
        6,
        True,
    )


def test_quick_photos_do_not_overspend_a_budget_that_pays_by_the_item(campaign):
    campaign.set(val_parts=0, budget="12")
    appraised(campaign.add(10), boxes=1), appraised(campaign.add(10), boxes=30)
    for activity, amount in (("full", "5"), ("weak", "1")):
        campaign.post("rates", {"amount": amount, "per": "item", "activity": activity})
    plan = campaign.get("plan?money=15")
    campaign.post("selection", plan["selection"])
    run_jobs("select")
    assert (Task.objects.count(), plan["budget_left"]) == (3, "12.00")
    assert campaign.get("plan?money=15")["budget_left"] == "0.00"
