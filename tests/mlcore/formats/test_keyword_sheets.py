import datetime
import io
import time
import tracemalloc
import zipfile

import openpyxl
import pytest

from mlcore.formats import keyword_sheets
from tests.mlcore.formats.files import gather

EXPECTED = {"招牌 1.jpg": ['1,000 "元"', "=1+1"], "2.jpg": ["007"]}
ROWS = '招牌 1.jpg~"1,000 ""元"""\n2.jpg~007\n招牌 1.jpg~=1+1\n'


def keywords(labels):
    return {key: [keyword.text for keyword in found] for key, found in labels.weak.items()}


def left_out(labels):
    return {name: count for (_kind, name), count in labels.left_out.items()}


def workbook(*tables, formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in tables:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for place, code in formats:
        sheet[place].number_format = code
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "top",
    [
        "",
        "file~keyword\n",
        "Shops, by street\n~\n\n File Name ~ KEYWORDS \n",
        "門店~\n圖片名稱~關鍵詞（必填）\n",
    ],
)
def test_any_separator_and_headings_read_alike(separator, top):
    text = (top + ROWS + "~\n").replace("~", separator).replace("\n", "\r\n")
    labels = gather({"a.csv": text.encode("gbk")})
    assert (keywords(labels), labels.problems) == (EXPECTED, [])


def test_a_text_file_is_a_sheet_only_with_headings():
    rows = ROWS.replace("~", "\t")
    labels = gather({"a.txt": f"文件名\t关键词\n{rows}".encode("utf-16"), "b.txt": rows})
    assert (keywords(labels), labels.passed_over) == (EXPECTED, ["b.txt"])


def test_keywords_may_share_a_cell_or_fill_columns_in_any_order():
    text = 'id,keyword 1,photo,text,keyword 2\n1,甲；乙|丙,stem,a remark,"丁\n甲"\n'
    assert keywords(gather({"a.csv": text})) == {"stem": list("甲乙丙丁")}


def test_broken_rows_are_listed_and_the_rest_is_read():
    labels = gather({"a.csv": 'file,keyword\n1.jpg,"open\n2.jpg,\n,甲\n3.jpg,1,000\n4.jpg,乙\n'})
    assert keywords(labels) == {"4.jpg": ["乙"]}
    assert [problem.partition(":")[0] for problem in labels.problems] == [
        f"a.csv, line {n}" for n in range(2, 6)
    ]


@pytest.mark.parametrize("text", ["1.jpg,甲,乙", "file,photographer\n1.jpg,Li", "1,甲\n2,乙", "1.jpg\n2.jpg"])
def test_columns_are_not_guessed(text):
    labels = gather({"a.csv": text})
    assert not labels.weak
    assert "which columns" in labels.unreadable[0]


def test_a_workbook_is_read_sheet_by_sheet_with_its_numbers_as_text():
    first = [["街景"], [], [None, "图片", "关键词"], [None, 12, 110.0], [None, 13, datetime.date(2024, 3, 1)]]
    labels = gather({"a.xlsx": workbook(first, [["A note"]], [["2.jpg", "乙"]]), "b.xlsx": b"damaged"})
    assert keywords(labels) == {"12": ["110"], "13": ["2024-03-01"], "2.jpg": ["乙"]}
    assert (labels.problems, left_out(labels)) == ([], {"Sheet2": 1})
    assert labels.unreadable[0].startswith("b.xlsx: can't be read")


