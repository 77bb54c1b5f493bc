from datetime import UTC, datetime

import pytest


@pytest.fixture
def work(campaign, clock):
    """Somebody does a task in so many seconds. The clock starts on a day's noon."""
    clock.now = datetime.combine(clock.now.date(), datetime.min.time(), UTC).replace(hour=12)

    def do(person, seconds, kind="full"):
        task = campaign.take(person, kind)
        clock.advance(seconds=seconds)
        campaign.submit(person, task, lines=2, activity=[*range(0, seconds, 50), seconds])

    return do
