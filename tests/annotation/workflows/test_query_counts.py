"""The hot paths make a bounded number of queries, however much the project holds."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.labeling.models import AcceptedLabel, Suggestion
from tests.pictures import line


@contextmanager
def at_most(count):
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]
    assert len(made) <= count, "\n".join(made)


@pytest.mark.parametrize("earlier", [1, 12])
def test_a_cycle_of_work(campaign, clock, earlier):
    campaign.set(
        gold_percent=0, second_opinion_percent=0, budget="1000", unassisted_percent=5, qualification_tasks=0
    )
    campaign.post("rates", {"amount": "25"})
    campaign.add(1, full=True)
    AcceptedLabel.objects.update(gold=True)
    images = campaign.add(earlier + 5, tasks="full")
    readings = [line() | {"illegible": False}]
    Suggestion.objects.bulk_create(
        Suggestion(image_id=pk, model_version=0, readings=readings) for pk in images
    )
    for _ in range(earlier):
        task = campaign.take(campaign.ann)
        clock.advance(seconds=30)
        campaign.submit(campaign.ann, task, activity=[30, 0])
    with at_most(12):
        task = campaign.take(campaign.ann)
    clock.advance(seconds=30)
    with at_most(20):
        [task] = campaign.submit(campaign.ann, task, lines=8, activity=[30, 0], claim=1)["assignments"]
    clock.advance(seconds=30)
    with at_most(15):
        campaign.submit(campaign.ann, task, lines=8, activity=[30, 0])
    # The pages hold a prefetched task as well, whose lease is renewed.
    task, _prefetched = campaign.claim(campaign.ann, count=2)["assignments"]
    clock.advance(seconds=30)
    with at_most(20):
        campaign.submit(campaign.ann, task, lines=8, activity=[30, 0], claim=2)


@pytest.mark.parametrize("photos", [2, 30])
@pytest.mark.parametrize(("page", "count"), [("images", 9), ("images?text=%E6%8B%9B", 9), ("dashboard", 60)])
def test_an_admins_pages(campaign, photos, page, count):
    campaign.add(photos, full=True), campaign.add(photos, tasks="weak")
    with at_most(count):
        campaign.get(page)
