"""A photo that must not be seen leaves by no road, and nothing of an erased one stays."""

import io
import json
import shutil
import zipfile

import pytest
from django.core.files.storage import FileSystemStorage

from annotation.datasets import exporting
from annotation.datasets.redaction import redacted
from annotation.datasets.tasks import sweep
from annotation.images.models import Image
from annotation.labeling.models import Annotation
from tests.annotation.privacy.test_privacy import detectors, files_kept, pixels_of, street  # noqa: F401
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong, refused, run_jobs
from tests.pictures import as_json, lsvt_line, photo

pytestmark = pytest.mark.django_db(transaction=True)


def send_back_to_wait(campaign, *images):
    assert campaign.post("images/blur", {"images": images}) == {"count": len(images)}


def release(campaign, name="v1"):
    campaign.post("releases", {"name": name})
    return run_jobs("release")[0]


@pytest.mark.parametrize("left", ["given back", "held", "lapsed", "sent back", "conflict"])
def test_a_photo_that_is_sent_back_to_wait_reaches_nobody(campaign, clock, left):
    campaign.set(second_opinion_percent=100 * (left == "conflict"))
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    if left == "given back":
        campaign.ann.delete(f"{campaign.path}/claim")
    if left in ("sent back", "conflict"):
        campaign.submit(campaign.ann, task)
        item = campaign.item()
    if left == "conflict":
        campaign.submit(campaign.bob, campaign.take(campaign.bob), lines=2)
    send_back_to_wait(campaign, image)
    if left == "sent back":
        campaign.verdict(item, first_line_wrong(item))
    clock.advance(hours=left == "lapsed")

    assert [campaign.take(person) for person in (campaign.bob, campaign.ann)] == [None, None]
    assert [campaign.item(queue=queue) for queue in ("sample", "conflict")] == [None, None]
    for address in ("", "/file", "/thumbnail", "/crop?x=0&y=0&width=9&height=9"):
        assert campaign.ann.request("GET", f"photos/{task['photo']['key']}{address}").status == 404
    with refused(409, code="blurring"):
        campaign.ann.post(f"leases/{task['lease']}/lookup", {"box": [[0, 0], [9, 0], [9, 9], [0, 9]]})
    campaign.admin.delete(f"{campaign.path}/blurring")
    assert campaign.take(campaign.ann) or campaign.item()
    assert_consistent()


def test_work_on_a_photo_that_is_sent_back_to_wait_is_still_taken(campaign):
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    send_back_to_wait(campaign, image)
    assert campaign.submit(campaign.ann, task)["annotation"]
    assert_consistent()


def test_a_browser_must_ask_before_it_shows_its_copy_again(campaign):
    (image,) = campaign.add(1, tasks="full")
    shown = campaign.take(campaign.ann)["photo"]
    first = campaign.ann.request("GET", shown["url"])
    assert first.headers["Cache-Control"] == "private, no-cache"
    campaign.ann.headers["If-None-Match"] = first.headers["ETag"]
    assert campaign.ann.request("GET", shown["url"]).status == 304
    campaign.cover(image)
    assert campaign.ann.request("GET", shown["url"]).status == 200
    assert campaign.ann.get(f"photos/{shown['key']}")["url"] != shown["url"]


def test_importing_again_without_the_declaration_blurs_but_an_export_coming_back_does_not(campaign):
    campaign.add(1, full=True)
    assert campaign.bring(campaign.export(), no_blur=False)["photos_to_blur"] == 0
    assert campaign.bring({"again.jpg": photo(1000)}, no_blur=False)["photos_to_blur"] == 1
    assert campaign.get("progress")["blurring"] == 1


@pytest.mark.usefixtures("detectors")
def test_a_release_is_neither_made_nor_exported_while_one_of_its_photos_waits(campaign, settings):
    data, labels = street()
    campaign.bring({"a.png": data, "labels.json": as_json({"a": labels[1:]})})
    campaign.add(1, full=True), release(campaign)
    stored = campaign.post("exports", {"release": "v1"})
    run_jobs("export")
    queued = campaign.post("exports", {"release": "v1"})
    campaign.post("releases", {"name": "v2"})
    send_back_to_wait(campaign, campaign.images()[0]["id"])

    assert ["wait to be blurred: 1" in job.error for job in run_jobs("export", "release")] == [True, True]
    for address, payload in (("exports", {"release": "v1"}), ("releases", {"name": "v3"})):
        with refused(409, code="blurring"):
            campaign.post(address, payload)
    with refused(409, code="outdated"):
        campaign.admin.download(f"jobs/{stored['id']}/download")
    assert not list(settings.MEDIA_ROOT.rglob("*.zip"))

    run_jobs("blur")
    campaign.admin.post(f"jobs/{queued['id']}/retry"), run_jobs("export")
    with zipfile.ZipFile(io.BytesIO(campaign.admin.download(f"jobs/{queued['id']}/download"))) as archive:
        assert (pixels_of(archive.read("images/a.png")) != pixels_of(data))[70:120, 70:120].any()


