import pytest

from tests.mlcore.formats.files import gather
from tests.mlcore.formats.tool_files import (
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


@pytest.mark.parametrize("files", [{"a.xml": cvat("")}, {"a.json": coco()}, {"a.json": labelme()}])
def test_an_empty_frame_is_a_label_only_if_the_import_is_told_so(files):
    labels = gather(files)
    assert (labels.photo_keys(), labels.untouched, labels.unreadable) == ([], 1, [])
    assert gather(files, empty_is_no_text=True).full == {"a": []}


def test_x_anylabelings_check_mark_counts():
    assert gather({"a.json": labelme() | {"checked": True}}).full == {"a": []}
    failed = gather({"a.json": labelme({"label": "text", "description": "面馆"}) | {"checked": "failed"}})
    assert (failed.full, texts(failed.unfinished)) == ({}, {"a": ["面馆"]})


@pytest.mark.parametrize(
    "files",
    [
        *(
            {"Label.txt": paddle({"transcription": text, "difficult": difficult})}
            for text in ("TEMPORARY", "待识别", "NULL", "无法识别", None, 0, ["无法识别", 0])
            for difficult in (False, True)
        ),
        {"a.xml": cvat(cvat_box(Reads="__undefined__"))},
        {"a.xml": cvat(cvat_box(Reads="type here"), default="type here")},
        {"a.json": coco({"attributes": {"text": "__undefined__"}}, categories=["board"])},
        {"a.json": coco({}, categories=["sign"])},
        {"a.json": labelme({"label": "text"})},
        {"a.json": labelme({"label": "", "group_id": 1})},
        {"a.json": labelme({"label": "text", "description": "待识别", "difficult": False})},
        {"gt_a.txt": f"{QUAD},####"},
    ],
)
def test_a_placeholder_is_no_text(files):
    labels = gather(files)
    assert (labels.full, texts(labels.unfinished), labels.difficult_with_text) == ({}, {"a": [""]}, 0)


def test_ppocrlabels_cache_is_only_suggestions():
    cache = paddle({"transcription": "面官"}) + paddle({"transcription": "欢迎"}, photo="day/b.jpg")
    labels = gather({"Label.txt": paddle({"transcription": "面馆"}), "Cache.cach": cache, "b/Cache.cach": ""})
    assert (texts(labels.full), texts(labels.suggested)["b"]) == ({"a": ["面馆"]}, ["欢迎"])
    assert (labels.disputed, labels.passed_over) == ([], ["b/Cache.cach"])


@pytest.mark.parametrize(
    "files",
    [
        {"Label.txt": paddle(*({"transcription": text, "difficult": True} for text in ("面馆", "###")))},
        {"a.txt": f'{QUAD},1,"面馆"\n{QUAD},1,"###"'},
        {"a.xml": cvat(cvat_box(Reads="面馆", difficult="true") + cvat_box(Reads="面", illegible="true"))},
        {"a.json": coco({"text": "面馆", "difficult": 1}, {"text": "面", "iscrowd": 1})},
        {
            "a.json": labelme(
                *({"label": "text", "description": one, "difficult": True} for one in ("面馆", "###"))
            )
        },
        {
            "a.json": [
                task(
                    result("x", "labels", labels=["Difficult"], **PERCENT),
                    result("x", "textarea", text=["面馆"]),
                    result("y", "labels", labels=["Illegible"], **PERCENT),
                )
            ]
        },
    ],
)
def test_difficult_lines_with_a_text_are_counted_and_can_be_legible(files):
    labels = gather(files)
    assert (texts(labels.full), labels.difficult_with_text) == ({"a": [None, None]}, 1)
    assert texts(gather(files, difficult_is_legible=True).full) == {"a": ["面馆", None]}
