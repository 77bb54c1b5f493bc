import pytest

from annotation.costs.models import TimeEntry
from tests.campaign import Campaign, first_line_wrong, no_faults, refused


@pytest.fixture
def task(campaign, clock):
    campaign.add(3, tasks="full")
    return campaign.take(campaign.ann)


def report(person, task, *seconds_ago):
    person.post(f"leases/{task['lease']}/activity", {"activity": seconds_ago})


def seconds(campaign):
    return campaign.get("hours")["seconds"]


def work(campaign, clock, person, duration, kind="full"):
    task = campaign.take(person, kind)
    clock.advance(seconds=duration)
    campaign.submit(person, task, activity=list(range(0, duration + 1, 6)))


def check(campaign, clock, duration, faults):
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    clock.advance(seconds=duration)
    campaign.rae.post(
        f"review-items/{item['id']}/verdict", {"faults": faults(item), "activity": [duration, 0]}
    )


def test_twenty_seconds_a_reload_ten_more_and_a_retried_submit_make_thirty(campaign, clock, task):
    clock.advance(seconds=20)
    report(campaign.ann, task, 20, 10, 0)
    clock.advance(seconds=3)
    task = campaign.take(campaign.ann)
    clock.advance(seconds=10)
    for _ in range(2):
        campaign.submit(campaign.ann, task, activity=[10, 0])
        clock.advance(seconds=4)
    assert seconds(campaign) == 30


def test_two_minutes_of_input_are_two_minutes(campaign, clock, task):
    clock.advance(minutes=2)
    report(campaign.ann, task, *range(0, 121, 15))
    assert seconds(campaign) == 120


def test_a_tab_left_open_overnight_and_a_prefetched_task_earn_nothing(campaign, clock, task):
    campaign.claim(campaign.ann, count=2)
    clock.advance(hours=10)
    campaign.submit(campaign.ann, task, activity=[36_000, 35_995, 5, 0])
    assert seconds(campaign) == 10


def test_ten_hours_reported_on_a_minutes_lease_are_a_minute(campaign, clock, task):
    clock.advance(seconds=60)
    report(campaign.ann, task, *range(0, 36_000, 30))
    assert seconds(campaign) == 60


def test_tabs_and_projects_share_one_wall_clock(campaign, clock):
    other = Campaign("Other", campaign.admin)
    campaign.add(2, tasks="full"), other.add(1, tasks="full")
    tasks = [*campaign.claim(campaign.admin, count=2)["assignments"], other.take(campaign.admin)]
    clock.advance(seconds=50)
    for task, moments in zip(tasks, ((30, 10), (40, 20), (50, 0)), strict=True):
        report(campaign.admin, task, *moments)
    assert (seconds(campaign), seconds(other)) == (30, 20)


def test_skipped_and_late_work_still_counts(campaign, clock, task):
    clock.advance(minutes=11)
    taken = campaign.take(campaign.bob)
    with refused(409):
        campaign.submit(campaign.ann, task, activity=[20, 0])
    clock.advance(seconds=5)
    campaign.bob.post(f"leases/{taken['lease']}/skip", {"activity": [5, 0]})
    assert seconds(campaign) == 25


@pytest.mark.parametrize("moment", ["NaN", "inf", -1, None])
def test_a_moment_must_be_a_time_in_the_past(campaign, task, moment):
    with refused(400, "activity"):
        report(campaign.ann, task, moment, 0)


def test_a_row_cannot_be_changed(campaign, clock, task):
    work(campaign, clock, campaign.ann, 6)
    with pytest.raises(TypeError, match="append-only"):
        TimeEntry.objects.get().save()


def test_a_chunk_rejected_twice_shows_three_rounds_and_their_cost(campaign, clock):
    campaign.post("rates", {"amount": "36"})
    campaign.add(1, tasks="full")
    for duration, faults in ((60, first_line_wrong), (30, first_line_wrong), (12, no_faults)):
        work(campaign, clock, campaign.ann, duration)
        check(campaign, clock, 10, faults)
    assert [(one["state"], one["seconds"], one["cost"]) for one in campaign.chunks()[0]["rounds"]] == [
        ("failed", 70, "0.70"),
        ("failed", 40, "0.40"),
        ("passed", 22, "0.22"),
    ]
    assert [tuple(row.values()) for row in campaign.get("hours")["rows"]] == [
        ("ann", "full", 60, 1, "0.60"),
        ("ann", "rework", 42, 0, "0.42"),
        ("rae", "review", 30, 3, "0.30"),
    ]
    assert campaign.rae.get(f"{campaign.path}/chunks")["results"][0]["rounds"][0]["cost"] is None


def test_a_new_rate_leaves_the_past_alone_and_the_first_also_prices_it(campaign, clock):
    campaign.add(3, tasks="full")
    costs = []
    for per_hour in ("100", "200", "0.10"):
        work(campaign, clock, campaign.ann, 36)
        clock.advance(seconds=1)
        campaign.post("rates", {"amount": per_hour})
        costs.append(campaign.get("hours")["cost"])
    assert costs == ["1.00", "2.00", "4.00"]


def test_the_narrowest_rate_holds(campaign, clock):
    campaign.add(2, tasks="full"), campaign.add(2, tasks="weak")
    campaign.post("rates", {"amount": "300", "user_id": campaign.bob.user.pk})
    campaign.post("rates", {"amount": "200", "activity": "weak"})
    campaign.post("rates", {"amount": "100"})
    for person in (campaign.ann, campaign.bob):
        for kind in ("full", "weak"):
            work(campaign, clock, person, 36, kind)
    assert [row["cost"] for row in campaign.get("hours")["rows"]] == ["1.00", "2.00", "3.00", "3.00"]


@pytest.mark.parametrize("claim_again", [False, True])
def test_a_released_lease_earns_nothing_once_its_task_is_submitted(campaign, clock, task, claim_again):
    campaign.ann.delete(f"{campaign.path}/claim")
    clock.advance(seconds=10)
    campaign.submit(campaign.ann, campaign.take(campaign.ann) if claim_again else task)
    clock.advance(seconds=30)
    report(campaign.ann, task, 40, 0)
    assert seconds(campaign) == 10


def test_a_reviewer_whose_image_passed_on_keeps_their_time(campaign, clock):
    campaign.add(1, full=True, standing="review")
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    clock.advance(minutes=11)
    campaign.review(by=campaign.admin)
    with refused(409, code="lease_lost"):
        campaign.rae.post(f"review-items/{item['id']}/verdict", {"faults": [], "activity": [660, 640]})
    assert seconds(campaign) == 20


def test_a_mistyped_rate_can_be_deleted(campaign, clock, task):
    work(campaign, clock, campaign.ann, 36)
    mistyped = campaign.post("rates", {"amount": "2500"})
    campaign.admin.delete(f"{campaign.path}/rates/{mistyped['id']}")
    campaign.post("rates", {"amount": "25"})
    assert float(campaign.get("hours")["cost"]) == 0.25
    deletion = campaign.get("audit")["results"][1]
    assert (deletion["action"], deletion["details"]["amount"]) == ("rate_deleted", "2500")


def test_the_currency_stays_while_there_are_rates(campaign):
    campaign.set(currency="EUR")
    campaign.post("rates", {"amount": "25"})
    campaign.set(currency="EUR", lease_minutes=5)
    with refused(409, "in EUR", "has_rates"):
        campaign.set(currency="USD")
