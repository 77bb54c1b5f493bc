"""Previews, archives, contributions, and imports that are run again."""

import base64
import io
import zipfile

import numpy as np
import pytest
from PIL import Image as Picture
from urllib3 import encode_multipart_formdata

from annotation.images import files
from annotation.jobs.models import Job
from tests.campaign import run_jobs
from tests.pictures import as_json, box, lsvt_line, photo


def archive(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return file.getvalue()


def test_a_preview_draws_the_labels_and_stores_nothing_and_its_pictures_go_with_the_upload(campaign):
    rows = "5,5,60,5,60,30,5,30,招牌".encode("gbk")
    upload = campaign.post("uploads")["id"]
    campaign.admin.send_files(
        upload, [("set.zip", archive({"a.jpg": photo(1), "gt_a.txt": rows, "gt_b.txt": rows}))]
    )
    campaign.admin.post(f"uploads/{upload}/preview", {})
    report = run_jobs("preview")[0].report
    assert (report["photos"], report["full_labels"], report["problem_count"]) == (1, 1, 1)
    assert (list(report["formats"]), campaign.images()) == (["ICDAR 2015"], [])
    drawn = np.asarray(Picture.open(io.BytesIO(base64.b64decode(report["pictures"][0]["jpeg"]))))
    assert np.abs(drawn[30, 15:50].mean(axis=0) - (0x3E, 0xE6, 0xA8)).max() < 60

    campaign.admin.post(f"uploads/{upload}/import", {"no_blur": True})
    assert run_jobs("import")[0].report["full_labels"] == 1
    assert not Job.objects.filter(kind="preview").exists()


def test_an_import_that_is_run_again_decodes_only_what_is_new(campaign, monkeypatch):
    campaign.bring({"1.jpg": photo(1)})
    decoded, store = [], files.store
    monkeypatch.setattr(
        files, "store", lambda project, name, *rest: decoded.append(name) or store(project, name, *rest)
    )
    report = campaign.bring(
        {"1.jpg": photo(1), "2.jpg": photo(2), "labels.json": as_json({"1": [lsvt_line()]})}
    )
    assert (decoded, report["photos_known"], report["full_labels"]) == (["2.jpg"], 1, 1)


def test_a_label_for_a_picture_of_another_size_is_left_out_and_a_stated_size_settles_the_frame(
    campaign, models_folder
):
    def labelme(name, width, height):
        shapes = [{"label": "招牌", "points": box(5, 5), "shape_type": "polygon"}]
        return as_json({"imagePath": name, "imageWidth": width, "imageHeight": height, "shapes": shapes})

    turned = photo(2, orientation=6)
    width, height = Picture.open(io.BytesIO(turned)).size
    report = campaign.bring(
        {
            "a.jpg": photo(1),
            "a.json": labelme("a.jpg", 4000, 3000),
            "b.jpg": turned,
            "b.json": labelme("b.jpg", width, height),
        }
    )
    assert report["problems"] == ["a.jpg: its label is for a picture of 4000 x 3000 pixels, and is left out"]
    assert max(x for x, _y in campaign.exported()["b"][0]["points"]) == height - 5


def test_only_a_member_who_is_allowed_contributes_and_their_photos_wait_to_be_blurred(campaign):
    body, kind = encode_multipart_formdata([("files", ("店.jpg", photo(1))), ("files", ("x.jpg", b"no"))])

    def contribute():
        return campaign.ann.request(
            "POST", f"{campaign.path}/contributions", body=body, headers={"Content-Type": kind}
        )

    assert contribute().status == 403
    campaign.admin.put(f"{campaign.path}/members/{campaign.ann.user.pk}/contributor")
    answer = contribute().json()
    assert (answer["received"], answer["refused"][0][:12]) == (1, "x.jpg: not a")
    (card,) = campaign.get(f"images?person={campaign.ann.user.pk}")["results"]
    assert (card["name"], card["privacy"], Job.objects.filter(kind="blur").count()) == (
        "店.jpg",
        "waiting",
        1,
    )
    assert campaign.ann.request("GET", card["thumbnail"]).status == 404


def paddle_row(path, text):
    return f"{path}\t".encode() + as_json([{"transcription": text, "points": box()}])


def test_a_label_never_lands_on_a_photo_of_that_name_in_another_folder(campaign):
    stray = {"day2/Label.txt": paddle_row("day2/1.jpg", "乙")}
    campaign.bring({"day1/1.jpg": photo(1)})
    for beside in ({}, {"day1/1.jpg": photo(1), "day2/3.jpg": photo(3)}):
        assert campaign.bring(stray | beside)["problems"] == ['The label "day2/1" has no photo.']
    campaign.bring({"day2/1.jpg": photo(4)})
    assert campaign.bring(stray | {"day1/Label.txt": paddle_row("day1/1.jpg", "甲")})["problems"] == []
    labelled = [campaign.accepted(card["id"]) for card in campaign.images()]
    assert [labels[0]["lines"][0]["text"] for labels in labelled if labels] == ["甲", "乙"]


def test_a_preview_lists_what_the_import_then_leaves_out(campaign):
    shape = {"label": "招牌", "points": box(), "shape_type": "polygon"}
    resized = {"shapes": [shape], "imagePath": "7.jpg", "imageWidth": 500, "imageHeight": 400}
    files = {f"{n}.jpg": photo(n) for n in range(8)} | {"7.json": as_json(resized), "z.jpg": photo(9)[:300]}
    upload = campaign.post("uploads")["id"]
    campaign.admin.send_files(upload, list(files.items()))
    campaign.admin.post(f"uploads/{upload}/preview", {})
    foreseen, done = run_jobs("preview")[0].report, campaign.bring(files)
    assert (sorted(foreseen["problems"]), foreseen["full_labels"]) == (sorted(done["problems"]), 0)
    assert done["problem_count"] == 2


def test_an_export_counts_only_what_its_format_holds(campaign):
    campaign.add(2, full=True), campaign.add(1, weak=True)
    counts = campaign.exported("manifest.json", format="coco")["counts"]
    assert (counts["images"], counts["weak_labels"], counts["left_out_images"]) == (2, 0, 1)


def test_an_export_counts_as_unchecked_only_photos_that_it_holds(campaign):
    campaign.add(2, full=True, weak=True), campaign.add(3, weak=True)
    counts = campaign.exported("manifest.json", format="icdar2015")["counts"]
    assert [counts[key] for key in ("images", "unchecked", "full_labels", "weak_labels")] == [2, 2, 2, 0]


@pytest.mark.parametrize("previewed", [True, False])
def test_a_corrected_label_file_wins_over_the_one_that_was_sent_before(campaign, previewed):
    upload = campaign.post("uploads")["id"]
    wrong = as_json({"a": [lsvt_line("错")], "b": [lsvt_line("删")]})
    campaign.admin.send_files(upload, [("a.jpg", photo(1)), ("b.jpg", photo(2)), ("labels.json", wrong)])
    if previewed:
        campaign.admin.post(f"uploads/{upload}/preview", {})
    campaign.admin.send_files(upload, [("labels.json", as_json({"a": [lsvt_line("对")]}))])
    campaign.admin.post(f"uploads/{upload}/import", {"no_blur": True}), run_jobs("import")
    texts = {key: lines[0]["transcription"] for key, lines in campaign.exported().items()}
    assert texts == ({"a": "对"} if previewed else {"a": "对", "b": "删"})


def test_the_report_says_once_that_directions_could_not_be_checked(campaign, monkeypatch, tmp_path):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    turned = as_json([{"transcription": "老王面馆", "points": box()[2:] + box()[:2]}])
    labels = b"\n".join(f"{number}.jpg\t".encode() + turned for number in (1, 2))
    report = campaign.bring({"1.jpg": photo(1), "2.jpg": photo(2), "Label.txt": labels})
    assert ["could not be checked" in problem for problem in report["problems"]] == [True]
