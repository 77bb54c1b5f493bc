import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.formats import exports
from mlcore.photos import decode
from mlcore.regions import Keyword, Region, as_points
from tests.mlcore.formats.files import BOX, CURVE, MATCH, ONE_OF_EACH, PHOTO, export, item, read_back
from tests.pictures import box, write_files

READABLE = [
    format for format in exports.FORMATS if format not in ("paddleocr-rec", "paddleocr-kie", "sign-sheet")
]
PLAIN = ['1,000 "元"', "𠮷", "=1+1", "<b>", "3#楼", "a\\", "12", "[]", ""]
AWKWARD = [
    *PLAIN,
    "a\tb",
    "a\nb",
    "a\u2028b",
    " a ",
    "###",
    "*",
    '1,"a"',
    "1,2,3,4,5,6,7",
    "TEMPORARY",
    "text",
]
FULL_ONLY = {"photos", "weak_labels", "masks", "matches"}

texts = st.sampled_from(AWKWARD) | st.text(max_size=4)
polygons = st.sampled_from([BOX, CURVE, BOX[:3], as_points(box(10.25, 10.5))])
lines = st.lists(st.builds(Region, polygons, texts, st.booleans()), max_size=3).map(
    lambda found: [line for line in found if (line.text, line.illegible) != ("###", True)]
)
keywords = st.lists(
    st.builds(Keyword, texts.filter(str.strip), st.none() | polygons, st.none() | st.tuples(polygons)),
    max_size=2,
)
stems = st.sampled_from(["招牌 é%20#1", "gt_1", "a.jpg", "lines", "shapes", "images", "labels", "1", "test"])
labels = st.tuples(
    st.none() | lines,
    st.none() | keywords,
    st.sampled_from(["train", "val", "test"]),
    st.sampled_from([(), [MATCH]]),
)


@pytest.mark.parametrize("format", READABLE)
@settings(max_examples=50)
@given(st.dictionaries(stems, labels, min_size=1, max_size=3))
def test_each_label_comes_back_exactly_if_no_loss_names_its_photo(format, by_stem):
    items = [item(stem, *label) for stem, label in by_stem.items()]
    files, losses = export(format, items)
    found = read_back(files)
    assert found.unreadable + found.problems + found.disputed == []

    def lost(one, codes):
        return any(one.name.name in losses[code].examples for code in codes & losses.keys())

    for one in items:
        stem = one.name.stem
        assert (found.weak.get(stem) == one.keywords) != lost(one, {"weak_labels"})
        assert len(found.full.get(stem, ())) == len(one.lines or ())
        same = found.full.get(stem) == one.lines
        # PaddleOCR's training ignores a "*", though it is read back as text.
        if format != "paddleocr-det" or all(line.text != "*" for line in one.lines or ()):
            assert same != lost(one, losses.keys() - FULL_ONLY - {"no_text_skipped"})


@settings(max_examples=30)
@given(lines)
def test_each_legible_line_has_a_crop_and_its_characters_are_in_the_dictionary(lines):
    files, losses = export("paddleocr-rec", [item("招牌 1", lines)])
    rows = [row.split("\t") for row in files.get("rec_gt_train.txt", b"").decode().splitlines()]
    legible = [line.text for line in lines if line.text.strip() and not line.illegible]
    assert [text.split() for _path, text in rows] == [text.split() for text in legible]
    assert ([text for _path, text in rows] != legible) == ("whitespace" in losses)
    assert (len(legible) < len(lines)) == ("illegible_lines" in losses)
    assert all(decode(files[path]).size for path, _text in rows)
    assert set(files["dict.txt"].decode().splitlines()) == set("".join(text for _path, text in rows)) - {" "}


@pytest.mark.parametrize("format", READABLE)
def test_ordinary_texts_lose_nothing(format):
    lines = [Region(BOX, text) for text in PLAIN]
    files, losses = export(format, [item("a", lines)])
    assert (read_back(files).full, losses) == ({"a": lines}, {})
    assert PHOTO in files.values()


