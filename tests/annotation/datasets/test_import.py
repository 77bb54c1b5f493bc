import io

import numpy as np
import pytest
from PIL import Image

from annotation.datasets.tasks import sweep
from annotation.jobs import runner
from annotation.jobs.models import Job
from annotation.labeling.models import Annotation
from tests.campaign import refused, run_jobs
from tests.pictures import as_json, box, encoded, line, lsvt_line, photo, picture


def labels_by_name(campaign):
    details = [campaign.image(image["id"]) for image in campaign.images()]
    return [(one["name"], [label["labels"] for label in one["annotations"]]) for one in details]


def test_a_bad_photo_is_named_litter_is_passed_over_and_the_rest_go_in(campaign):
    good = {
        "blank.png": encoded(Image.new("RGB", (1, 1)), "PNG"),
        "rgba.png": encoded(picture(1).convert("RGBA"), "PNG"),
        "grey.jpg": encoded(picture(2).convert("L")),
        "cmyk.jpg": encoded(picture(3).convert("CMYK")),
        "../deep.tif": encoded(
            Image.fromarray(np.asarray(picture(4))[..., 0].astype(np.uint16) << 8), "TIFF"
        ),
    }
    bad = {"cut.jpg": photo(5)[:-200], "empty.jpg": b"", "notes.doc": b"x"}
    report = campaign.bring(
        good | bad | {"notes.txt": b"x", "__MACOSX/._a.jpg": b"x", "Thumbs.db": b"x", "a/.DS_Store": b"x"}
    )
    assert (report["photos_added"], report["passed_over"]) == (len(good), ["notes.txt"])
    assert {problem.partition(":")[0] for problem in report["problems"]} == set(bad)
    for image in campaign.images():
        assert Image.open(io.BytesIO(campaign.admin.download(image["thumbnail"]))).format == "JPEG"


def test_what_does_not_pair_up_or_parse_is_listed_and_the_rest_goes_in(campaign):
    flat = lsvt_line(points=[[1, 1], [2, 2], [3, 3]])
    labels = {"a": [lsvt_line(), {"points": "?"}], "c": [flat, lsvt_line()], "ghost": [lsvt_line()]}
    files = {"a.jpg": photo(1), "b.jpg": photo(2), "c.jpg": photo(3), "labels.json": as_json(labels)}
    report = campaign.bring(files | {"broken.json": b'{\n"a": [}'})
    assert report["problems"] == [
        "broken.json: it is not valid JSON: line 2, column 7",
        "labels.json: a, line 2: expected three or more points, each as [x, y]",
        'The label "ghost" has no photo.',
        "c.jpg, line 1: the polygon has no area",
    ]
    assert (report["unlabelled"], report["full_labels"]) == (["b.jpg"], 2)


def test_an_image_whose_every_line_is_broken_is_not_labelled_as_having_no_text(campaign):
    labels = {"a": [lsvt_line(points=box(500, 500, 600, 600))], "b": [lsvt_line("\0")]}
    assert (
        campaign.bring({"a.jpg": photo(1), "b.jpg": photo(2), "x.json": as_json(labels)})["full_labels"] == 0
    )


def test_a_key_that_fits_two_photos_is_not_guessed_at(campaign):
    files = {"a/1.jpg": photo(1), "b/1.jpg": photo(2)}
    assert "fits several photos" in campaign.bring(files | {"x.json": as_json({"1": []})})["problems"][0]
    campaign.bring(files | {"x.json": as_json({"b/1": [lsvt_line()]})})
    assert labels_by_name(campaign) == [("1.jpg", []), ("1.jpg", [{"lines": [line()]}])]


def test_two_keys_that_fit_one_photo_are_not_guessed_at(campaign):
    labels = {"a/1": [lsvt_line("甲")], "b/1": [lsvt_line("乙")]}
    report = campaign.bring({"1.jpg": photo(), "x.json": as_json(labels)})
    assert (report["full_labels"], report["problems"]) == (
        0,
        ["1.jpg: several labels fit it (a/1, b/1), and none is used"],
    )


def test_lsvts_full_and_weak_sets_may_reuse_a_stem(campaign):
    files = {
        "train_full_images_0/gt_1.jpg": photo(1),
        "train_weak_images_3/gt_1.jpg": photo(2),
        "train_full_labels.json": as_json({"gt_1": [lsvt_line()]}),
        "train_weak_labels.json": as_json({"gt_1": [{"transcription": "店"}]}),
    }
    assert campaign.bring(files)["problems"] == []
    assert [(image["full"], image["weak"]) for image in campaign.images()] == [
        ("accepted", None),
        (None, "accepted"),
    ]


def test_a_full_label_whose_photo_is_missing_stays_off_the_weak_photo_of_that_stem(campaign):
    files = {"train_weak_images_0/gt_1.jpg": photo(), "full.json": as_json({"gt_1": [lsvt_line()]})}
    report = campaign.bring(files)
    assert (report["full_labels"], report["problem_count"]) == (0, 1)


def test_photos_with_only_keywords_stay_in_train(campaign):
    files = {"a.jpg": photo(), "keywords.json": as_json({"a": [{"transcription": "店"}]})}
    (problem,) = campaign.bring(files, split="val")["problems"]
    assert "always in train" in problem
    assert campaign.images()[0]["split"] == "train"


