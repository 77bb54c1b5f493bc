"""Blurring, marking and erasing. A stand-in face model takes pure red for a face; plates are really read."""

import io
import json

import numpy as np
import pytest
from PIL import Image as Picture

from annotation.images.models import Image
from annotation.jobs import runner
from annotation.jobs import services as jobs
from annotation.jobs.models import Job
from annotation.privacy import anonymity
from annotation.workflows import sweeping
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong, image_of, refused, run_jobs
from tests.mlcore.boards import Board
from tests.model_files import with_toy_faces
from tests.pictures import as_json, box, line, lsvt_line, photo

PLATE = "京A12345"


def street():
    """A file with a striped red face, a plate and a shop's name; and its labels."""
    board = Board()
    plate, name = board.write(PLATE, 200, 380), board.write("牛肉面", 300, 60)
    pixels = board.pixels.copy()
    pixels[64:128, 64:128] = (255, 0, 0)
    pixels[64:128:8, 64:128, 0] = 215
    Picture.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue(), [lsvt_line(one.text, one.points) for one in (plate, name)]


def pixels_of(data):
    return np.asarray(Picture.open(io.BytesIO(data)))


def files_kept(settings):
    return [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


@pytest.fixture
def detectors(models_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(with_toy_faces(models_folder, tmp_path / "models")))


@pytest.fixture
def no_detectors(tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))


def test_nobody_gets_a_photo_until_it_is_blurred_and_then_only_the_blurred_one(campaign, detectors):
    data, _labels = street()
    campaign.bring({"a.png": data}, tasks="full", no_blur=False)
    assert (campaign.take(campaign.ann), campaign.get("progress")["blurring"]) == (None, 1)
    (job,) = run_jobs("blur")
    assert (job.report["photos"], job.report["plates"], job.report["faces"] > 0) == (1, 1, True)
    shown = campaign.take(campaign.ann)["photo"]
    served, original = pixels_of(campaign.ann.download(shown["url"])), pixels_of(data)
    changed = (served != original).any(axis=2)
    assert changed[70:120, 70:120].mean() > 0.1 < changed[395:440, 210:400].mean()
    assert not changed[60:130, 300:450].any()
    assert campaign.ann.request("GET", f"photos/{shown['key']}/original").status == 403
    assert campaign.admin.download(f"photos/{shown['key']}/original") == data
    run_jobs("prefill")
    assert [one["text"] for one in campaign.take(campaign.ann)["labels"]["lines"]] == ["牛肉面"]


def test_a_covered_line_is_reported_and_illegible_until_the_blur_is_undone(campaign, detectors):
    data, labels = street()
    files = {"a.png": data, "labels.json": as_json({"a": labels}), "weak.csv": f"a.png,{PLATE}".encode()}
    campaign.bring(files, no_blur=False)
    assert run_jobs("blur")[0].report["problems"][0].startswith("a.png, line 1: a blur covers it")
    assert "lines_covered" in campaign.notices()
    exported = campaign.export()
    assert [one["transcription"] for one in json.loads(exported["labels.json"])["a"]] == ["###", "牛肉面"]
    assert not any(PLATE.encode() in content for content in exported.values())
    assert campaign.bring({"a.png": exported["images/a.png"]})["photos_known"] == 1

    image = campaign.image(campaign.images()[0]["id"])
    plate = next(cover for cover in image["covers"] if cover["kind"] == "plate")
    campaign.admin.delete(f"photos/{image['photo']['key']}/covers/{plate['id']}")
    assert campaign.exported()["a"][0]["transcription"] == PLATE


