from datetime import timedelta

import pytest

from annotation.projects.models import Project
from annotation.review.services import referrals
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_corrected, first_line_wrong, refused


def owed(campaign, query=""):
    return {
        one["username"]: one["amount"]
        for one in campaign.get(f"payroll?{query}")["people"]
        if float(one["amount"])
    }


def per_item(campaign, amount, activity="full"):
    return campaign.post("rates", {"amount": amount, "per": "item", "activity": activity})


def test_an_item_is_paid_once_to_whoever_made_the_accepted_version_in_the_period_of_its_acceptance(
    campaign, clock, work
):
    campaign.set(rework_by="anyone")
    per_item(campaign, "2.50"), per_item(campaign, "0.30", "review")
    campaign.add(1, tasks="full")
    first_day = clock.now.date()
    work(campaign.ann, 60)
    campaign.review(first_line_wrong)
    work(campaign.bob, 60)
    assert campaign.get("dashboard")["committed"] == "2.50"
    clock.advance(days=1)
    campaign.review()
    assert owed(campaign, f"last_day={first_day}") == {"rae": "0.30"}
    assert owed(campaign, f"first_day={clock.now.date()}") == {"bob": "2.50", "rae": "0.30"}
    assert [one["cost"] for chunk in campaign.chunks() for one in chunk["rounds"]] == ["0.30", "2.80"]


def test_a_reviewers_correction_leaves_the_item_with_its_annotator(campaign, work):
    campaign.set(pass_percent=0)
    per_item(campaign, "2")
    campaign.add(1, tasks="full")
    work(campaign.ann, 60)
    campaign.review(first_line_corrected)
    assert owed(campaign) == {"ann": "2.00"}


def test_gold_and_second_opinions_are_paid_when_submitted_and_add_no_image(campaign, work):
    per_item(campaign, "2")
    campaign.set(second_opinion_percent=100, qualification_tasks=1, gold_bar_percent=0, gold_percent=0)
    campaign.post("gold/add", {"kind": "full", "images": campaign.add(1, full=True)})
    campaign.add(1, tasks="full")
    work(campaign.admin, 10), work(campaign.ann, 10), work(campaign.ann, 10)
    assert owed(campaign) == {"ann": "4.00"}
    assert campaign.get("dashboard")["kinds"][0]["images"] == 0


def test_a_label_that_is_taken_back_after_its_period_closed_is_still_paid_once(campaign, clock, work):
    from_model = referrals.SuspectedTypo(0, 1, "别的")
    per_item(campaign, "2"), per_item(campaign, "0", "review")
    campaign.set(rework_by="anyone")
    (image,) = campaign.add(1, tasks="full")
    work(campaign.ann, 60), campaign.review()
    closed = f"first_day={clock.now.date()}&last_day={clock.now.date()}"
    clock.advance(days=1)
    campaign.post("periods", {"last_day": str(clock.now.date() - timedelta(days=1))})
    annotation = campaign.image(image)["annotations"][0]["id"]
    referrals.queue_suspicious(
        Project.objects.get(), [annotation], [referrals.Suspicion(annotation, from_model)]
    )
    campaign.verdict(campaign.item(queue="suspicious"), first_line_wrong(None))
    work(campaign.bob, 60), campaign.review()
    assert (owed(campaign, closed), owed(campaign)) == ({"ann": "2.00"}, {"ann": "-2.00", "bob": "2.00"})
    assert_consistent()


@pytest.mark.parametrize(("before", "after", "amount"), [("hour", "item", "1.00"), ("item", "hour", "36.00")])
def test_changing_how_work_is_paid_neither_doubles_nor_drops_what_awaits_review(
    campaign, clock, work, before, after, amount
):
    campaign.post("rates", {"amount": "36", "per": before, "activity": "full"})
    campaign.add(1, tasks="full")
    work(campaign.ann, 100)
    clock.advance(seconds=1)
    campaign.post("rates", {"amount": "99", "per": after, "activity": "full"})
    campaign.review(first_line_wrong)
    work(campaign.ann, 0)
    campaign.review()
    assert owed(campaign) == {"ann": amount}


