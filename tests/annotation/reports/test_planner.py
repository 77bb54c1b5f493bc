import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from annotation.images.models import DuplicateGroup, Image
from annotation.labeling.models import AcceptedLabel, ImageScore, Suggestion, Task
from annotation.learning.models import ModelVersion
from annotation.selection import scoring
from tests.annotation.learning.versions import add_version, appraised
from tests.campaign import refused, run_jobs
from tests.pictures import line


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


def test_a_budget_that_pays_by_the_item_is_not_overspent(campaign):
    campaign.set(val_parts=0, budget="12")
    appraised(campaign.add(20), doubt=0)
    for activity, amount in (("full", "5"), ("weak", "1")):
        campaign.post("rates", {"amount": amount, "per": "item", "activity": activity})
    plan = campaign.get("plan?money=15")
    campaign.post("selection", plan["selection"])
    run_jobs("select")
    assert (Task.objects.count(), plan["budget_left"]) == (3, "12.00")
    assert campaign.get("plan?money=15")["budget_left"] == "0.00"


def carry_out(campaign, plan):
    """Returns how many full, weak and confirm tasks that has made."""
    campaign.post("selection", plan["selection"])
    assert run_jobs("select")[0].state == "done"
    return [Task.objects.filter(kind=kind).count() for kind in ("full", "weak", "confirm")]


def test_full_tasks_leave_the_photos_that_the_promised_weak_ones_need(campaign):
    campaign.set(random_percent=100)
    campaign.add(20, weak=True), campaign.add(10)
    plan = campaign.get("plan?hours=4")
    assert carry_out(campaign, plan) == mix(plan) == [18, 10, 0]


def test_scores_that_come_after_the_plan_change_which_photos_get_a_task_but_not_how_many(campaign):
    appraised(campaign.add(2, full=True, split="val"))
    images = campaign.add(32)
    plan = campaign.get("plan?hours=0.6")
    assert (mix(plan), plan["unscored"]) == ([2, 30, 0], 32)
    appraised(images[:4]), appraised(images[4:], doubt=0)
    scored = campaign.get("plan?hours=0.6")
    assert (scored["unscored"], mix(scored)[1] <= 4) == (0, True)
    assert carry_out(campaign, plan) == [2, 30, 0]


def test_nothing_is_spent_where_the_model_is_sure(campaign):
    appraised(campaign.add(2, full=True, split="val"))
    appraised(campaign.add(30), doubt=0.01, line_doubt=0.01)
    assert mix(campaign.get("plan?hours=100")) == [0, 0, 0]


def test_a_project_with_only_weak_labels_can_plan_only_those(campaign):
    campaign.add(1, weak=True), campaign.add(30)
    campaign.post("rates", {"amount": "1", "per": "item", "activity": "weak"})
    assert campaign.get("learning")["weak_only"]
    assert mix(campaign.get("plan?money=12&weak_only=true")) == [0, 12, 0]
    plan = campaign.get("plan?hours=10&weak_only=true")
    assert (carry_out(campaign, plan), plan["takes_all_photos"]) == ([0, 30, 0], True)
    campaign.add(1, tasks="full")
    assert not campaign.get("learning")["weak_only"]


def test_a_selection_says_how_many_tasks_it_found_no_photo_for(campaign):
    campaign.set(random_percent=100)
    images = campaign.add(3)
    plan = campaign.get("plan?hours=1")
    campaign.post("images/erase", {"images": images[:1]})
    assert sum(carry_out(campaign, plan)) == 2
    assert campaign.get("jobs?kind=select")["results"][0]["report"]["missing"] == 1


SCORES = st.none() | st.fixed_dictionaries(
    {"doubt": st.sampled_from([0, 0.3, 1]), "line_doubt": st.sampled_from([0, 1])}
)
PHOTOS = st.fixed_dictionaries(
    {
        "split": st.sampled_from(["", "", "", "train", "val"]),
        "like_the_first": st.booleans(),
        "waits": st.sampled_from([False, False, False, True]),
        "doubtful": st.booleans(),
        "scores": SCORES,
        "later_scores": SCORES,
    }
)


def test_a_plan_keeps_to_its_budget_and_its_selection_makes_the_tasks_that_it_promised(campaign, monkeypatch):
    monkeypatch.setattr(scoring, "score", lambda *given: {"left": 0})
    bare, weak = campaign.add(12), campaign.add(4, weak=True)

    def arrange(image_id, photo):
        image = Image.objects.filter(pk=image_id)
        image.update(privacy="waiting" if photo["waits"] else "declared")
        if image_id in bare:
            DuplicateGroup.objects.filter(images=image_id).update(split=photo["split"])
            if photo["like_the_first"]:
                image.update(group=Image.objects.get(pk=bare[0]).group)
        elif photo["doubtful"]:
            label, matches = AcceptedLabel.objects.get(image=image_id).annotation, [line() | {"score": 0.5}]
            Suggestion.objects.create(
                image_id=image_id,
                model_version=0,
                weak_label=label,
                matches=matches,
                unconfirmed=1,
                doubt=0.5,
            )

    def score(photos, which):
        for image_id, photo in zip(bare + weak, photos, strict=True):
            if photo[which]:
                ImageScore.objects.filter(image=image_id).delete()
                appraised([image_id], **photo[which])

    @given(
        photos=st.lists(PHOTOS, min_size=16, max_size=16),
        random_percent=st.sampled_from([0, 10, 50, 100]),
        hours=st.integers(1, 450).map(lambda hundredths: hundredths / 100),
        scored_meanwhile=st.booleans(),
    )
    def check(photos, random_percent, hours, scored_meanwhile):
        with transaction.atomic():
            campaign.set(random_percent=random_percent)
            for image_id, photo in zip(bare + weak, photos, strict=True):
                arrange(image_id, photo)
            score(photos, "scores")
            plan = campaign.get(f"plan?hours={hours}")
            promised_hours = sum(kind["hours"] for kind in plan["kinds"])
            assert promised_hours <= hours + 1e-6
            if scored_meanwhile:
                score(photos, "later_scores")
            if any(mix(plan)):
                assert carry_out(campaign, plan) == mix(plan)
                report = campaign.get("jobs?kind=select")["results"][0]["report"]
                made_hours = sum(report[f"{kind['kind']}_hours"] for kind in plan["kinds"])
                assert scored_meanwhile or made_hours == pytest.approx(promised_hours)
            transaction.set_rollback(True)

    check()