@pytest.mark.parametrize(
    ("format", "lost", "layout"),
    [
        ("lsvt", set(), "images/weak.jpg labels.json keywords.json matches.json"),
        ("icdar2015", FULL_ONLY | {"curves"}, "train/images/quad.jpg val/gt/gt_blank.txt"),
        ("paddleocr-det", FULL_ONLY | {"no_text_skipped"}, "images/quad.jpg det_gt_val.txt det_config.yml"),
        (
            "paddleocr-rec",
            FULL_ONLY | {"illegible_lines", "no_text"},
            "crops/quad_0.jpg rec_gt_val.txt dict.txt rec_config.yml",
        ),
        (
            "paddleocr-kie",
            FULL_ONLY | {"illegible_lines", "no_text"},
            "images/quad.jpg kie_val.txt class_list.txt",
        ),
        ("mmocr", FULL_ONLY, "textdet_imgs/train/quad.jpg textdet_val.json"),
        ("coco", {"weak_labels", "masks"}, "train/weak.jpg annotations/matches_train.json"),
        ("labelme", FULL_ONLY, "val/blank.jpg val/blank.json"),
        ("huggingface", set(), "train/weak.jpg val/metadata.jsonl"),
    ],
)
def test_nothing_is_dropped_in_silence_and_the_bytes_repeat(format, lost, layout):
    files, losses = export(format, ONE_OF_EACH)
    assert {code: loss.count for code, loss in losses.items()} == dict.fromkeys(lost, 1)
    assert set(layout.split()) <= files.keys()
    assert list(files.items()) == list(export(format, ONE_OF_EACH)[0].items())
    found = read_back(files)
    assert not found.unreadable
    assert "weak" not in found.full
    if format != "lsvt" and "no_text" not in lost:
        assert {"quad": "train", "blank": "val", "illegible": "test"}.items() <= found.splits.items()


def test_matches_are_marked_as_the_models_and_are_no_labels_under_any_name():
    files, _losses = export("lsvt", ONE_OF_EACH)
    (match,) = json.loads(files["matches.json"])["weak"]
    assert (match["source"], match["score"]) == ("model", 0.75)
    assert read_back(files).passed_over == ["matches.json"]
    assert read_back({"labels.json": files["matches.json"]}).full == {}
    assert "matches.json" not in export("lsvt", ONE_OF_EACH[:1])[0]


@pytest.mark.parametrize("steps", [0, 7])
def test_the_rectangle_around_a_curve_keeps_its_reading_direction(steps):
    files, _losses = export("icdar2015", [item("a", [Region(CURVE[steps:] + CURVE[:steps], "弯")])])
    around = as_points(box(10, 10, 70, 39))
    assert read_back(files).full["a"][0].points == (around[2:] + around[:2] if steps else around)


def test_a_vertical_line_lies_on_its_side_in_its_crop():
    files, _losses = export("paddleocr-rec", [item("a", [Region(as_points(box(10, 4, 24, 60)), "欢迎光临")])])
    assert decode(files["crops/a_0.jpg"]).shape == (14, 56, 3)


def test_a_loss_counts_all_and_names_ten():
    _files, losses = export("paddleocr-det", [item(f"{n}\t", []) for n in range(12)])
    assert (losses["names"].count, len(losses["names"].examples)) == (12, 10)


@pytest.mark.parametrize("format", READABLE)
def test_memory_does_not_grow_with_the_items(format):
    items = (item(number, [Region(BOX, f"{number}" + "招牌" * 1000)]) for number in range(300))
    tracemalloc.start()
    try:
        exports.write(format, items, lambda _name, _file: None)
        assert tracemalloc.get_traced_memory()[1] < 600_000
    finally:
        tracemalloc.stop()


@pytest.mark.interop
def test_pycocotools_loads_an_export(tmp_path):
    from pycocotools.coco import COCO

    write_files(tmp_path, export("coco", ONE_OF_EACH)[0])
    val = COCO(tmp_path / "annotations/instances_val.json")
    assert all((tmp_path / "val" / image["file_name"]).is_file() for image in val.imgs.values())
    (curve,) = val.loadAnns(val.getAnnIds(catIds=val.getCatIds(["text"])))
    assert (len(val.imgs), curve["text"]) == (2, "弯")
    assert val.annToMask(curve).sum() == pytest.approx(curve["area"], rel=0.05)
    assert len(val.loadRes([curve | {"score": 1}]).anns) == 1
    assert len(COCO(tmp_path / "annotations/instances_test.json").getAnnIds(iscrowd=True)) == 1
    assert len(COCO(tmp_path / "annotations/matches_train.json").anns) == 1


@pytest.mark.interop
def test_datasets_loads_an_export(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    beside = {"manifest.json": b"{}", "README.md": b"# A release", "SHA256SUMS": b""}
    items = [*ONE_OF_EACH, item("招牌 é%20#1 test", [])]
    folder = write_files(tmp_path / "out", export("huggingface", items)[0] | beside)
    loaded = datasets.load_dataset("imagefolder", data_dir=str(folder), cache_dir=str(tmp_path / "cache"))
    assert loaded.num_rows == {"train": 3, "validation": 2, "test": 1}
    assert all(row["image"].size == (96, 64) for split in loaded.values() for row in split)
    assert json.loads(loaded["train"][0]["lines"])[0]["transcription"] == "欢迎 光临"