def test_rework_is_paid_as_its_kind_is_unless_it_has_a_rate(campaign, clock, work):
    campaign.post("rates", {"amount": "36", "activity": "full"})
    campaign.add(1, tasks="full")
    for _ in range(2):
        work(campaign.ann, 100), campaign.review(first_line_wrong)
    clock.advance(seconds=1)
    campaign.post("rates", {"amount": "0", "activity": "rework"})
    work(campaign.ann, 100)
    assert owed(campaign) == {"ann": "2.00"}


def test_a_rate_starts_at_midnight_of_its_date_in_the_projects_time_zone(campaign, clock, work):
    campaign.set(time_zone="Asia/Shanghai")
    campaign.add(2, tasks="full")
    campaign.post("rates", {"amount": "36"})
    campaign.post("rates", {"amount": "360", "starts_on": str(clock.now.date() + timedelta(days=1))})
    clock.advance(hours=3, minutes=55)
    work(campaign.ann, 100)
    clock.advance(minutes=5)
    work(campaign.bob, 100)
    assert owed(campaign) == {"ann": "1.00", "bob": "10.00"}
    assert len(campaign.get("dashboard")["days"]) == 2


def test_an_earlier_date_prices_only_work_without_a_rate_and_never_reprices(campaign, clock, work):
    campaign.add(2, tasks="full")
    for person in (campaign.ann, campaign.bob):
        work(person, 100)
        clock.advance(days=1)
    yesterday = str(clock.now.date() - timedelta(days=1))
    rate = campaign.post("rates", {"amount": "36", "starts_on": yesterday})
    assert (owed(campaign), campaign.get("dashboard")["unpriced_seconds"]) == ({"bob": "1.00"}, 100)
    with refused(409, "adjustment", "priced"):
        campaign.post("rates", {"amount": "72", "starts_on": yesterday})
    clock.advance(hours=1)
    with refused(409, code="priced"):
        campaign.admin.delete(f"{campaign.path}/rates/{rate['id']}")


@pytest.mark.parametrize("activity", ["", "rework"])
def test_a_rate_per_item_names_what_it_is_for(campaign, activity):
    with refused(400, "one activity"):
        per_item(campaign, "1", activity)


def test_a_closed_period_is_frozen(campaign, clock, work):
    campaign.add(2, tasks="full")
    day = clock.now.date()
    period = {"last_day": str(day)}
    work(campaign.ann, 100)
    late = campaign.take(campaign.bob)
    with refused(400, "is over"):
        campaign.post("periods", period)
    clock.advance(days=1)
    with refused(409, code="unpriced"):
        campaign.post("periods", period)
    rate = campaign.post("rates", {"amount": "36"})
    bonus = {"user_id": campaign.ann.user.pk, "amount": "5", "reason": "加班", "day": str(day)}
    campaign.post("adjustments", bonus)
    assert campaign.post("periods", period) == {"first_day": str(day), "last_day": str(day), "total": "6.00"}
    frozen = campaign.get(f"payroll?first_day={day}&last_day={day}")

    campaign.submit(campaign.bob, late, activity=[86_400, 86_350])
    campaign.set(time_zone="Pacific/Kiritimati"), campaign.set(time_zone="Pacific/Pago_Pago")
    for what, payload in (("adjustments", bonus), ("periods", {"last_day": str(day - timedelta(days=1))})):
        with refused(409, code="period_closed"):
            campaign.post(what, payload)
    with refused(409, code="priced"):
        campaign.admin.delete(f"{campaign.path}/rates/{rate['id']}")
    assert campaign.get(f"payroll?first_day={day}&last_day={day}") == frozen
    assert owed(campaign) == {"bob": "0.50"}
    assert_consistent()


