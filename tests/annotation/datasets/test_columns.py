import csv
import io
import json
from datetime import date

import openpyxl
import pytest
from urllib3 import encode_multipart_formdata

from annotation.images.models import ColumnValue
from tests.campaign import refused
from tests.pictures import as_json, lsvt_line, photo

PATHS = ["drive_0412/0001.jpg", "drive_0413/0001.jpg", "drive_0413/0002.jpg"]
CLEAN = "file,编号,place\ndrive_0412/0001.jpg,007,上海\ndrive_0413/0001.jpg,=1+1,北京\n"
EXPECTED = [{"编号": "007", "place": "上海"}, {"编号": "=1+1", "place": "北京"}, {}]


@pytest.fixture(autouse=True)
def photos(campaign):
    labels = {"labels.json": as_json({path: [lsvt_line()] for path in PATHS})}
    campaign.bring({path: photo(seed) for seed, path in enumerate(PATHS)} | labels)


def upload(campaign, data, name="x.csv"):
    body, kind = encode_multipart_formdata({"file": (name, data)})
    reply = campaign.admin.request(
        "POST", f"{campaign.path}/columns", body=body, headers={"Content-Type": kind}
    )
    return reply.json()


def found(campaign, query):
    return [card["path"] for card in campaign.get(f"images?{query}")["results"]]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("gbk"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Drives in April\n\n" + CLEAN.replace(",", ";").replace("/", "\\") + ";;\n").encode("utf-8-sig"),
        "编号,照片,place\n007,D:/drive_0412/0001.JPG,上海\n=1+1,drive_0413/0001,北京\n".encode(),
    ],
)
def test_a_sheet_gives_the_same_columns_however_it_was_saved(campaign, data):
    assert upload(campaign, data)["problems"] == []
    assert [card["columns"] for card in campaign.images()] == EXPECTED


def test_a_workbooks_dates_and_decimals_come_as_values(campaign):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["photo", "date", "longitude"], ["0002.jpg", date(2026, 4, 13), 121.473701234]):
        book.active.append(row)
    book.active["B2"].number_format = "mm-dd-yy"
    book.save(file)
    upload(campaign, file.getvalue(), "x.xlsx")
    assert campaign.images()[2]["columns"] == {"date": "2026-04-13", "longitude": "121.473701234"}
    assert found(campaign, "column=date&value_from=2026-04-13&value_to=2026-05") == PATHS[2:]


def test_rows_that_name_no_one_photo_are_reported_and_a_sheet_without_headings_is_refused(campaign):
    report = upload(campaign, b"file,id\n0001.jpg,1\n9.jpg,2\n0002.jpg,3\n0002.jpg,4\n")
    assert (report["photos"], campaign.images()[2]["columns"]) == (1, {"id": "3"})
    causes = ("fits several", "no photo", "earlier row")
    assert all(cause in problem for cause, problem in zip(causes, report["problems"], strict=True))
    assert "headings" in upload(campaign, b"0002.jpg,3\n")["detail"]


def test_admins_filter_and_sort_by_path_and_columns_and_annotators_see_neither(campaign):
    upload(campaign, CLEAN.encode())
    assert found(campaign, "text=drive_0413/") == PATHS[:0:-1]
    assert found(campaign, "column=place&value=上海") == PATHS[:1]
    assert found(campaign, "sort=-column:place") == [PATHS[1], PATHS[0], PATHS[2]]
    with refused(400, "Give the column"):
        found(campaign, "value=上海")
    campaign.post("send-back", {"to": "rework", "images": campaign.get("images/ids")["images"]})
    task = json.dumps(campaign.take(campaign.ann), ensure_ascii=False)
    assert not any(secret in task for secret in ("drive", "0001", "上海"))


def test_the_manifest_joins_renamed_photos_back_and_columns_leave_only_on_request(campaign):
    upload(campaign, CLEAN.encode())
    plain, with_columns = campaign.export(), campaign.export(columns=True)
    paths = json.loads(plain["manifest.json"])["paths"]
    assert (sorted(paths.values()), "columns.csv" in plain) == (PATHS, False)
    assert all(f"images/{name}" in plain for name in paths)
    rows = list(csv.DictReader(io.StringIO(with_columns["columns.csv"].decode("utf-8-sig"))))
    assert [(paths[row["file"]], row["编号"]) for row in rows] == list(
        zip(PATHS, ["007", "'=1+1", ""], strict=True)
    )
    assert campaign.bring(with_columns)["problems"] == []
    campaign.post("columns/remove", {"name": "编号"})
    upload(campaign, with_columns["columns.csv"])
    assert [card["columns"] for card in campaign.images()] == EXPECTED


def test_erasing_a_photo_takes_its_path_and_columns(campaign):
    upload(campaign, CLEAN.encode())
    campaign.post("images/erase", {"images": [campaign.images()[0]["id"]]})
    assert sorted(ColumnValue.objects.values_list("value", flat=True)) == ["=1+1", "北京"]
    assert b"drive_0412" not in b"".join(campaign.export(columns=True).values())


@pytest.mark.parametrize(
    "text",
    [
        ",file,day\n0,drive_0412/0001.jpg,2026-04-02\n",
        "file,path,day\ndrive_0412/0001.jpg,north,2026-04-02\n",
        "folder,file,day\ndrive_0412,0001.jpg,2026/4/2\n",
    ],
)
def test_a_row_index_a_column_of_folders_and_excels_dates_are_understood(campaign, text):
    assert upload(campaign, text.encode())["problems"] == []
    assert [card["columns"].get("day") for card in campaign.images()] == ["2026-04-02", None, None]
