import pytest

from mlcore.formats import exports
from tests.mlcore.formats.files import ONE_OF_EACH, beyond_text, export, gather, read_back
from tests.mlcore.formats.tool_files import (
    FLAT,
    PERCENT,
    QUAD,
    coco,
    cvat,
    cvat_box,
    labelme,
    paddle,
    result,
    task,
    texts,
)
from tests.pictures import box

TEXT = "面馆"
X_ANYLABELING = {"label": "text", "description": TEXT, "score": None, "group_id": None, "kie_linking": []}
TYPED = result("x", "textarea", text=[TEXT], **PERCENT)
LINE = {"points": box(), "transcription": TEXT}


@pytest.mark.parametrize(
    ("name", "content", "left_out"),
    [
        ("Label.txt", paddle({"transcription": TEXT, "key_cls": "None"}), ""),
        ("Label.txt", paddle({"transcription": TEXT, "key_cls": "shop"}), "field:key_cls"),
        ("Label.txt", paddle({"transcription": [TEXT, 0.97]}), "score:"),
        ("Label.txt", paddle({"transcription": f"('{TEXT}', 0.97)"}), "score:"),
        ("gt_a.txt", f"{QUAD},Chinese,{TEXT}", "field:script"),
        ("gt_a.txt", f"{QUAD},0.97,####{TEXT}", "score:"),
        (
            "a.xml",
            cvat(
                cvat_box(Reads=TEXT, blurred="false", font="__undefined__"), Reads="text", blurred="checkbox"
            ),
            "",
        ),
        (
            "a.xml",
            cvat(
                cvat_box(more='group_id="1"', Reads=TEXT, font="kai")
                + cvat_box("car")
                + '<tag label="night"/>'
            ),
            "field:font class:car field:tag",
        ),
        ("a.json", coco({"area": 9, "attributes": {"text": TEXT, "occluded": False, "rotation": 0.0}}), ""),
        (
            "a.json",
            coco({"text": TEXT, "score": 0.9, "tilt": 3}, {"category_id": 1}, categories=("text", "car")),
            "score: field:tilt class:car",
        ),
        ("a.json", labelme(X_ANYLABELING) | {"flags": {"night": False}, "description": ""}, ""),
        (
            "a.json",
            labelme(
                X_ANYLABELING | {"label": "shop", "score": 0.9, "group_id": 0, "attributes": {"font": "kai"}}
            ),
            "field:label score: field:font",
        ),
        ("a.json", labelme({"label": TEXT, "description": "faded"}), "field:description"),
        ("a.json", [task(TYPED, result("x", "labels", labels=["Text"]))], ""),
        (
            "a.json",
            [
                task(
                    TYPED | {"score": 0.9},
                    result("x", "labels", "kind", labels=["Handwriting"]),
                    {"from_name": "light", "type": "choices", "value": {"choices": ["day"]}},
                )
            ],
            "score: field:kind field:light",
        ),
        ("a.json", {"a": [LINE | {"language": "Chinese", "score": 0.9}]}, "field:language score:"),
        ("a.json", {"lines": [LINE | {"ignore": 0}], "chars": [LINE]}, "field:chars"),
        ("metadata.jsonl", {"file_name": "a.jpg", "lines": [LINE], "city": "西安"}, "field:city"),
        (
            "a.json",
            {
                "metainfo": {},
                "data_list": [
                    {"img_path": "a.jpg", "instances": [{"polygon": FLAT, "text": TEXT, "bbox_label": 2}]}
                ],
            },
            "field:bbox_label",
        ),
    ],
)
def test_what_holds_something_and_has_no_place_is_counted(name, content, left_out):
    labels = gather({name: content})
    assert (texts(labels.full), labels.problems) == ({"a": [TEXT]}, [])
    assert beyond_text(labels) == {tuple(one.split(":")): 1 for one in left_out.split()}


@pytest.mark.parametrize("format", [name for name in exports.FORMATS if name not in ("sign-sheet",)])
def test_nothing_is_left_out_of_our_own_exports(format):
    assert not beyond_text(read_back(export(format, ONE_OF_EACH[:4])[0]))
