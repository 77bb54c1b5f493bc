import hashlib
import io
import json
import zipfile

import pytest

from annotation.datasets import entries
from annotation.labeling.models import Annotation
from mlcore.formats.exports import FORMATS
from streetscribe import cli
from tests.campaign import Campaign, refused, run_jobs
from tests.pictures import as_json, box, lsvt_line, photo


def release(campaign, name="第一版"):
    job = campaign.post("releases", {"name": name})
    run_jobs("release")
    return campaign.admin.wait(job)


def zipped(campaign, **options):
    job = campaign.post("exports", options)
    run_jobs("export")
    return campaign.admin.download(f"jobs/{campaign.admin.wait(job)['id']}/download")


def test_a_release_is_the_same_bytes_whatever_happens_to_the_project(campaign, clock):
    first, _second = campaign.add(2, full=True)
    key = campaign.cover(first, box(60, 40))["key"]
    release(campaign)
    before = zipped(campaign, release="第一版")
    clock.advance(days=1)
    campaign.add(1, weak=True)
    campaign.bring({"labels.json": as_json({"1001": [lsvt_line("别的")]})})
    campaign.admin.delete(f"photos/{key}/covers/{campaign.image(first)['covers'][0]['id']}")
    campaign.set(name="Renamed")
    assert zipped(campaign, release="第一版") == before
    with zipfile.ZipFile(io.BytesIO(before)) as archive:
        sums = dict(reversed(row.split("  ")) for row in archive.read("SHA256SUMS").decode().splitlines())
        assert sums == {
            name: hashlib.sha256(archive.read(name)).hexdigest()
            for name in archive.namelist()
            if name != "SHA256SUMS"
        }
    with refused(409, "never changes"):
        release(campaign)


def test_privacy_overrules_a_release_which_lists_the_change(campaign):
    blurred, erased, _kept = campaign.add(3, full=True)
    release(campaign)
    campaign.cover(blurred), campaign.post("images/erase", {"images": [erased]})
    files = campaign.export(release="第一版")
    assert (files["images/1000.jpg"] != photo(1000), files["images/1002.jpg"]) == (True, photo(1002))
    assert {key: lines[0]["transcription"] for key, lines in json.loads(files["labels.json"]).items()} == {
        "1000": "###",
        "1002": "招牌",
    }
    assert files["README.md"].decode().endswith("- 1000.jpg: blurred\n- A photo: erased\n")
    assert len(campaign.get("releases")[0]["changes"]) == 2


def test_the_card_has_the_counts_the_error_rate_and_the_hours(campaign, clock):
    campaign.add(2, weak=True), campaign.add(1, tasks="full", split="val")
    task = campaign.take(campaign.ann)
    clock.advance(seconds=36)
    campaign.submit(campaign.ann, task, lines=3, activity=[36, 0])
    campaign.review()
    release(campaign)
    card = campaign.get("releases")[0]["card"]
    assert [(row["split"], row["weak"], row["horizontal"], row["characters"]) for row in card["splits"]] == [
        ("train", 2, 0, 4),
        ("val", 0, 3, 6),
        ("test", 0, 0, 0),
    ]
    assert (card["man_hours"], card["unchecked"], card["error_rate"]["units"]) == (0.01, 2, 3)


def test_a_release_that_failed_frees_its_name_and_one_takes_no_unreviewed_labels(campaign):
    campaign.post("releases", {"name": "v1"})
    assert run_jobs("release")[0].state == "failed"
    campaign.add(1, full=True)
    release(campaign, "v1")
    for options, cause in (
        ({"release": "v1", "unreviewed": True}, "only accepted"),
        ({"release": "v2"}, "v2"),
    ):
        with refused(400, cause):
            campaign.post("exports", options)


@pytest.mark.parametrize("name", [name for name in FORMATS if name not in ("paddleocr-rec", "sign-sheet")])
def test_the_zip_file_of_each_format_imports_into_another_project_with_its_splits(campaign, name):
    campaign.add(4, full=True), campaign.add(2, full=True, split="test")
    copy = Campaign("Copy", campaign.admin)
    report = copy.bring({"export.zip": zipped(campaign, format=name)})
    assert (report["problems"], report["photos_added"]) == ([], 6)
    assert copy.exported() == campaign.exported()
    assert copy.exported("manifest.json")["splits"] == campaign.exported("manifest.json")["splits"]


def test_what_a_format_cannot_hold_is_reported_and_matches_leave_only_on_request(campaign):
    assert cli.FORMATS == FORMATS
    campaign.add(1, full=True)
    (image,) = campaign.add(1, weak=True)
    weak = Annotation.objects.get(image=image)
    weak.image.suggestions.create(weak_label=weak, matches=[{"points": box(), "text": "招牌", "score": 0.9}])
    assert "matches.json" not in campaign.export()
    assert campaign.exported("matches.json", matches=True)["1001"][0]["score"] == 0.9
    campaign.export(format="icdar2015")
    losses = campaign.get("jobs?kind=export")["results"][0]["report"]["losses"]
    assert (1, ["1001.jpg"]) in [(loss["count"], loss["examples"]) for loss in losses]


def test_listing_releases_reads_only_the_blurs_of_photos_that_have_changed(campaign, monkeypatch):
    images = campaign.add(4, full=True)
    keys = [campaign.cover(image, box(60, 40))["key"] for image in images]
    release(campaign)
    campaign.cover(images[0])
    campaign.admin.delete(f"photos/{keys[1]}/covers/{campaign.image(images[1])['covers'][0]['id']}")
    compared, compare = [], entries._new_in
    monkeypatch.setattr(entries, "_new_in", lambda *blurs: compared.append(1) or compare(*blurs))
    assert campaign.get("releases")[0]["changes"] == [{"name": "1000.jpg", "change": "blurred"}]
    assert len(compared) == 2