def test_a_cancelled_import_deals_and_sends_to_review_what_it_stored(campaign, monkeypatch):
    def cancel(attempt, share):
        campaign.admin.post(f"jobs/{attempt.job.pk}/cancel")
        raise runner.JobSuperseded

    monkeypatch.setattr(runner.Attempt, "progress", cancel)
    files = {"a.jpg": photo(), "x.json": as_json({"a": [lsvt_line()]})}
    campaign.admin.upload(campaign.id, files, standing="review")
    assert run_jobs("import")[0].state == "cancelled"
    assert campaign.images()[0]["split"] is not None
    assert campaign.chunks()[0]["state"] == "in_review"


def test_importing_twice_changes_nothing(campaign):
    files = {"a.jpg": photo(), "x.json": as_json({"a": [lsvt_line(points=box(-5, 0.333, 40, 30))]})}
    assert campaign.bring(files)["mended_polygons"] == 1
    assert (campaign.bring(files)["unchanged_labels"], Annotation.objects.count()) == (1, 1)


def test_an_import_replaces_untouched_tasks_but_never_peoples_work(campaign):
    campaign.set(working_alone=True)
    campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 1), campaign.take(campaign.ann)
    labels = {image["name"]: [lsvt_line("外来")] for image in campaign.images()}
    report = campaign.bring({"x.json": as_json(labels)})
    assert (report["full_labels"], report["problem_count"]) == (1, 2)
    assert campaign.take(campaign.bob) is None


def test_tasks_go_only_to_photos_that_lack_such_a_label(campaign):
    files = {"a.jpg": photo(1), "b.jpg": photo(2), "x.json": as_json({"a": []})}
    assert [campaign.bring(files, tasks="full")["tasks"] for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_label_on_the_stored_pixels_lands_on_its_text_in_the_served_photo(campaign, orientation):
    stored = Image.new("L", (96, 64))
    stored.paste(255, (8, 16, 40, 24))
    label = as_json({"a": [lsvt_line(points=box(8, 16, 40, 24))]})
    campaign.bring({"a.jpg": encoded(stored, orientation=orientation), "x.json": label}, frame="stored")
    image = campaign.image(campaign.images()[0]["id"])
    served = Image.open(io.BytesIO(campaign.admin.download(image["photo"]["url"])))
    points = np.array(image["annotations"][0]["labels"]["lines"][0]["points"])
    assert served.point(lambda value: value > 128).getbbox() == (*points.min(axis=0), *points.max(axis=0))
    assert (served.size, dict(served.getexif())) == ((image["photo"]["width"], image["photo"]["height"]), {})


def test_a_rotated_photos_frame_is_told_by_the_bounds_or_asked_for(campaign):
    labels = {"wide": [lsvt_line(points=box(70, 10, 90, 20))], "either": [lsvt_line()]}
    files = {"wide.jpg": photo(1, orientation=6), "either.jpg": photo(2, orientation=6)}
    report = campaign.bring(files | {"x.json": as_json(labels)})
    assert [problem[:10] for problem in report["problems"] if "--frame" in problem] == ["either.jpg"]
    assert dict(labels_by_name(campaign)) == {
        "either.jpg": [],
        "wide.jpg": [{"lines": [line(points=[[54, 70], [54, 90], [44, 90], [44, 70]])]}],
    }


def test_a_thousand_files_are_imported_in_the_background(campaign):
    tiny = {f"{n}.bmp": encoded(Image.new("RGB", (1 + n % 40, 1 + n // 40)), "BMP") for n in range(1000)}
    job = campaign.admin.upload(campaign.id, tiny)
    assert (job["state"], campaign.images()) == ("queued", [])
    run_jobs("import")
    assert campaign.get("progress")["images"] == 1000


def test_an_uploads_requests_can_be_repeated_but_nothing_is_added_once_it_starts(campaign):
    upload = campaign.post("uploads")["id"]
    with refused(400, "no files"):
        campaign.admin.post(f"uploads/{upload}/import", {})
    with refused(400, "at most 100 files"):
        campaign.admin.send_files(upload, [("a.jpg", b"")] * 101)
    for _ in range(2):
        campaign.admin.send_files(upload, [("a.jpg", photo())])
    assert len({campaign.admin.post(f"uploads/{upload}/import", {})["id"] for _ in range(2)}) == 1
    with refused(409, code="upload_started"):
        campaign.admin.send_files(upload, [("b.jpg", photo(1))])
    run_jobs("import")
    assert Job.objects.get(kind="import").report.items() >= {"photos_added": 1, "photos_known": 0}.items()


def test_uploaded_files_go_once_imported_or_abandoned(campaign, clock, settings):
    campaign.add(1)
    campaign.admin.send_files(campaign.post("uploads")["id"], [("a.jpg", photo())])
    for days, kept in ((2, 1), (2, 0)):
        clock.advance(days=days)
        sweep()
        assert len(list(settings.MEDIA_ROOT.glob("projects/*/uploads/*"))) == kept


def test_the_report_is_in_the_language_of_the_admin_who_asked(campaign):
    campaign.admin.headers["Accept-Language"] = "zh-CN"
    assert campaign.bring({"a.jpg": b"x"})["problems"][0].startswith("a.jpg: 不是 JPEG")
