from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.labeling.selectors import images_needing_label
from annotation.projects.models import Project
from tests.campaign import Campaign, first_line_wrong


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


def test_progress_and_statistics_agree_with_the_selectors_and_fetch_no_row_for_each_image(campaign):
    Campaign("Other", campaign.admin).add(2, full=True, split="val")
    campaign.add(7), campaign.add(1, split="test"), campaign.add(2, full=True, split="val")
    campaign.add(1, full=True, weak=True, split="train"), campaign.add(2, tasks="weak")
    promoted, erased, _promotable = campaign.add(3, weak=True)
    campaign.post("tasks", {"kind": "full", "images": [promoted]})
    campaign.post("images/erase", {"images": [erased]})
    with CaptureQueriesContext(connection) as queries:
        progress, statistics = campaign.get("progress"), campaign.get("statistics")
    with connection.cursor() as cursor:
        for sql in [query["sql"] for query in queries]:
            cursor.execute(sql)
            assert len(cursor.fetchall()) <= 3

    project = Project.objects.get(pk=campaign.id)
    assert progress["untouched"] == images_needing_label(project, "weak").count() == 8
    promotable = images_needing_label(project, "full").filter(accepted_labels__kind="weak")
    assert progress["promotable"] == promotable.count() == 1
    assert (progress["images"], progress["untouched_for_weak"]) == (15, 7)
    assert progress["splits"] == {"train": 5, "val": 2, "test": 1}
    assert [(row["kind"], row["split"], row["images"], row["chinese"]) for row in statistics["rows"]] == [
        ("full", "train", 1, 2),
        ("full", "val", 2, 4),
        ("weak", "train", 3, 6),
    ]
    assert (statistics["images"], [one["count"] for one in statistics["frequencies"]]) == (5, [6, 6])
