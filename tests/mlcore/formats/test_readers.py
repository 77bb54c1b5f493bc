import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.regions import Region
from tests.mlcore.formats.files import gather, undescribed
from tests.mlcore.formats.tool_files import (
    CORNERS,
    CORNERS_IN_PERCENT,
    FLAT,
    LINES,
    ORIGINAL,
    PERCENT,
    QUAD,
    TEXT,
    TURNED,
    coco,
    cvat,
    cvat_box,
    dumped,
    labelme,
    result,
    task,
)
from tests.pictures import box

SAMPLES = [
    (
        "LSVT",
        "art.json",
        {"a": [{"points": box(), "transcription": text, "language": "Chinese"} for text in (TEXT, "###")]},
    ),
    ("ICDAR 2015", "gt_a.txt", f"{QUAD},{TEXT}\n10.0, 10, 50, 10, 50, 30, 1e1, 30, ### \n"),
    ("ICDAR 2013", "gt_a.txt", '10 10 50 30 "1,000 \\"块\\""\n10, 10, 50, 30, "###"\n'),
    ("RCTW-17", "a.txt", f'{QUAD},0,"{TEXT}"\n{QUAD},1,"###"\n'),
    (
        "ReCTS",
        "a.json",
        {
            "chars": [{"points": FLAT, "transcription": "1", "ignore": 0}],
            "lines": [
                {"points": FLAT, "transcription": TEXT, "ignore": 0},
                {"points": FLAT, "transcription": "###", "ignore": 1.0},
            ],
        },
    ),
    (
        "PaddleOCR",
        "Label.txt",
        "my day/a.jpg\t"
        + dumped([{"points": box(), "transcription": text, "difficult": False} for text in (TEXT, "###")]),
    ),
    (
        "MMOCR",
        "det.json",
        {
            "metainfo": {},
            "data_list": [
                {
                    "img_path": "imgs/a.jpg",
                    "instances": [
                        {"polygon": FLAT, "text": TEXT, "ignore": False},
                        {"bbox": [10, 10, 50, 30], "ignore": True},
                    ],
                }
            ],
        },
    ),
    (
        "MMOCR",
        "instances.txt",
        dumped(
            {
                "file_name": "a.jpg",
                "annotations": [
                    {"segmentation": [FLAT], "text": TEXT, "iscrowd": 0},
                    {"segmentation": [FLAT], "iscrowd": 1},
                ],
            }
        ),
    ),
    (
        "LabelMe",
        "a.json",
        labelme(
            {"label": TEXT, "description": "a remark", "group_id": 1},
            {"label": "###", "shape_type": "rectangle", "points": [[50, 30], [10, 10]], "group_id": 1},
        ),
    ),
    (
        "LabelMe",
        "cup.json",
        labelme(
            {"label": TEXT, "group_id": 3}, {"label": "块", "group_id": "1"}, {"label": "", "group_id": 5}
        ),
    ),
    (
        "X-AnyLabeling",
        "a.json",
        labelme(
            {
                "label": "text",
                "description": TEXT,
                "shape_type": "rectangle",
                "score": 0.9,
                "difficult": False,
            },
            {"label": "text", "description": None, "difficult": True},
        ),
    ),
    (
        "COCO",
        "all.json",
        coco(
            {"segmentation": [FLAT], "attributes": {"text": TEXT}},
            {"category_id": 1},
            {"category_id": 2, "segmentation": []},
            categories=("sign", "car", "illegible"),
        ),
    ),
    (
        "COCO-Text",
        "cocotext.v2.json",
        {
            "imgs": {
                "7": {"id": 7, "file_name": "a.jpg", "set": "val"},
                "8": {"id": 8, "file_name": "b.jpg", "set": "test"},
            },
            "anns": {
                "1": {"image_id": 7, "mask": FLAT, "utf8_string": TEXT, "legibility": "legible"},
                "2": {"image_id": 7, "bbox": [10, 10, 40, 20], "legibility": "illegible"},
            },
        },
    ),
    (
        "CVAT",
        "annotations.xml",
        cvat(
            f'<polygon label="sign" points="10,10;50,10;50,30;10,30">'
            f'<attribute name="Reads">{TEXT}</attribute></polygon>'
            f'<tag label="night"/><box label="car" {CORNERS}/><box label="illegible" {CORNERS}/>'
        ),
    ),
    (
        "Label Studio",
        "project-1.json",
        [
            task(
                result("x", "rectangle", **PERCENT),
                result("y", "polygon", points=CORNERS_IN_PERCENT),
                result("y", "labels", labels=["Illegible"]),
                result("x", "textarea", text=[TEXT]),
                {"type": "relation"},
            ),
            {
                "data": {"ocr": "b.jpg"},
                "annotations": [],
                "predictions": [{"result": [result("z", "rectangle", **PERCENT)]}],
            },
        ],
    ),
    ("ICDAR MLT", "gt_a.txt", f"{QUAD},Mixed,{TEXT}\n{QUAD},None,###\n"),
    ("CTW1500/Total-Text", "a.txt", f"{QUAD},####{TEXT}\n{QUAD},#######\n"),
    (
        "CTW1500/Total-Text",
        "poly_gt_a.txt",
        f"x: [[10 50\n 50 10]], y: [[10 10 30 30]], ornt: [u'h'], transcriptions: [u'{TEXT}']\n"
        "x: [[10 50 50 10]], y: [[10 10 30 30]], ornt: [u'#'], transcriptions: [u'#']\n",
    ),
    (
        "CTW1500",
        "a.xml",
        '<Annotations><image file="a.jpg">'
        + "".join(f"<box><label>{text}</label><segs>{QUAD}</segs></box>" for text in (TEXT, "###"))
        + "</image></Annotations>",
    ),
    (
        "Label Studio JSON-MIN",
        "project-1.json",
        [
            {
                "ocr": "s3://bucket/a.jpg",
                "id": 1,
                "bbox": [one | ORIGINAL for one in (PERCENT, {"points": CORNERS_IN_PERCENT})],
                "transcription": [TEXT, "###"],
                "annotator": 1,
            }
        ],
    ),
]
each_sample = pytest.mark.parametrize(("format", "name", "content"), SAMPLES, ids=[one[0] for one in SAMPLES])