def test_an_adjustment_needs_a_reason_which_its_person_sees(campaign):
    deduction = {"user_id": campaign.ann.user.pk, "amount": "-1.05"}
    with refused(400, "reason"):
        campaign.post("adjustments", deduction | {"reason": " "})
    with refused(404):
        campaign.post("adjustments", {"user_id": campaign.outsider.user.pk, "amount": "1", "reason": "x"})
    campaign.post("adjustments", deduction | {"reason": "多付了"})
    record = campaign.ann.get(f"{campaign.path}/record")
    assert (record["earnings"], record["adjustments"][0]["reason"]) == ("-1.05", "多付了")
    assert campaign.get("audit?topic=pay")["results"][0]["details"]["reason"] == "多付了"


def test_a_budget_warns_then_stops_tasks_counting_what_awaits_review_and_can_be_raised(campaign, work):
    per_item(campaign, "4")
    campaign.set(budget="10")
    campaign.add(5, tasks="full")
    work(campaign.ann, 5)
    assert campaign.notices() == []
    work(campaign.ann, 5)
    assert campaign.notices() == ["budget_low"]
    work(campaign.ann, 5)
    with refused(409, "budget", "budget"):
        campaign.take(campaign.ann)
    assert campaign.notices() == ["budget_spent"]
    assert campaign.review()["state"] == "passed"
    campaign.set(budget="100")
    assert (bool(campaign.take(campaign.bob)), campaign.notices()) == (True, [])


def test_days_move_with_the_time_zone_and_an_unknown_one_is_refused(campaign, clock, work):
    campaign.add(1, tasks="full")
    work(campaign.ann, 10)
    campaign.set(time_zone="Pacific/Kiritimati")
    assert [one["day"] for one in campaign.get("dashboard")["days"]] == [
        str(clock.now.date() + timedelta(days=1))
    ]
    with refused(400, "Asia/Shanghai"):
        campaign.set(time_zone="../Beijing")


def test_the_budget_is_spent_only_while_it_stops_work(campaign, work):
    per_item(campaign, "5")
    campaign.set(budget="10", full_chunk_size=2)
    campaign.add(3, tasks="full")
    work(campaign.ann, 5), work(campaign.ann, 5)
    with refused(409, code="budget"):
        campaign.take(campaign.bob)
    board = campaign.get("dashboard")
    assert (board["spent"], board["committed"], board["out_of_budget"]) == ("0.00", "10.00", True)
    assert campaign.review(first_line_wrong)["state"] == "failed"
    assert "budget_spent" not in campaign.notices()
    assert not campaign.get("dashboard")["out_of_budget"]
    assert not campaign.bob.get(f"{campaign.path}/waiting")["out_of_budget"]


def test_a_removed_member_can_still_be_given_a_rate_and_an_adjustment(campaign, work):
    campaign.add(1, tasks="full")
    work(campaign.ann, 100)
    campaign.admin.delete(f"{campaign.path}/members/{(ann := campaign.ann.user.pk)}")
    owed = campaign.get("payroll")
    assert ([one["username"] for one in owed["payees"]], owed["unpriced"]) == (["admin", "ann"], True)
    assert b"no rate set" in campaign.admin.download(f"{campaign.path}/payroll/file?format=csv")
    campaign.post("rates", {"amount": "36", "user_id": ann})
    campaign.post("adjustments", {"user_id": ann, "amount": "2", "reason": "farewell"})
    assert campaign.get("payroll").items() >= {"total": "3.00", "unpriced": False}.items()


def test_a_period_is_closed_only_at_the_total_that_was_seen(campaign, clock):
    bonus = {"user_id": campaign.ann.user.pk, "amount": "2", "reason": "bonus", "day": str(clock.now.date())}
    campaign.post("adjustments", bonus), campaign.post("adjustments", bonus)
    clock.advance(days=1)
    with refused(409, code="changed"):
        campaign.post("periods", {"last_day": bonus["day"], "expected_total": "2.00"})
    assert campaign.post("periods", {"last_day": bonus["day"], "expected_total": "4.00"})["total"] == "4.00"
