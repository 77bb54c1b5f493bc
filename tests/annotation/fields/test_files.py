import csv
import io
import json

import pytest

from mlcore.formats.exports import FORMATS
from tests.annotation.fields.described import accept, current, kinds
from tests.campaign import Campaign, rows_of, run_jobs
from tests.pictures import as_json, photo

LOSSY = {"icdar2015": {"fields", "signs"}, "paddleocr-rec": {"fields", "signs"}, "sign-sheet": {"outlines"}}
ROWS = rows_of("福记", "138", "欢迎")
XYS = [[str(value) for point in row["points"] for value in point] for row in ROWS]


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_brings_its_fields_back_or_reports_their_loss(shops, format):
    image = accept(shops, photo_fields={"light": "night", "remark": "0"})
    files = shops.export(format=format)
    assert set(json.loads(files["manifest.json"])["not_held"]) == LOSSY.get(format, set())
    if format not in LOSSY:
        assert shops.bring(files)["unchanged_labels"] == 1
        copy = Campaign("Copy", shops.admin)
        report = copy.bring(files, create_fields=True)
        assert (report["problems"], report["left_out"]) == ([], [])
        assert current(copy, copy.images()[0]["id"]) == current(shops, image)
        assert copy.admin.get(copy.path)["fields"] == shops.admin.get(shops.path)["fields"]


def test_the_sheet_has_a_row_for_each_sign_and_the_kie_file_its_classes_and_links(shops):
    accept(shops, photo_fields={"light": "night"})
    sheet = shops.export(format="sign-sheet")["signs.csv"].decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(sheet))
    wanted = {
        "text": "福记面馆 | 电话138",
        "Kind: Phone": "电话138",
        "Lit": "福记面馆",
        "Note": "'=1+1",
        "Light": "Night",
    }
    assert wanted.items() <= first.items()
    assert (second["sign"], second["Kind: Advert"], second["Kind: Shop name"]) == ("2", "欢迎光临", "")

    files = shops.export(format="paddleocr-kie")
    [listed] = (data for name, data in files.items() if name.startswith("kie_"))
    entries = [(one["id"], one["label"], one["linking"]) for one in json.loads(listed.partition(b"\t")[2])]
    assert entries == [(0, "Shop name", [[0, 1]]), (1, "Phone", [[0, 1]]), (2, "Advert", [])]
    assert files["class_list.txt"].decode().splitlines() == [
        "other",
        "Shop name",
        "Phone",
        "Address",
        "Advert",
    ]


def entries(*further):
    return [
        {"points": row["points"], "transcription": row["text"]} | one
        for row, one in zip(ROWS, further, strict=True)
    ]


def ppocrlabel():
    lines = entries(
        {"key_cls": "name", "id": 5, "linking": [[5, 9]]},
        {"key_cls": "PHONE", "id": 9},
        {"key_cls": "advert"},
    )
    return {"Label.txt": b"a.jpg\t" + as_json(lines)}


def cvat():
    shapes = "".join(
        f'<polygon label="{label}" {group} points="{";".join(f"{x},{y}" for x, y in row["points"])}">'
        f'<attribute name="text">{row["text"]}</attribute></polygon>'
        for row, label, group in zip(
            ROWS, ("name", "phone", "advert"), ('group_id="41"',) * 2 + ("",), strict=True
        )
    )
    return {"annotations.xml": f'<annotations><image name="a.jpg">{shapes}</image></annotations>'.encode()}


def coco():
    annotations = [
        {
            "image_id": 1,
            "category_id": at,
            "segmentation": [XYS[at]],
            "text": row["text"],
            "group_id": 3 * (at < 2),
        }
        for at, row in enumerate(ROWS)
    ]
    categories = [{"id": at, "name": name} for at, name in enumerate(("name", "phone", "advert"))]
    images = [{"id": 1, "file_name": "a.jpg"}]
    return {"coco.json": as_json({"images": images, "annotations": annotations, "categories": categories})}


def labelme():
    shapes = [
        {
            "label": label,
            "description": row["text"],
            "points": row["points"],
            "group_id": group,
            "difficult": False,
        }
        for row, label, group in zip(ROWS, ("name", "phone", "advert"), (0, 0, None), strict=True)
    ]
    return {"a.json": as_json({"imagePath": "a.jpg", "shapes": shapes})}