@each_sample
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_format_is_recognised_and_read_however_it_was_saved(format, name, content, encoding):
    text = content if isinstance(content, str) else dumped(content)
    if encoding != "utf-8":
        text = f"\n{text}\n\n".replace("\n", "\r\n")
    labels = gather({name: text.encode(encoding)})
    assert (undescribed(labels.full), labels.formats) == ({"a": LINES}, {format: 1})
    assert labels.problems + labels.unreadable + labels.passed_over == []


def spoiled(value, steps, new):
    """The document with one of its values replaced, found by going down so many steps."""
    if not (steps and value and isinstance(value, dict | list | tuple)):
        return new
    keys = list(value) if isinstance(value, dict) else range(len(value))
    copy, key = dict(value) if isinstance(value, dict) else list(value), keys[steps[0] % len(keys)]
    copy[key] = spoiled(value[key], steps[1:], new)
    return copy


@each_sample
@settings(max_examples=30)
@given(
    st.lists(st.integers(0, 999), min_size=1, max_size=8),
    st.sampled_from([None, "x", -1, [], {}, [[]], 10**400]),
)
def test_a_spoiled_file_is_always_accounted_for(format, name, content, steps, new):
    if isinstance(content, str):
        at = steps[0] % len(content)
        labels = gather({name: content[:at] + str(new) + content[at + len(steps) :]})
    else:
        labels = gather({name: dumped(spoiled(content, steps, new))})
    assert labels.formats.total() + len(labels.unreadable) + len(labels.passed_over) == 1
    assert all(name in message for message in labels.problems + labels.unreadable)


@pytest.mark.parametrize(
    "sample", [SAMPLES[index] for index in (1, 2, 3, 5, 7, 15, 16, 17)], ids=lambda sample: sample[0]
)
def test_a_broken_row_is_listed_by_its_line_and_the_rest_is_read(sample):
    _format, name, content = sample
    labels = gather({name: "\n10,10,oops\n" + content})
    assert undescribed(labels.full) == {"a": LINES}
    assert [problem.partition(":")[0] for problem in labels.problems] == [f"{name}, line 2"]


@pytest.mark.parametrize(
    "files",
    [
        {"gt_a.txt": "10,10,oops"},
        {"a.json": labelme({"label": "圆", "shape_type": "circle"})},
        {"a.json": coco({"bbox": 1})},
    ],
)
def test_a_photo_whose_lines_are_all_broken_is_not_called_blank(files):
    labels = gather(files)
    assert (labels.full, len(labels.problems)) == ({}, 1)


@pytest.mark.parametrize(
    "files",
    [
        {"a.xml": cvat(f'<box label="text" {CORNERS} rotation="90.00"/>')},
        {"a.json": coco({"attributes": {"rotation": 90}})},
        {"a.json": [task(result("x", "rectangle", x=20, y=0, width=20, height=20, rotation=90))]},
    ],
)
def test_a_box_turns_about_the_point_that_its_tool_uses(files):
    labels = gather(files)
    assert (labels.unfinished, labels.sizes) == ({"a": [Region(TURNED)]}, {"a": (200, 100)})


@pytest.mark.parametrize(
    "image",
    ["/data/local-files/?d=day/%E5%BA%97.jpg", "https://host/%E5%BA%97.jpg?key=1", "s3://bucket/店.jpg"],
)
def test_label_studio_names_a_photo_by_an_address(image):
    assert gather({"a.json": [task(image=image)]}).full == {"店": []}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", coco({}, categories=["car"]), "no annotation has a text"),
        ("a.xml", cvat(f'<box label="car" {CORNERS}/>'), "no annotation has a text"),
        ("a.xml", "<annotation><object/></annotation>", "none of the label formats"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><annotations>&b;</annotations>', "can't be read"),
        ("spaces.txt", "10 10 50 10 50 30 10 30 ship 0", "none of the label formats"),
        ("yolo.txt", "0 0.5 0.5 0.1 0.1", "none of the label formats"),
    ],
)
def test_labels_of_another_kind_are_refused_and_not_misread(name, content, cause):
    labels = gather({name: content})
    assert not labels.full
    assert cause in labels.unreadable[0]


@pytest.mark.parametrize("name", ["a.xml", "a.json"])
def test_a_large_cvat_or_coco_file_is_not_held_in_memory(name):
    padding, count = "x" * 100_000, 1000
    if name == "a.xml":
        box = cvat_box(more=f'padding="{padding}"', text="a")
        images = "".join(f'<image name="{at}.jpg">{box}</image>' for at in range(count))
        data = f"<annotations>{images}</annotations>".encode()
    else:
        document = coco(*({"image_id": at, "text": "a", "padding": padding} for at in range(count)))
        data = dumped(
            document | {"images": [{"id": at, "file_name": f"{at}.jpg"} for at in range(count)]}
        ).encode()
    tracemalloc.start()
    try:
        assert len(gather({name: data}).full) == count
        assert tracemalloc.get_traced_memory()[1] < len(data) / 2
    finally:
        tracemalloc.stop()
