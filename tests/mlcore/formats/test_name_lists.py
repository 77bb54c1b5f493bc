import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from mlcore.formats import name_lists
from mlcore.messages import InputError

NAMES = {"海澜之家", "肯德基", "Yes, Sir", "满记甜品"}
LINES = "海澜之家\n肯德基\nYes, Sir\n满记甜品\n"
SHEET = '{0}\n1,海澜之家,{1}\n2,肯德基,{1}\n,,\n3,"Yes, Sir",{1}\n4,满记甜品,{1}\n'


def read(data, name="shops.csv", **options):
    return name_lists.read(io.BytesIO(data.encode() if isinstance(data, str) else data), name, **options)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for row in csv.reader(text.splitlines()):
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "name", "noted"),
    [
        (LINES, "a.txt", ""),
        (LINES, "a.csv", ""),
        (LINES.replace("Yes, Sir", '"Yes, Sir"').replace("\n", "\r"), "a.csv", ""),
        ("\ufeff" + LINES.replace("\n", " \r\n\u3000\r\n").replace("肯", "肯\u200b"), "a.txt", ""),
        (LINES.encode("gbk"), "a.txt", "GBK"),
        (LINES.encode("utf-16"), "a.txt", "UTF-16"),
        ("店名\n" + LINES + "店名\n", "a.txt", "店名"),
        ("朝阳区门店名单（2026）\n" + LINES, "a.txt", "门店名单"),
        ("门店名单\n1. 海澜之家\n2、肯德基\n(3) Yes, Sir\n4.\t满记甜品\n", "a.txt", "门店名单"),
        ("店名\n1.\t海澜之家\n2.\t肯德基\n3.\tYes, Sir\n4.\t满记甜品", "a.txt", "店名"),
        ("• 海澜之家\n•肯德基\n  - Yes, Sir\n* 满记甜品\n", "a.txt", ""),
        (
            "序号\t店名\t地址\n1.\t海澜之家\t东街\n2.\t肯德基\t西街\n3.\tYes, Sir\t南街\n4.\t满记甜品\t北街",
            "a.txt",
            "地址",
        ),
        ('name,alias\n海澜之家,[]\n肯德基,-\n满记甜品,"Yes, Sir"', "a.csv", "alias"),
        ("Chaoyang\n\nShop name\n" + LINES, "a.csv", "Chaoyang"),
        (SHEET.format("id,Name,address", "长安街"), "a.csv", "address"),
        (SHEET.format("门店,,\n序号,門店名稱,品牌", "某牌").encode("gb18030"), "a.csv", "品牌"),
        (SHEET.format("序号,叫法,经度", "116.4"), "a.csv", "经度"),
        (SHEET.format("", "116.4"), "a.txt", "A, C"),
        ("name\tcity\n" + LINES.replace("\n", "\t北京\n"), "a.txt", "city"),
        ("name;alias\n海澜之家;肯德基\nYes, Sir;\n;满记甜品", "a.csv", "alias"),
        (
            workbook(说明="请勿修改", 门店=SHEET.format("全部门店\n序号,名称,地址", "长安街")),
            "a.xlsx",
            "说明",
        ),
        (workbook(北="海澜之家\n肯德基", 南='"Yes, Sir"\n满记甜品'), "a.xlsx", ""),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_a_list_gives_the_same_names_however_it_was_saved(data, name, noted):
    found = read(data, name)
    assert (found.names, found.problems) == (NAMES, [])
    assert noted in " ".join(found.notes) if noted else found.notes == []


def test_each_row_that_gives_no_name_is_counted():
    found = read(
        "name,city\n甲店,北京\n甲店,上海\n,北京\n#N/A,北京\n---,北京\n"
        f'{"长" * 101},北京\n"乙店,北京\n丙,店,北京'
    )
    assert (found.names, found.duplicates) == ({"甲店"}, 1)
    assert [problem.split(":")[0] for problem in found.problems] == [f"Row {row}" for row in range(4, 10)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no names"),
        ("name\n", "no names"),
        ("海澜之家,长安街\n肯德基,王府井\n", "which column"),
        ("序号,地址\n1,长安街\n2,王府井\n", "which column"),
        ("海澜之家，肯德基，满记甜品", "which column"),
        ("海澜之家、肯德基、满记甜品、安踏体育", "which column"),
        ("海澜之家、肯德基、满记甜品", "line of its own"),
        ("海澜之家、肯德基、\n满记甜品、安踏体育", "line of its own"),
        ('["海澜之家"]', "no list of names"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "CSV or XLSX"),
        (workbook(a="甲店")[:200], "shops.csv: "),
        ("謝瑞麟\n鹿港小鎮\n羅西尼\n滿記甜品\n".encode("big5"), "--encoding"),
    ],
    ids=range(12),
)
def test_a_file_that_is_unclear_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_too_many_names_are_refused_but_duplicates_do_not_count(monkeypatch):
    monkeypatch.setattr(name_lists, "MAX_NAMES", 4)
    assert read(LINES * 2).duplicates == 4
    with pytest.raises(InputError, match="4 names at most"):
        read(LINES + "安踏体育")


@given(
    st.lists(st.from_regex(r'[海店A7]([海店,;"|，A7]{0,5})', fullmatch=True), min_size=1, max_size=8),
    st.sampled_from(",\t;"),
)
def test_any_names_come_back_from_a_headed_sheet(names, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("id", "name"), *enumerate(names)])
    assert read(text.getvalue(), encoding="utf-8").names == set(names)


def test_names_that_begin_with_a_number_keep_it():
    names = ["1.5元店", "2.0咖啡", "3.1 Phillip Lim", "7-Eleven"]
    assert read("\n".join(names), "a.txt").names == set(names)
    assert read("1.热风\n2.85度C\n3.奥康\n4.7-Eleven\n1.5元店", "a.txt").names == {
        "热风",
        "85度C",
        "奥康",
        "7-Eleven",
        "1.5元店",
    }
