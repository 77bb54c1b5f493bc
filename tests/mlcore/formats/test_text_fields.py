import pytest

from tests.mlcore.formats.files import beyond_text, gather
from tests.mlcore.formats.tool_files import (
    ORIGINAL,
    PERCENT,
    coco,
    cvat,
    cvat_box,
    labelme,
    result,
    task,
    texts,
)


def in_cvat(values):
    return {"a.xml": cvat(cvat_box(**values), **dict.fromkeys(values, "text"))}


def in_coco(values):
    return {"a.json": coco({"attributes": values})}


def in_label_studio(values):
    results = [result("x", "textarea", name, text=[text], **PERCENT) for name, text in values.items()]
    return {"a.json": [task(*results)]}


def in_json_min(values):
    return {"a.json": [{"ocr": "a.jpg", "id": 1, "bbox": [PERCENT | ORIGINAL], **values, "annotator": 1}]}


each_tool = pytest.mark.parametrize("written", [in_cvat, in_coco, in_label_studio, in_json_min])


@each_tool
@pytest.mark.parametrize("other", ["language", "phone"])
def test_a_field_named_as_a_text_is_the_text(written, other):
    labels = gather(written({other: "zh", "content": "面馆"}))
    assert (texts(labels.full), list(beyond_text(labels))) == ({"a": ["面馆"]}, [("field", other)])


@each_tool
@pytest.mark.parametrize("name", ["language", "text_lang", "语言"])
def test_a_language_is_never_the_text(written, name):
    labels = gather(written({name: "zh"}))
    assert (labels.full, texts(labels.unfinished)) == ({}, {"a": [""]})


@each_tool
@pytest.mark.parametrize("names", [("brand", "reads"), ("text", "transcription")])
def test_of_two_likely_fields_the_option_names_one(written, names):
    files = written(dict(zip(names, ("老王", "面馆"), strict=True)))
    (refusal,) = gather(files).unreadable
    assert all(part in refusal for part in ("--text-field", *names))
    assert texts(gather(files, text_field=names[1]).full) == {"a": ["面馆"]}
    assert 'no field called "typo"' in gather(files, text_field="typo").unreadable[0]


def test_cvat_takes_no_choice_for_the_text_and_can_be_told_that_the_class_is():
    chosen = cvat(cvat_box(content="ad", reads="面馆"), content="select", reads="text")
    assert texts(gather({"a.xml": chosen}).full) == {"a": ["面馆"]}
    assert texts(gather({"a.xml": cvat(cvat_box("面馆"))}, text_field="label").full) == {"a": ["面馆"]}


@pytest.mark.parametrize(
    "shapes",
    [[{"label": "sign", "description": "面馆"}], [{"label": "甲", "description": text} for text in "乙丙"]],
)
def test_a_labelme_class_is_not_taken_for_the_text(shapes):
    files = {"a.json": labelme(*shapes)}
    assert "--text-field" in gather(files).unreadable[0]
    assert texts(gather(files, text_field="description").full) == {
        "a": [one["description"] for one in shapes]
    }


@pytest.mark.parametrize(("names", "refused"), [(["shop_name"], 1), (["招牌", "招牌"], 1), (["招牌"], 0)])
def test_labelme_labels_that_look_like_classes_are_refused(names, refused):
    files = {"a.json": labelme(*({"label": name} for name in names))}
    assert len(gather(files).unreadable) == refused
    assert texts(gather(files, text_field="label").full) == {"a": names}


def test_x_anylabelings_neighbours_tell_a_class_from_a_text():
    bare = {"a.json": labelme({"label": "横幅", "difficult": False})}
    described = labelme({"label": "横幅", "description": "面馆", "difficult": False}) | {"imagePath": "b.jpg"}
    assert texts(gather(bare).full) == {"a": ["横幅"]}
    assert texts(gather(bare | {"b.json": described}).unfinished) == {"a": [""]}
