from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaign import first_line_wrong


def to_review(waiting):
    return waiting["reviews"][0]["items"] if waiting["reviews"] else None


def test_progress_the_gallery_and_the_waiting_work_agree(campaign):
    campaign.set(full_chunk_size=1)
    untouched, full, weak = campaign.add(1), campaign.add(2, full=True), campaign.add(3, weak=True)
    in_work = campaign.add(4, tasks="full")
    campaign.label(campaign.ann, 2), campaign.review(first_line_wrong)

    progress = campaign.get("progress")
    assert (progress["images"], progress["untouched"], progress["promotable"]) == (10, 1, 3)
    assert progress["stages"] == [
        {"kind": "full", "to_label": 2, "rework": 1, "in_review": 1, "accepted": 2},
        {"kind": "weak", "to_label": 0, "rework": 0, "in_review": 0, "accepted": 3},
    ]
    for stage, images in {"untouched": untouched, "full": full, "weak": weak, "in_work": in_work}.items():
        assert sorted(image["id"] for image in campaign.get(f"images?stage={stage}")["results"]) == images
    waiting = [person.get(f"{campaign.path}/waiting") for person in (campaign.ann, campaign.rae)]
    assert [(one["queues"][0]["tasks"], one["queues"][0]["rework"], to_review(one)) for one in waiting] == [
        (3, 1, None),
        (2, 0, 1),
    ]


def test_lists_take_no_more_queries_as_they_grow(campaign):
    campaign.set(full_chunk_size=1)
    counts = []
    for number in (1, 4):
        campaign.add(number, tasks="full"), campaign.label(campaign.ann, number)
        with CaptureQueriesContext(connection) as queries:
            campaign.images(), campaign.chunks(), campaign.get("hours"), campaign.get("jobs")
        counts.append(len(queries))
    assert counts[0] == counts[1]