@pytest.mark.parametrize("change", ["images/erase", "images/blur", "cover"])
@pytest.mark.parametrize("to_folder", [False, True])
def test_an_export_fails_if_a_photo_that_it_has_written_is_withheld_before_it_ends(
    campaign, settings, tmp_path, monkeypatch, change, to_folder
):
    def count_then_withhold(photos, item):
        count(photos, item)
        if item.name.stem == "1001":
            campaign.cover(first) if change == "cover" else campaign.post(change, {"images": [first]})

    (first, _second), count = campaign.add(2, full=True), exporting._ExportedPhotos.count
    monkeypatch.setattr(exporting._ExportedPhotos, "count", count_then_withhold)
    job = campaign.post("exports", {})
    if to_folder:
        Image.objects.first().project.jobs.filter(pk=job["id"]).update(
            parameters={"format": "lsvt", "out": str(tmp_path / "out")}
        )
    assert "during the export" in run_jobs("export")[0].error
    assert [*settings.MEDIA_ROOT.rglob("*.zip"), *tmp_path.glob("out/*")] == []


def test_an_export_that_fills_the_disk_or_is_killed_leaves_no_file(campaign, settings, monkeypatch):
    def fill_the_disk(storage, name, content):
        save(storage, name, content)
        raise OSError(28, "No space left on device")

    campaign.add(1, full=True)
    before, save = files_kept(settings), FileSystemStorage._save
    monkeypatch.setattr(FileSystemStorage, "_save", fill_the_disk)
    job = campaign.post("exports", {})
    assert "No space" in run_jobs("export")[0].error
    assert files_kept(settings) == before
    shutil.copy(before[0], settings.MEDIA_ROOT / f"projects/{campaign.id}/exports/{job['id']}.zip")
    sweep()
    assert files_kept(settings) == before


def test_an_erased_photos_name_stays_nowhere(campaign):
    name = "王小明, 家门口"
    labels = {name: [lsvt_line(), lsvt_line(points=[[0, 0], [1, 1], [2, 2]])], "other": [lsvt_line()]}
    files = {f"day1/{name}.jpg": photo(1), "day1/other.jpg": photo(2), "labels.json": as_json(labels)}
    assert name in str(campaign.bring(files, standing="review"))
    image = next(card["id"] for card in campaign.images() if name in card["name"])
    campaign.review(), campaign.cover(image), release(campaign), campaign.export(format="icdar2015")
    campaign.post("images/erase", {"images": [image]})
    exported = campaign.export(release="v1")
    assert "王小明" not in json.dumps([*map(campaign.get, ("audit", "jobs", "releases"))], ensure_ascii=False)
    assert not any("王小明".encode() in content for content in exported.values())
    assert "other" in json.loads(exported["labels.json"])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            "day1/1.jpg: it is the same photo as 1.png, whose",
            "day1/[erased].jpg: it is the same photo as [erased].png, whose",
        ),
        ("labels.json: 1, line 1: no area", "labels.json: [erased], line 1: no area"),
        ("gt_1.txt, line 1: no area", "gt_[erased].txt, line 1: no area"),
        ('The label "1" has no photo.', 'The label "[erased]" has no photo.'),
        ("11.jpg: lines kept with no text: 1", "11.jpg: lines kept with no text: 1"),
    ],
)
def test_only_what_names_the_photo_is_blanked(text, left):
    assert redacted({"problems": [text], "format": "1."}, {"1"}) == {"problems": [left], "format": "1."}


def test_a_release_can_be_deleted_with_its_exports_and_the_copies_that_only_it_needs(campaign, settings):
    (image,) = campaign.add(1, full=True)
    key = campaign.cover(image)["key"]
    release(campaign), release(campaign, "v2")
    exported = campaign.export(release="v2")["images/1000.jpg"]
    campaign.admin.delete(f"photos/{key}/covers/{campaign.image(image)['covers'][0]['id']}")
    second, first = (one["id"] for one in campaign.get("releases"))
    campaign.admin.delete(f"{campaign.path}/releases/{first}")
    assert exported in [path.read_bytes() for path in files_kept(settings)]
    campaign.admin.delete(f"{campaign.path}/releases/{second}")
    assert [path.read_bytes() for path in files_kept(settings)] == [photo(1000)]
    assert release(campaign).state == "done"


def test_an_export_fails_if_its_release_is_deleted_before_it_ends(campaign, settings, monkeypatch):
    def count_then_delete(photos, item):
        count(photos, item)
        campaign.admin.delete(f"{campaign.path}/releases/{campaign.get('releases')[0]['id']}")

    campaign.add(1, full=True), release(campaign)
    count = exporting._ExportedPhotos.count
    monkeypatch.setattr(exporting._ExportedPhotos, "count", count_then_delete)
    campaign.post("exports", {"release": "v1"})
    assert run_jobs("export")[0].error == "The release has been deleted."
    assert not list(settings.MEDIA_ROOT.rglob("*.zip"))


def test_a_release_names_a_photo_whose_plate_it_cannot_blur_for_a_lost_file(campaign, settings):
    (image,) = campaign.add(1, full=True)
    Annotation.objects.update(labels=[Annotation.objects.get().labels[0] | {"text": "京A12345"}])
    for path in files_kept(settings):
        path.unlink()
    assert '"1000.jpg" is lost' in release(campaign).error
    campaign.post("images/erase", {"images": [image]})
    assert "1000.jpg" not in json.dumps(campaign.get("jobs"))
