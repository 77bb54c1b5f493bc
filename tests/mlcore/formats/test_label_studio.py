from pathlib import PurePath

import pytest
from django.core.files.storage import FileSystemStorage

from mlcore.formats.photo_names import NameIndex
from tests.mlcore.formats.files import gather
from tests.mlcore.formats.tool_files import CORNERS_IN_PERCENT, ORIGINAL, PERCENT, result, task, texts

FIRST, SECOND = PERCENT | ORIGINAL, PERCENT | ORIGINAL | {"y": 50}
POLYGON = {"points": CORNERS_IN_PERCENT} | ORIGINAL


def typed(text):
    return [result("x", "rectangle", **PERCENT), result("x", "textarea", text=[text], **PERCENT)]


def record(made="2024-01-01", **controls):
    return {"ocr": "a.jpg", "shop": "老王", "id": 1, **controls, "annotator": 1, "created_at": made}


def photos_of(images, photos):
    """The photos that each task's label fits, by its text, which is the task's position."""
    labels = gather({"a.json": [task(*typed(str(at)), image=one) for at, one in enumerate(images)]}, photos)
    index = NameIndex(list(map(PurePath, photos)))
    return {lines[0].text: [photos[at] for at in index.find(key)] for key, lines in labels.full.items()}


@pytest.mark.parametrize(
    "name",
    ["IMG_1 (2).jpg", "总店（东门）.jpg", "Joe's café #1.JPG", "门" * 90 + ".jpg", "a" * 90 + " v1.2.jpg"],
    ids=range(5),
)
@pytest.mark.parametrize(
    "prefix", ["/data/", "/ls/data/", "https://host/data/", "", "/storage-data/uploaded/?filepath="]
)
def test_a_renamed_upload_finds_its_photo(name, prefix, tmp_path):
    class Storage(FileSystemStorage):
        def exists(self, name):
            return False

    storage = Storage(tmp_path)
    path = storage.get_available_name(storage.generate_filename(f"upload/12/0a1b2c3d-{name}"), max_length=100)
    assert photos_of([prefix + path], ["other.jpg", f"day/{name}"]) == {"0": [f"day/{name}"]}


def test_photos_that_are_renamed_alike_both_fit_each_label():
    photos = ["IMG_1 (2).jpg", "IMG_1_2.jpg"]
    images = [f"/data/upload/1/{prefix}-IMG_1_2.jpg" for prefix in ("0a1b2c3d", "ffffffff")]
    assert photos_of(images, photos) == {"0": photos, "1": photos}


def test_photos_from_label_studios_own_folder_keep_their_prefix():
    photos = ["1/0a1b2c3d-a.jpg", "1/ffffffff-a.jpg"]
    assert photos_of([f"/data/upload/{one}" for one in photos], photos) == {"0": photos[:1], "1": photos[1:]}


def test_an_export_beside_its_photos_tells_those_of_one_name_apart():
    files = {f"{day}/a.json": [task(*typed(day), image=f"/data/upload/1/0000000{day}-1.jpg")] for day in "12"}
    assert texts(gather(files, ["1/1.jpg", "2/1.jpg"]).full) == {"1/1.jpg": ["1"], "2/1.jpg": ["2"]}


@pytest.mark.parametrize(
    "image", ["/ls/data/local-files/?d=day/a+b.jpg", "/tasks/1/resolve/?fileuri=czM6Ly94L2ErYi5qcGc="]
)
def test_a_storage_address_names_the_photo(image):
    assert gather({"a.json": [task(image=image)]}).full == {"a+b": []}


def test_only_submitted_work_is_a_label():
    work = [{"result": typed("面馆")}]
    tasks = [
        {"data": {"ocr": "drafted.jpg"}, "annotations": [], "drafts": work, "predictions": work},
        {"data": {"ocr": "predicted.jpg"}, "annotations": [], "predictions": work},
        {"data": {"ocr": "skipped.jpg"}, "annotations": [work[0] | {"was_cancelled": True}]},
        {"data": {"ocr": "new.jpg"}, "annotations": [], "drafts": [3], "predictions": [4]},
    ]
    labels = gather({"a.json": tasks})
    assert (labels.full, labels.untouched, labels.problems) == ({}, 2, [])
    assert (list(labels.unfinished), list(labels.suggested)) == (["drafted"], ["predicted"])


@pytest.mark.parametrize(
    ("controls", "expected"),
    [
        ({"bbox": [FIRST], "transcription": "甲"}, ["甲"]),
        ({"where": [FIRST, SECOND], "reads": ["甲", "乙"], "language": ["zh", "zh"]}, ["甲", "乙"]),
        ({"bbox": [FIRST, SECOND], "text": ["甲", SECOND | {"text": ["乙", "丙"]}]}, ["甲", "乙 丙"]),
        (
            {"label": [FIRST | {"labels": ["Illegible"]}, SECOND | {"labels": ["Text"]}], "text": "乙"},
            [None, "乙"],
        ),
        ({}, []),
    ],
)
def test_json_min_gives_each_region_its_text(controls, expected):
    labels = gather({"a.json": [record(**controls)]})
    assert (texts(labels.full), labels.problems) == ({"a": expected}, [])


def test_json_min_takes_the_order_from_the_control_that_has_every_region():
    controls = {"bbox": [SECOND], "poly": [POLYGON], "label": [POLYGON, SECOND], "text": ["上", "下"]}
    lines = gather({"a.json": [record(**controls)]}).full["a"]
    assert [(line.text, line.points[0][1]) for line in lines] == [("上", 10), ("下", 50)]


@pytest.mark.parametrize(
    "controls",
    [{"bbox": [FIRST, SECOND], "text": "甲"}, {"bbox": [SECOND], "poly": [POLYGON], "text": ["甲", "乙"]}],
)
def test_json_min_never_guesses_whose_text_is_whose(controls):
    labels = gather({"a.json": [record(**controls)]})
    assert (labels.full, texts(labels.unfinished)) == ({}, {"a": ["", ""]})
    assert "not JSON-MIN" in labels.problems[0]


def test_json_min_takes_the_newest_annotation_and_none_from_an_untouched_task():
    records = [
        record("2024-01-02", bbox=[FIRST], text="新"),
        record("2024-01-01", bbox=[FIRST], text="旧"),
        {"ocr": "b.jpg", "id": 2, "annotator": None, "annotation_id": None},
    ]
    labels = gather({"a.json": records})
    assert (texts(labels.full), labels.untouched, labels.problems) == ({"a": ["新"]}, 1, [])


def test_json_min_does_not_take_a_choice_for_the_text():
    records = [record(bbox=[FIRST], light="day") | {"ocr": f"{number}.jpg"} for number in range(3)]
    assert "--text-field" in gather({"a.json": records}).unreadable[0]