def test_without_detectors_photos_wait_out_of_review_training_and_exports_until_declared(
    campaign, no_detectors
):
    campaign.add(1, full=True, no_blur=False), campaign.add(1, full=True, standing="review", no_blur=False)
    campaign.add(1, tasks="weak", no_blur=False)
    assert "STREETSCRIBE_MODELS" in run_jobs("blur")[0].report["no_model"]
    assert "no_blur_model" in campaign.notices()
    assert (campaign.item(), campaign.take(campaign.ann, "weak")) == (None, None)
    with refused(409, code="blurring"):
        campaign.post("training", {"minutes": 1})
    campaign.post("exports", {})
    assert "wait to be blurred: 3" in run_jobs("export")[0].error
    sweeping.sweep()
    assert len(run_jobs("blur")) == 1

    assert campaign.admin.delete(f"{campaign.path}/blurring") == {"count": 3}
    assert all((campaign.item(), campaign.take(campaign.ann, "weak"), campaign.exported()))
    assert campaign.get("audit?topic=privacy")["results"][0]["action"] == "declared_anonymous"
    assert "no_blur_model" not in campaign.notices()


def test_jobs_share_the_photos_and_take_over_those_of_one_that_died(campaign, detectors, monkeypatch):
    monkeypatch.setattr(anonymity, "PHOTOS_A_JOB", 2)
    campaign.add(5, no_blur=False)
    first, second, third = (jobs.claim(job.pk) for job in Job.objects.filter(kind="blur").order_by("pk"))
    Image.objects.filter(pk__in=[card["id"] for card in campaign.images()[:4]]).update(blur_job=first)
    assert runner.run(second).report["photos"] == 1
    jobs.cancel(first), jobs.cancel(third)
    sweeping.sweep()
    assert [job.report["photos"] for job in run_jobs("blur")] == [2, 2]


def test_whoever_has_a_photo_can_blur_more_and_its_text_leaves_suggestions_and_review(campaign, settings):
    (suggested,) = campaign.add(1, full=True, standing="suggestions", tasks="full")
    (waiting,) = campaign.add(1, full=True, standing="review")
    before = campaign.take(campaign.ann)["photo"]
    with refused(404):
        campaign.cover(suggested, by=campaign.bob)
    after = campaign.cover(suggested, by=campaign.ann)
    assert after["url"] != before["url"]
    assert campaign.ann.download(before["url"]) == campaign.ann.download(after["url"]) != photo(1000)
    assert campaign.take(campaign.ann)["labels"]["lines"] == []
    campaign.cover(waiting, kind="plate")
    assert campaign.item()["labels"]["lines"] == [line("", illegible=True)]
    assert [event["what"] for event in campaign.image(suggested)["history"]] == [
        "added",
        "suggested",
        "cover_added",
    ]


def test_an_erased_photo_leaves_no_file_or_text_and_is_refused_in_any_copy(
    campaign, settings, django_capture_on_commit_callbacks
):
    files = {"a.jpg": photo(1, orientation=6), "labels.json": as_json({"a": [lsvt_line("秘密", box(5, 5))]})}
    campaign.bring(files, frame="upright")
    (image,) = (card["id"] for card in campaign.images())
    campaign.post("releases", {"name": "v1"}), run_jobs("release")
    url = campaign.cover(image)["url"]
    blurred = campaign.export()["images/a.jpg"]
    with django_capture_on_commit_callbacks(execute=True):
        assert campaign.post("images/erase", {"images": [image]}) == {"count": 1}
        for name, data in (("a.jpg", files["a.jpg"]), ("b.jpg", blurred)):
            assert campaign.bring({name: data})["problems"] == [
                f"{name}: this photo was erased for good, and is refused"
            ]
    assert (files_kept(settings), campaign.images()) == ([], [])
    assert Image.even_erased.get().annotations.get().labels == []
    assert campaign.admin.request("GET", url).status == 404


@pytest.mark.parametrize("stage", ["held", "filling", "in review", "last in review", "rework"])
def test_erasing_a_photo_at_any_stage_leaves_the_others_to_be_finished(campaign, stage):
    images = campaign.add(3, tasks="full")
    campaign.label(campaign.ann, {"held": 0, "filling": 1}.get(stage, 3))
    victim = images[0]
    if stage == "last in review":
        campaign.verdict(campaign.item()), campaign.verdict(campaign.item())
        victim = image_of(campaign.item())
    if stage == "rework":
        campaign.review(first_line_wrong)
        campaign.label(campaign.ann, 2)
        victim = images[2]
    held = campaign.take(campaign.ann) if stage == "held" else None
    campaign.post("images/erase", {"images": [victim]})
    assert_consistent()
    if held:
        with refused(409, "erased this photo", "erased"):
            campaign.submit(campaign.ann, held)
    while task := campaign.take(campaign.ann):
        campaign.submit(campaign.ann, task)
    while item := campaign.item():
        campaign.verdict(item)
    assert [card["full"] for card in campaign.images()] == ["accepted"] * 2
    assert_consistent()


