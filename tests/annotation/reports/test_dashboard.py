from datetime import timedelta

import pytest

from tests.campaign import first_line_wrong, no_faults


def test_before_any_work_the_forecast_goes_by_the_papers_pace(campaign):
    campaign.post("rates", {"amount": "36"})
    campaign.add(2, tasks="full"), campaign.add(5, tasks="weak")
    forecast = campaign.get("dashboard")["forecast"]
    assert (forecast["seconds"], forecast["total_cost"]) == (2 * 792 + 5 * 8.6, "16.27")
    assert (forecast["assumed"], forecast["end_day"]) == (True, None)


def test_unit_costs_and_the_forecast_include_rework_and_review(campaign, clock):
    clock.now = clock.now.replace(hour=12)
    campaign.set(full_chunk_size=1)
    campaign.post("rates", {"amount": "36"})
    campaign.add(4, tasks="full")
    for seconds, faults in ((60, first_line_wrong), (20, no_faults), (60, None)):
        task = campaign.take(campaign.ann)
        clock.advance(seconds=seconds)
        campaign.submit(campaign.ann, task, lines=4, activity=[seconds, 0])
        if faults:
            item = campaign.item()
            clock.advance(seconds=10)
            campaign.rae.post(
                f"review-items/{item['id']}/verdict", {"faults": faults(item), "activity": [10, 0]}
            )
    clock.advance(hours=2)

    board = campaign.get("dashboard")
    full = board["kinds"][0]
    assert (full["seconds_per_image"], full["seconds_per_line"], full["paper_seconds"]) == (160, 40, 792)
    assert (full["cost_per_image"], board["rework_cost"]) == (1.6, "0.20")
    assert board["rework_share"] == pytest.approx(20 / 140)
    assert board["backlog"] == {"chunks": 1, "images": 1, "seconds": 10, "oldest_hours": 2}
    # Two images to label at 60 s each, and three to see through at 20 s of rework and 20 s of review.
    assert board["forecast"] == {
        "images": 3,
        "seconds": 240,
        "cost_to_come": "2.40",
        "total_cost": "4.00",
        "seconds_a_day": 160,
        "end_day": str(clock.now.date() + timedelta(days=2)),
        "assumed": False,
    }
