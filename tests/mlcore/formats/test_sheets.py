import datetime
import io

import openpyxl
import pytest

from tests.mlcore.formats.files import gather

EXPECTED = {"招牌 1.jpg": ['1,000 "元"', "=1+1"], "2.jpg": ["007"]}
ROWS = '招牌 1.jpg~"1,000 ""元"""\n2.jpg~007\n招牌 1.jpg~=1+1\n'


def keywords(labels):
    return {key: [keyword.text for keyword in found] for key, found in labels.weak.items()}


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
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
    assert keywords(labels) == {"12": ["110"], "2.jpg": ["乙"]}
    assert "line 5: a cell holds a date" in labels.problems[0]
    assert labels.unreadable[0].startswith("b.xlsx: can't be read")
