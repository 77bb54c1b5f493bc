import pytest

from mlcore.privacy.plate_numbers import holds_plate, is_bare_number, is_plate

PLATES = [
    "京A12345",
    "皖A·5P237",
    "粤B D12345",
    "苏E·1234学",
    "粤Z·A123港",
    "皖Ａ·ＸＳ８８７",
    "院A099Q5",
    "A·Y766D",
    "皖A·JOOZE",
]
BARE = ["AD11166", "MAYL375", "ABC-1234", "1234-AB", "SBA1234A", "XY 5678"]
SIGNS = [
    "",
    "13812345678",
    "电话88886666",
    "8888-6666",
    "2345678",
    "新ARRIVAL",
    "京东618",
    "A4纸",
    "500ML",
    "1000ML",
    "ISO9001",
    "营业9:00",
    "COFFEE",
    "iPhone15",
    "SINCE 2006",
    "B1-39",
]


@pytest.mark.parametrize("text", PLATES, ids=ascii)
def test_a_mainland_number_is_a_plate_even_if_misread(text):
    assert is_plate(text)


@pytest.mark.parametrize("text", BARE)
def test_a_number_with_no_province_is_not_a_plate_by_its_text_alone(text):
    assert (is_bare_number(text), is_plate(text)) == (True, False)


@pytest.mark.parametrize("text", SIGNS, ids=ascii)
def test_sign_text_is_neither(text):
    assert (is_bare_number(text), is_plate(text)) == (False, False)


def test_hardly_any_real_sign_reads_as_a_plate(real_data):
    lines = (real_data / "data/text/sign_lines.txt").read_text(encoding="utf-8").splitlines()
    assert sum(is_plate(line) or is_bare_number(line) for line in lines) < 0.005 * len(lines)


def test_a_typed_line_holds_a_plate_only_with_a_province_and_a_whole_number():
    plates = ["京A12345", "车牌 粤B·D12345 请挪车", "皖a 1b234", "沪Ｃ８８８８８", "苏E1234学"]
    others = ["A12345", "店A12345", "新iPhone15", "新iPad10", "川A1234567", "京东618", "新A4纸500张"]
    assert [text for text in plates + others if holds_plate(text)] == plates