def handmade(rows, strings="", head=""):
    """A workbook with this XML as its rows and its shared strings."""
    link = '<Relationship Id="{0}" Type="x/{0}" Target="{1}"/>'.format
    parts = {
        "_rels/.rels": f"<a>{link('officeDocument', 'xl/workbook.xml')}</a>",
        "xl/_rels/workbook.xml.rels": f"<a>{link('worksheet', '/xl/1')}{link('sharedStrings', 's')}</a>",
        "xl/workbook.xml": '<a><sheet name="a" r:id="worksheet"/><calcPr fullCalcOnLoad="1"/></a>',
        "xl/1": f"{head}<x:worksheet>{rows}</x:worksheet>",
        "xl/s": f"<sst><si><t>1.jpg</t></si>{strings}</sst>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return file.getvalue()


SHARED_ROW = '<x:row><x:c t="s"><x:v>0</x:v></x:c><x:c t="s"><x:v>1</x:v></x:c></x:row>'
DAY = datetime.datetime(2024, 3, 1, 14, 5)
SHOWN = [
    (7, "000", "007"),
    (0.5, "0%", "50%"),
    (0.12345, "0.00%", "12.35%"),
    (1234567.5, "#,##0", "1,234,568"),
    (2.675, "0.00", "2.68"),
    (0.5, "#.0#", ".5"),
    (-3, "0.0", "-3.0"),
    (-1200, "#,##0_);[Red](#,##0)", "(1,200)"),
    (9.9, '"¥"#,##0.00', "¥9.90"),
    (1500, "[$€-407]#,##0", "€1,500"),
    (8, '0"折"', "8折"),
    (8, "General元", "8元"),
    (0, '0;-0;"免费"', "免费"),
    (13812345678, r"000\-0000-0000", "138-1234-5678"),
    (6901234567892, "General", "6901234567892"),
    (0.1 + 0.2, "General", "0.3"),
    (12, "@", "12"),
    ("老王", '@"面馆"', "老王面馆"),
    (True, "General", "TRUE"),
    (DAY, 'yyyy"年"m"月"d"日";@', "2024年3月1日"),
    (DAY, "[$-804]yy/mm/dd hh:mm", "24/03/01 14:05"),
    (datetime.time(21, 30), "h:mm AM/PM", "9:30 PM"),
    (DAY, "mm-dd-yy", None),
    (DAY, "[$-F800]yyyy/m/d", None),
    (DAY, "d mmmm", None),
    (110101199003071234, "0", None),
    (1 / 3, "General", None),
    (0.5, "# ?/?", None),
    (12345, "0.00E+00", None),
    (12, "[DBNum1]General", None),
    (12, '[>9]"多";0', None),
    ("=A1", "General", None),
    ("#DIV/0!", "General", None),
]


@pytest.mark.parametrize(("value", "code", "shown"), SHOWN)
def test_a_cell_gives_what_it_shows_or_its_row_is_listed(value, code, shown):
    labels = gather({"a.xlsx": workbook([["1.jpg", value]], formats=[("B1", code)])})
    assert keywords(labels) == ({"1.jpg": [shown]} if shown else {})
    assert len(labels.problems) == (shown is None)


def test_rich_text_is_joined_and_a_zero_that_stands_for_a_formulas_value_is_listed():
    rich = "<si><r><t>老王</t></r><r><t>面馆_x000D_\n福记</t></r><rPh><t>ラオ</t></rPh></si>"
    formula = '<row><c t="s"><v>0</v></c><c><f>B1</f><v>0</v></c></row>'
    labels = gather({"a.xlsx": handmade(SHARED_ROW + formula, rich)})
    assert keywords(labels) == {"1.jpg": ["老王面馆", "福记"]}
    assert labels.problems[0].startswith("a.xlsx, line 2: a formula has no saved value")


@pytest.mark.parametrize("value", ["#N/A", "#NAME?", "#REF!", "#SPILL!", "Err:502", "#####", "6.90123E+12"])
def test_what_a_spreadsheet_saves_in_place_of_a_value_is_no_keyword(value):
    text = f'file,keyword 1,keyword 2\n1.jpg,{value}\n2.jpg,{value},#SALE!\n{value},甲\n3.jpg,="007"\n'
    labels = gather({"a.csv": text})
    assert keywords(labels) == {"2.jpg": ["#SALE!"], "3.jpg": ["007"]}
    assert [value in problem for problem in labels.problems] == [True] * 3


@pytest.mark.parametrize("suffix", [".jpg", ""])
@pytest.mark.parametrize(
    "text",
    [
        'file,keyword\n1~,"甲\n2~,乙\n3~,12"\n',
        'keyword\tfile\n"甲\t1~\n乙\t2~\n12"\t3~\n',
        'file;keyword;note\n1~;甲;"a\n2~;乙\n3~;12";\n',
    ],
)
def test_a_stray_quote_costs_only_its_own_row(text, suffix):
    labels = gather({"a.csv": text.replace("~", suffix)})
    assert keywords(labels) == {f"2{suffix}": ["乙"], f"3{suffix}": ['12"']}
    assert [problem.partition(":")[0] for problem in labels.problems] == ["a.csv, line 2"]


def test_rows_that_a_spreadsheet_has_joined_are_listed_and_true_lines_are_kept():
    labels = gather({"a.xlsx": workbook([["1.jpg", "甲\n2.jpg,乙"]]), "b.csv": '3.jpg,"丙\n1,000元"\n4.jpg,'})
    assert keywords(labels) == {"3.jpg": ["丙", "1,000元"]}
    assert [problem.partition(":")[0] for problem in labels.problems] == ["a.xlsx", "b.csv, line 3"]


def test_columns_that_are_not_read_are_counted():
    rows = [["file", "keyword", "address", "empty"], ["1.jpg", "甲", "a", None, "b"], ["2.jpg", "乙", "#N/A"]]
    labels = gather({"a.xlsx": workbook(rows)})
    assert (len(labels.weak), labels.problems, left_out(labels)) == (2, [], {"address": 2, "E": 1})
    assert left_out(gather({"a.csv": "id,file,keyword\n1,1.jpg,甲"})) == {"id": 1}


def test_formatted_cells_at_the_far_edges_cost_nothing():
    edges = [*((f"XFD{row}", "0.0") for row in range(1, 1001)), ("A1048576", "0.0")]
    data = workbook([[f"{row}.jpg", "甲"] for row in range(1000)], formats=edges)
    tracemalloc.start()
    try:
        assert len(gather({"a.xlsx": data}).weak) == 1000
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_workbook_that_unpacks_out_of_all_proportion_is_refused():
    files = {
        "cells.xlsx": handmade("<row/>" * 3_000_000),
        "strings.xlsx": handmade(SHARED_ROW * 1000, f"<si><t>{'a' * 30_000}</t></si>"),
        "entities.xlsx": handmade("&a;", head='<!DOCTYPE a [<!ENTITY a "b">]>'),
    }
    labels = gather(files)
    assert (len(labels.unreadable), keywords(labels)) == (3, {})


def test_many_rows_for_one_photo_and_many_open_quotes_take_linear_time():
    began = time.process_time()
    labels = gather({"a.csv": "".join(f"1.jpg,{n}\n" for n in range(20_000)) + '2.jpg,a","b\n' * 2000})
    assert len(labels.weak["1.jpg"]) == 20_000
    assert time.process_time() - began < 10


def test_a_sheet_with_too_many_rows_is_refused_whole(monkeypatch):
    monkeypatch.setattr(keyword_sheets, "MAX_ROWS", 2)
    labels = gather({"a.csv": "1.jpg,甲\n2.jpg,乙\n3.jpg,丙"})
    assert (keywords(labels), labels.unreadable) == ({}, ["a.csv: it has more than 2 rows. Split it."])
