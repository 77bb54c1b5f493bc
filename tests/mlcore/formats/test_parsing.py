import csv
import io

import pytest

from mlcore.formats.label_set import MANIFEST_FORMAT
from mlcore.regions import Region, as_points
from tests.mlcore.formats.files import BOX, CURVE, export, gather, item
from tests.mlcore.formats.tool_files import FLAT, QUAD, texts

ARC = "18,28,110,20,214,28,214,86,110,78,18,86"
FAR = "400,300,500,300,500,330,400,330"


def file(*tails, points=QUAD):
    return "".join(f"{points},{tail}\n" for tail in tails)


def joined(points):
    return ",".join(f"{value:g}" for point in points for value in point)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (file("Chinese,面馆"), ["面馆"]),
        (file("Latin,Open", "Latin,1,200", "Thai,abc"), ["Open", "1,200", "abc"]),
        (file("Latin,Quarter", "Open", "Closed"), ["Latin,Quarter", "Open", "Closed"]),
        (file("Hello,World"), ["Hello,World"]),
        (file("0,招牌"), ["招牌"]),
        (file("1,000", "1,200", "$1,300,000"), ["1,000", "1,200", "$1,300,000"]),
        (file("1,2,3路", "4,5,6,7,8,9,10", points=FAR), ["1,2,3路", "4,5,6,7,8,9,10"]),
        (file("面馆,0.9731", "a,b,0.5"), ["面馆", "a,b"]),
        (file("0.973,面馆"), ["面馆"]),
        (file('"面馆"', '"1,200"', "###"), ["面馆", "1,200", None]),
        (file('"面馆"', "欢迎", "光临"), ['"面馆"', "欢迎", "光临"]),
        (file("####a,b", "#######", "#####", points=ARC), ["a,b", None, None]),
        (file("面馆", "1996", "###", points=ARC) + file("1,000"), ["面馆", "1996", None, "1,000"]),
        ("2\n" + file('"面馆"', '"###"', points=ARC), ["面馆", None]),
        ('10.0 10.0 50.0 30.0 "框"\n10.0 10.0 50.0 30.0 "框"\n' + file('"面馆"'), ["框", "框", "面馆"]),
        ("x: [[1 9 9]], y: [[1 1 5]], ornt: [u'c'], transcriptions: [u'caf\\xe9']", ["café"]),
        ("x: [[1 9 9]], y: [[1 1 5]], ornt: [u'c'], transcriptions: [u\"Joe's\"]", ["Joe's"]),
    ],
)
def test_the_whole_file_tells_its_layout(content, expected):
    labels = gather({"gt_1.txt": content})
    assert (texts(labels.full), labels.problems) == ({"1": expected}, [])


@pytest.mark.parametrize(
    ("tail", "layout", "text", "neighbour"),
    [
        ("Latin,Quarter", "mlt", "Quarter", file("Chinese,面馆")),
        ("1,F", "rctw", "F", file('0,"面馆"')),
        ("0,99", "rctw", "99", file('0,"面馆"')),
        ("苹果,0.99", "scored", "苹果", file("面馆,0.9731")),
        ('"面馆"', "polygon", "面馆", file('"欢迎"')),
        ("8,20,号线", "polygon", "号线", file("面馆", points=ARC)),
    ],
)
def test_where_two_readings_fit_the_neighbours_or_the_option_decide(tail, layout, text, neighbour):
    alone = {"a/gt_1.txt": file(tail)}
    refused = gather(alone | {"b/gt_2.txt": neighbour})
    assert "1" not in refused.full
    assert all(part in refused.unreadable[0] for part in ("a/gt_1.txt", "--rows", layout))
    assert texts(gather(alone, rows=layout, difficult_is_legible=True).full) == {"1": [text]}
    assert texts(gather(alone, rows="icdar2015").full) == {"1": [tail]}
    assert texts(gather(alone | {"a/gt_2.txt": neighbour}, difficult_is_legible=True).full)["1"] == [text]
    assert texts(gather(alone | {"a/gt_2.txt": file("欢迎", "光临")}).full)["1"] == [tail]


@pytest.mark.parametrize(
    "saved",
    [{}, {"delimiter": ";"}, {"delimiter": "\t"}, {"quoting": csv.QUOTE_ALL}, {"lineterminator": ",\n"}],
)
def test_rows_that_a_spreadsheet_saved_are_read(saved):
    text = io.StringIO()
    csv.writer(text, **saved).writerows([[*FLAT, "0.0", '1,200 "元"'], [*FLAT, "1.0", "###"]])
    labels = gather({"1.txt": text.getvalue()})
    assert (texts(labels.full), labels.problems) == ({"1": ['1,200 "元"', None]}, [])


def test_a_column_that_every_row_has_is_not_taken_for_text():
    labels = gather({f"gt_{number}.txt": file("面馆,shop") for number in range(3)})
    assert (labels.full, len(labels.unreadable)) == ({}, 3)


def test_a_row_without_its_script_is_listed():
    labels = gather({"gt_1.txt": file("Chinese,面馆", "Latin,Open", "欢迎")})
    assert texts(labels.full) == {"1": ["面馆", "Open"]}
    assert "line 3" in labels.problems[0]


def test_ctw1500_has_points_or_offsets_from_a_box_and_pads_its_names():
    offsets = as_points((x - 10, y - 10) for x, y in CURVE)
    files = {
        "0001001.txt": f"{joined(CURVE)},####弯",
        "1002.txt": f"10,10,70,39,{joined(offsets)}",
        "1003.txt": joined(CURVE),
    }
    labels = gather(files, ["1001.jpg", "1002.jpg", "1003.jpg"])
    assert texts(labels.full) == {"1001": ["弯"]}
    found = [*labels.full.values(), *labels.unfinished.values()]
    assert [lines[0].points for lines in found] == [CURVE] * 3


def test_an_empty_file_of_cvats_is_an_untouched_photo():
    files = {"gt_1.txt": '10.0 10.0 50.0 30.0 "面馆"\n', "gt_2.txt": ""}
    assert (texts(gather(files).full), gather(files).untouched) == ({"1": ["面馆"]}, 1)
    assert gather(files, empty_is_no_text=True).full["2"] == []


@pytest.mark.parametrize("text", ["Chinese,面馆", '1,"a"', "####a", "1,2,3,4,5,6,7", '"a"', "a,0.9999"])
def test_our_own_rows_are_never_taken_for_another_layout(text):
    files, losses = export("icdar2015", [item("a", [Region(BOX, text)])])
    labels = gather(files | {"manifest.json": {"format": MANIFEST_FORMAT}}, rows="mlt")
    assert (texts(labels.full), losses) == ({"a": [text]}, {})
