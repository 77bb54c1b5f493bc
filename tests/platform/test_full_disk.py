"""A data folder with no room left."""

import errno
from contextlib import contextmanager

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage
from django.db import connection

from annotation.jobs import services as jobs
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import refused, run_jobs
from tests.pictures import photo


@contextmanager
def no_room_for_files(monkeypatch):
    """The start of each file gets written."""
    save = FileSystemStorage._save

    def fail(self, name, content):
        save(self, name, ContentFile(b"half"))
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(FileSystemStorage, "_save", fail)
        yield


def test_uploads_are_put_off_and_jobs_fail_with_the_reason_and_can_be_retried(campaign, monkeypatch):
    campaign.add(1, full=True)
    waiting = [campaign.admin.upload(campaign.id, {"new.jpg": photo(77)}), campaign.post("exports", {})]
    with no_room_for_files(monkeypatch):
        with refused(503, code="unavailable"):
            campaign.admin.upload(campaign.id, {"other.jpg": photo(78)})
        assert ["No space left" in job.error for job in run_jobs("import", "export")] == [True, True]
    assert campaign.admin.request("GET", f"jobs/{waiting[1]['id']}/download").status == 404
    for job in waiting:
        campaign.admin.post(f"jobs/{job['id']}/retry")
    assert [job.state for job in run_jobs("import", "export")] == ["done", "done"]
    assert campaign.admin.download(campaign.image(campaign.images()[0]["id"])["photo"]["url"]).startswith(
        b"\xff\xd8"
    )


@pytest.mark.django_db(transaction=True)
def test_a_label_that_the_database_has_no_room_for_is_refused_whole_and_taken_later(campaign, clock):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite lies in the data folder.")
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    campaign.admin.upload(campaign.id, {f"{seed}.jpg": photo(seed) for seed in range(100, 200)})
    clock.advance(seconds=30)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite takes this for its present size.
        try:
            with refused(503, code="unavailable"):
                campaign.submit(campaign.ann, task, lines=300, activity=[30, 0])
            run_jobs("import")
        finally:
            connection.close()
    assert_consistent()
    campaign.submit(campaign.ann, task, lines=300, activity=[30, 0])
    clock.advance(minutes=2)
    jobs.sweep()
    assert [job.report["photos_added"] for job in run_jobs("import")] == [100]
    assert [row["seconds"] for row in campaign.get("hours")["rows"]] == [30]
    assert_consistent()