def label_studio():
    results = [{"type": "relation", "from_id": "0", "to_id": "1"}]
    for at, choice in enumerate(("name", "phone", "advert")):
        placed = {"id": str(at), "original_width": 96, "original_height": 64}
        points = {"points": [[x / 0.96, y / 0.64] for x, y in ROWS[at]["points"]]}
        results += [
            placed
            | {"type": "textarea", "from_name": "text", "value": points | {"text": [ROWS[at]["text"]]}},
            placed | {"type": "choices", "from_name": "role", "value": points | {"choices": [choice]}},
        ]
    return {"tasks.json": as_json([{"data": {"image": "a.jpg"}, "annotations": [{"result": results}]}])}


@pytest.mark.parametrize("tool", [ppocrlabel, cvat, coco, labelme, label_studio])
def test_a_tools_classes_and_groups_find_the_field_that_has_those_choices(shops, tool):
    report = shops.bring({"a.jpg": photo(1)} | tool())
    assert (report["problems"], report["left_out"], report["new_fields"]) == ([], [], [])
    assert kinds(current(shops, shops.images()[0]["id"])) == [("name", 1), ("phone", 1), ("advert", None)]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (
            {
                "art.json": as_json(
                    {"a": entries(*({"language": one} for one in ("Chinese", "Latin", "Chinese")))}
                )
            },
            "language",
        ),
        (
            {
                "gt_a.txt": "\n".join(
                    ",".join([*xy, one, "字"])
                    for xy, one in zip(XYS, ("Chinese", "Latin", "Chinese"), strict=True)
                ).encode()
            },
            "script",
        ),
    ],
)
def test_the_preview_offers_the_fields_that_it_finds_and_only_a_request_creates_them(campaign, files, name):
    files = files | {"a.jpg": photo(1)}
    upload = campaign.post("uploads")["id"]
    campaign.admin.send_files(upload, list(files.items()))
    job = campaign.admin.post(f"uploads/{upload}/preview", {})
    run_jobs("preview")
    offered = {"name": name, "type": "choice", "scope": "line", "choices": ["Chinese", "Latin"]}
    assert campaign.admin.wait(job)["report"]["new_fields"] == [offered]
    assert campaign.bring(files)["left_out"] == [{"kind": "field", "name": name, "count": 3}]
    assert campaign.admin.get(campaign.path)["fields"] == []

    assert campaign.bring(files, create_fields=True)["left_out"] == []
    lines = current(campaign, campaign.images()[0]["id"])["lines"]
    assert [line["fields"][name] for line in lines] == ["chinese", "latin", "chinese"]


def test_a_value_that_a_field_refuses_is_reported_and_its_line_is_kept(shops):
    labels = {"a": entries({"kind": "Shop name"}, {"kind": "menu"}, {"lit": "maybe", "sign": 3})}
    report = shops.bring({"a.jpg": photo(1), "labels.json": as_json(labels)})
    assert [(one["kind"], one["name"]) for one in report["left_out"]] == [("value", "kind"), ("value", "lit")]
    assert kinds(current(shops, shops.images()[0]["id"])) == [("name", None), (None, None), (None, None)]


def test_a_format_without_fields_leaves_those_of_the_label_that_it_corrects(shops):
    shops.bring({"a.jpg": photo(1)} | ppocrlabel())
    files = shops.export(format="icdar2015")
    assert shops.bring(files)["unchanged_labels"] == 1
    shops.bring(
        {name: data.replace(b"138", b"139") if "gt_" in name else data for name, data in files.items()}
    )
    label = current(shops, shops.images()[0]["id"])
    assert (label["lines"][1]["text"], kinds(label)) == ("139", [("name", 1), ("phone", 1), ("advert", None)])


def test_further_classes_join_their_field_and_one_common_value_joins_none(shops):
    lines = entries({"key_cls": "name", "language": "Other"}, {"key_cls": "hours"}, {})
    report = shops.bring({"a.jpg": photo(1), "labels.json": as_json({"a": lines})}, create_fields=True)
    assert [(one["name"], one["choices"]) for one in report["new_fields"]] == [
        ("Kind", ["hours"]),
        ("language", ["Other"]),
    ]


def test_an_export_fits_a_project_that_has_the_same_fields_under_other_names(shops):
    accept(shops)
    other = Campaign("中文", shops.admin)
    other.admin.request(
        "PATCH", other.path, {"template": "shop_signs"}, headers={"Accept-Language": "zh-Hans"}
    )
    report = other.bring(shops.export(), create_fields=True)
    assert not {"Kind", "类别"} & {one["name"] for one in report["new_fields"]}
    assert kinds(current(other, other.images()[0]["id"])) == [("name", 1), ("phone", 1), ("advert", None)]
