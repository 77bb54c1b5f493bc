"""What an import makes of unfinished work, click orders, encodings and our own exports."""

import io
import json

import pytest
from PIL import Image as Picture

from annotation.datasets import orientation
from tests.campaign import refused, run_jobs
from tests.mlcore.boards import Board
from tests.pictures import as_json, box, lsvt_line, photo


def labelme(name, points, text):
    shape = {"label": text, "shape_type": "polygon", "points": points}
    return as_json({"version": "5.5.0", "imagePath": name, "shapes": [shape]})


def test_a_line_without_text_makes_its_photo_a_task_with_all_its_boxes(campaign):
    lines = [lsvt_line("有字"), lsvt_line("", box(10, 35, 50, 55))]
    files = {"a.jpg": photo(1), "b.jpg": photo(2), "labels.json": as_json({"a": lines, "b": lines[:1]})}
    report = campaign.bring(files)
    assert [report[key] for key in ("full_labels", "unfinished_labels", "tasks")] == [1, 1, 1]
    assert list(campaign.exported()) == ["b"]
    assert campaign.bring(files)["tasks"] == 0
    assert [line["text"] for line in campaign.take(campaign.ann)["labels"]["lines"]] == ["有字", ""]


@pytest.mark.parametrize("no_text", [False, True])
def test_an_empty_frame_is_no_label_unless_the_admin_says_so(campaign, no_text):
    images = [{"id": 1, "file_name": "a.jpg"}, {"id": 2, "file_name": "b.jpg"}]
    coco = {"images": images, "annotations": [{"image_id": 1, "bbox": [10, 10, 40, 20], "text": "招牌"}]}
    files = {"a.jpg": photo(1), "b.jpg": photo(2), "coco.json": as_json(coco)}
    report = campaign.bring(files, tasks="full", empty_is_no_text=no_text)
    expected = [2, 0, 0, []] if no_text else [1, 1, 1, ["b.jpg"]]
    assert [report[key] for key in ("full_labels", "untouched_frames", "tasks", "unlabelled")] == expected


@pytest.mark.parametrize("format", ["coco", "labelme", "lsvt"])
def test_our_own_export_comes_back_whole_and_only_its_own_photos_skip_the_search(campaign, format):
    labels = {"a": [], "b": [lsvt_line("倒", box()[2:] + box()[:2])]}
    campaign.bring({"a.jpg": photo(1), "b.jpg": photo(2), "labels.json": as_json(labels)})
    exported, before = campaign.export(format=format), campaign.exported()
    other = type(campaign)("Other", campaign.admin)
    report = other.bring(exported | {"added.jpg": photo(3)}, no_blur=False)
    assert (report["photos_exported"], report["problems"], other.get("progress")["blurring"]) == (2, [], 1)
    assert other.exported() == before


@pytest.mark.parametrize("with_model", [True, False])
def test_clicked_polygons_start_at_their_texts_top_left(
    campaign, models_folder, monkeypatch, tmp_path, with_model
):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(models_folder if with_model else tmp_path))
    board = Board()
    line = board.write("兰州牛肉面", 100, 200)
    height, width = board.pixels.shape[:2]
    upright, turned = (
        [list(point) for point in line.points],
        [[width - x, height - y] for x, y in line.points],
    )
    files = {}
    for name, pixels, points in (("a", board.pixels, upright), ("b", board.pixels[::-1, ::-1], turned)):
        Picture.fromarray(pixels).save(file := io.BytesIO(), "PNG")
        files |= {
            f"{name}.png": file.getvalue(),
            f"{name}.json": labelme(f"{name}.png", points[2:] + points[:2], line.text),
        }
    assert campaign.bring(files)["turned_polygons"] == 1 + with_model
    exported = campaign.exported()
    assert exported["a"][0]["points"] == upright
    assert (exported["b"][0]["points"] == turned) == with_model
    assert campaign.bring(files)["unchanged_labels"] == 2


def test_level_lines_are_no_longer_read_once_many_have_proved_right(campaign, models_folder, monkeypatch):
    read = []
    monkeypatch.setattr(orientation, "TRUSTED_AFTER", 2)
    monkeypatch.setattr("annotation.workflows.importing.BATCH", 1)
    monkeypatch.setattr(
        orientation.start_corner, "orient_by_recognition", lambda group, line: read.append(line.text) or line
    )
    files = {f"{n}.jpg": photo(n) for n in range(5)}
    files |= {
        f"{n}.json": labelme(f"{n}.jpg", box()[::-1] if n < 4 else box()[2:] + box()[:2], f"第{n}")
        for n in range(5)
    }
    campaign.bring(files)
    assert read == ["第0", "第1", "第4"]


def test_preview_and_report_name_the_encoding_and_say_when_no_label_is_taken(campaign):
    files = {"a.jpg": photo(1), "gt_a.txt": "10,10,50,10,50,30,10,30,大同水果行".encode("big5")}
    upload = campaign.post("uploads")["id"]
    campaign.admin.send_files(upload, list(files.items()))
    with refused(400, "no encoding called"):
        campaign.admin.post(f"uploads/{upload}/preview", {"encoding": "klingon"})
    for options in ({}, {"encoding": "big5"}):
        campaign.admin.post(f"uploads/{upload}/preview", options)
    for report in (
        *(job.report for job in run_jobs("preview")),
        campaign.bring(files),
        campaign.bring(files, encoding="big5"),
    ):
        told = [report[key] for key in ("encodings", "samples", "full_labels", "all_labels_refused")]
        assert told in ([{}, [], 0, True], [{"Big5": 1}, ["大同水果行"], 1, False])
        assert ("--encoding" in json.dumps(report["problems"])) == report["all_labels_refused"]
    assert campaign.exported()["a"][0]["transcription"] == "大同水果行"
