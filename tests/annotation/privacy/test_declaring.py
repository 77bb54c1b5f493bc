"""Declaring all waiting photos anonymous."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.privacy import anonymity
from mlcore.batching import batches


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "once"}], ids=["plain", "with a key"])
def test_each_batch_is_committed_before_the_next(campaign, monkeypatch, headers):
    campaign.add(5, tasks="full", no_blur=False)
    monkeypatch.setattr(anonymity, "batches", partial(batches, size=2))
    campaign.admin.headers |= headers
    with CaptureQueriesContext(connection) as queries:
        assert campaign.admin.delete(f"{campaign.path}/blurring") == {"count": 5}
    transactions = "\n".join(query["sql"] for query in queries).split("COMMIT")
    assert [count for sql in transactions if (count := sql.count('UPDATE "images_image"'))] == [1, 1, 1]
    assert campaign.ann.get(f"{campaign.path}/waiting")["queues"][0]["tasks"] == 5
    assert campaign.get("audit?topic=privacy")["results"][0]["details"] == {"count": 5}
