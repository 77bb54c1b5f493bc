"""A stored file that has gone."""

import json

import pytest

from annotation.images.models import Image
from annotation.workflows import sweeping
from tests.annotation.privacy.test_privacy import detectors  # noqa: F401
from tests.campaign import run_jobs
from tests.pictures import box, photo


def lose(settings, image_id, *fields):
    for path in Image.objects.filter(pk=image_id).values_list(*fields).get():
        (settings.MEDIA_ROOT / path).unlink(missing_ok=True)


def test_an_export_names_a_lost_photo_and_goes_on_and_an_import_restores_it(campaign, settings):
    lost, blurred, _whole = campaign.add(3, full=True)
    for image in (lost, blurred):
        campaign.cover(image, box(80, 50, 90, 60))
    before = campaign.export()
    lose(settings, lost, "original", "unblurred", "served"), lose(settings, blurred, "served")
    after = campaign.export()
    assert campaign.get("jobs?kind=export")["results"][0]["report"]["lost"] == ["1000.jpg"]
    assert json.loads(after["manifest.json"])["counts"]["left_out_lost"] == 1
    assert list(json.loads(after["labels.json"])) == ["1001", "1002"]
    assert after["images/1001.jpg"] == before["images/1001.jpg"]

    assert campaign.bring({f"{seed}.jpg": photo(seed) for seed in (1000, 1001, 1002)})["photos_restored"] == 2
    assert campaign.export() == before
    assert campaign.admin.download(campaign.image(lost)["photo"]["url"]) == before["images/1000.jpg"]


@pytest.mark.usefixtures("detectors")
def test_a_lost_photo_that_waits_is_reported_once_and_blurred_when_it_is_back(campaign, settings):
    lost, _whole = campaign.add(2, no_blur=False)
    lose(settings, lost, "unblurred")
    (job,) = run_jobs("blur")
    assert (job.report["photos"], job.report["problems"][0][:30]) == (1, "1000.jpg: its stored file is l")
    sweeping.sweep()
    assert (run_jobs("blur"), campaign.notices()) == ([], ["photos_unreadable"])
    campaign.bring({"1000.jpg": photo(1000)}, no_blur=False)
    assert ([job.report["photos"] for job in run_jobs("blur")], campaign.notices()) == ([1], [])
