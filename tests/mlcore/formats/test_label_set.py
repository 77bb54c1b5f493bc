import json
from pathlib import PurePath

import pytest

from mlcore.formats import label_set
from mlcore.io.sources import list_sources
from mlcore.messages import InputError
from tests.mlcore.formats.files import gather
from tests.pictures import box, lsvt_line, write_files


def row(text):
    return f"10,10,50,10,50,30,10,30,{text}\n"


def listed(path, text):
    return f"{path}\t{json.dumps([{'points': box(), 'transcription': text}])}\n"


def texts(labels):
    return {key: "".join(line.text for line in lines) for key, lines in labels.full.items()}


def test_companions_and_notes_are_passed_over(tmp_path):
    files = {
        "fileState.txt": "C:\\day\\a.jpg\t1\n",
        "rec_gt.txt": "crop_img/a_crop_0.jpg\t招牌\n",
        "gt_crops.txt": "a_0.jpg\t招牌\n",
        "dict.txt": '1\n2\n"\n{\n招\n',
        "README.txt": "Rows are like this:\n" + row("招牌"),
        "README.md": "# A release",
        "SHA256SUMS": "0123  images/a.jpg",
        "empty.txt": "",
        "rec.json": {"metainfo": {"task_name": "textrecog"}, "data_list": [{"img_path": "a.jpg"}]},
        "rec.jsonl": {"filename": "a.jpg", "text": "招牌"},
    }
    labels = gather(files)
    assert sorted(labels.passed_over) == sorted(files)
    assert (labels.full, labels.weak, labels.unreadable) == ({}, {}, [])
    with pytest.raises(InputError, match="none of the label formats"):
        label_set.read_strict(write_files(tmp_path, {"README.txt": b"Hello"}))


def test_an_empty_file_says_no_text_by_its_name_or_among_others():
    labels = gather({"a/gt_1.txt": "\r\n", "b/2.txt": "", "b/3.txt": row("三"), "c/4.txt": ""})
    assert (texts(labels), labels.passed_over) == ({"1": "", "2": "", "3": "三"}, ["c/4.txt"])


@pytest.mark.parametrize(("left", "text", "disputed"), [(10.9, "甲", 0), (12, "甲", 1), (10, "乙", 1)])
def test_two_formats_agree_to_within_rounding(left, text, disputed):
    labels = gather({"Label.txt": listed("day/a.jpg", "甲"), "all.json": {"a": [lsvt_line(text, box(left))]}})
    assert (labels.full["a"][0].points[0][0], len(labels.disputed)) == (left, disputed)


def test_paths_are_kept_only_where_a_stem_is_shared():
    rows = listed("a/1.jpg", "甲") + listed("b/1.jpg", "乙") + listed("b/2.jpg", "丙")
    assert texts(gather({"Label.txt": rows})) == {"a/1.jpg": "甲", "b/1.jpg": "乙", "2": "丙"}


def test_a_photo_that_is_listed_twice_keeps_its_first_label():
    labels = gather({"Label.txt": listed("1.jpg", "甲") + listed("1.jpg", "乙")})
    assert texts(labels) == {"1": "甲"}
    assert "line 2" in labels.problems[0]


@pytest.mark.parametrize(
    ("files", "photos"),
    [
        (("a/1.txt", "a/b/1.txt"), ("a/1.jpg", "a/b/1.jpg")),
        (("day_1/gt/gt_1.txt", "day_1_b/gt/gt_1.txt"), ("day_1/images/1.jpg", "day_1_b/images/1.jpg")),
        (
            ("ch4_training_gt/gt_1.txt", "ch4_test_gt/gt_1.txt"),
            ("ch4_training_images/1.jpg", "ch4_test_images/1.jpg"),
        ),
    ],
)
def test_photos_of_one_name_get_the_labels_from_the_folders_like_theirs(files, photos):
    labels = gather({name: row(number) for number, name in enumerate(files)}, photos)
    assert (texts(labels), labels.disputed) == ({photos[0]: "0", photos[1]: "1"}, [])


def test_of_two_labels_for_the_one_photo_the_nearer_counts():
    labels = gather({"test/gt_1.txt": row("甲"), "train/gt_1.txt": row("乙")}, ["train/1.jpg"])
    assert (texts(labels), labels.splits, labels.disputed) == (
        {"1": "乙"},
        {"1": "train"},
        ["test/gt_1.txt: 1"],
    )


@pytest.mark.parametrize(
    ("files", "splits"),
    [
        ({"test/gt_1.txt": ""}, {}),
        ({"test/training/gt_1.txt": "", "test/valid/gt_2.txt": ""}, {"1": "train", "2": "val"}),
        ({"train_data/Label.txt": listed("1.jpg", "甲")}, {}),
        ({"val2017.txt": listed("1.jpg", "甲")}, {"1": "val"}),
        ({"train_full_labels.json": {"1": []}}, {}),
        (
            {
                "val.txt": listed("1.jpg", "甲"),
                "manifest.json": {"format": label_set.MANIFEST_FORMAT, "splits": {"1": "test"}},
            },
            {"1": "test"},
        ),
    ],
)
def test_splits_come_from_a_manifest_or_a_layout_and_not_from_a_stray_word(files, splits):
    assert gather(files).splits == splits


@pytest.mark.parametrize(
    ("sample", "format", "photos", "lines"),
    [
        ("exif", "LSVT", 2, 2),
        ("icdar2013", "ICDAR 2013", 5, 21),
        ("icdar2015", "ICDAR 2015", 100, 1037),
        ("icdar2015_train", "ICDAR 2015", 4, 25),
        ("labelme", "LabelMe", 4, 25),
        ("labelme_signs", "LabelMe", 10, 88),
        ("mmocr", "MMOCR", 10, 82),
        ("ppocrlabel", "PaddleOCR", 6, 6),
        ("rects", "ReCTS", 4, 21),
        ("xanylabeling", "X-AnyLabeling", 2, 55),
    ],
)
def test_real_files_are_read_whole(real_data, sample, format, photos, lines):
    folder = real_data / "data/formats" / sample
    labels = label_set.read_strict(folder)
    assert (labels.formats.most_common()[0][0], len(labels.full)) == (format, photos)
    assert sum(map(len, labels.full.values())) == lines
    assert {
        photo.name.stem for photo in list_sources(folder) if "images" in photo.name.parts
    } <= labels.full.keys()


@pytest.mark.parametrize(
    ("sample", "truth"),
    [
        ("icdar2015", "icdar2015/val/labels.json"),
        ("labelme_signs", "signs/val/labels.json"),
        ("rects", "signs/val/labels.json"),
        ("labelme", "formats/icdar2015_train"),
    ],
)
def test_real_files_give_the_labels_that_their_set_has_in_another_format(real_data, sample, truth):
    found = label_set.read_strict(real_data / "data/formats" / sample).full
    assert found.items() <= label_set.read_strict(real_data / "data" / truth).full.items()


def test_a_tools_crops_are_told_from_photos():
    crops = {PurePath("day/crop_img/1_crop_0.jpg"), PurePath("crop_img/店_crop_12.jpg")}
    others = map(PurePath, ("day/1.jpg", "day/1_crop_0.jpg", "crop_img/field.jpg", "day/rec_gt.txt"))
    assert label_set.tool_crops([*crops, *others]) == crops