def test_an_export_made_before_a_face_was_marked_is_not_handed_out(campaign, clock):
    (image,), (unlabelled,) = campaign.add(1, full=True), campaign.add(1)
    job = campaign.post("exports", {})
    run_jobs("export")
    clock.advance(seconds=1)
    campaign.cover(unlabelled)
    assert campaign.admin.download(f"jobs/{job['id']}/download")
    campaign.cover(image)
    with refused(409, "Export again", "outdated"):
        campaign.admin.download(f"jobs/{job['id']}/download")


def test_covered_text_survives_rework_and_an_import_of_the_export(campaign):
    def undo(image):
        shown = campaign.image(image)
        campaign.admin.delete(f"photos/{shown['photo']['key']}/covers/{shown['covers'][0]['id']}")

    (reworked,) = campaign.add(1, tasks="full")
    campaign.label(campaign.ann, 1)
    campaign.review(first_line_wrong)
    campaign.cover(reworked)
    task = campaign.take(campaign.ann)
    campaign.ann.post(f"leases/{task['lease']}/submit", {"lines": task["labels"]["lines"]})
    campaign.review()
    (imported,) = campaign.add(1, full=True)
    campaign.cover(imported)
    exported = campaign.export()
    assert json.loads(exported["manifest.json"])["not_held"] == {"covered": 2}
    assert campaign.bring(exported)["unchanged_labels"] == 2
    undo(reworked), undo(imported)
    assert [lines[0]["transcription"] for lines in campaign.exported().values()] == [line()["text"]] * 2


def test_keywords_that_hold_a_number_are_withheld_beside_a_blurred_plate(campaign):
    numbers = ["车牌皖A12345", "皖A12345 老王", "A12345", "皖a12345", "ABC-1234"]
    others = ["老王面馆", "7天酒店", "KFC", "13800138000"]
    keywords = as_json({"a": [{"transcription": text} for text in numbers + others]})
    campaign.bring({"a.jpg": photo(1), "keywords.json": keywords})
    campaign.cover(campaign.images()[0]["id"], kind="plate")
    assert [one["transcription"] for one in campaign.exported("keywords.json")["a"]] == others


def test_a_photo_declared_anonymous_by_mistake_is_blurred_and_keeps_its_marks(campaign, detectors):
    campaign.bring({"a.png": street()[0]}, tasks="full")
    (image,) = (card["id"] for card in campaign.images())
    campaign.cover(image)
    assert campaign.post("images/blur", {"images": [image]}) == {"count": 1}
    assert campaign.take(campaign.ann) is None
    run_jobs("blur")
    covers = campaign.image(image)["covers"]
    assert (covers[0]["by"], "plate" in {cover["kind"] for cover in covers}) == ("admin", True)
    assert campaign.take(campaign.ann)
    assert campaign.post("images/blur", {"images": [image]}) == {"count": 0}


def test_erasing_reaches_abandoned_uploads_and_the_copy_that_only_a_release_made(
    campaign, settings, django_capture_on_commit_callbacks
):
    abandoned = campaign.post("uploads")["id"]
    campaign.admin.send_files(abandoned, [("again.jpg", photo(1000))])
    with django_capture_on_commit_callbacks(execute=True):
        (image,) = campaign.add(1, full=True)
        key = campaign.cover(image)["key"]
        campaign.post("releases", {"name": "v1"}), run_jobs("release")
        campaign.admin.delete(f"photos/{key}/covers/{campaign.image(image)['covers'][0]['id']}")
        campaign.cover(image, box(30, 40))
        exported = campaign.export(release="v1")["images/1000.jpg"]
        campaign.post("images/erase", {"images": [image]})
    assert files_kept(settings) == []
    assert "erased for good" in campaign.bring({"back.jpg": exported})["problems"][0]
