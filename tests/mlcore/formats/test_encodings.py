"""A label file is read in its own encoding, or refused with the place and the option."""

import pytest

from mlcore.formats import garbled, text_file
from mlcore.messages import InputError
from tests.mlcore.formats.files import gather

ROW = "10,10,50,10,50,30,10,30,"


def rows(texts, encoding):
    return "".join(f"{ROW}{text}\r\n" for text in texts).encode(encoding)


def read(data, **options):
    labels = gather({"gt_a.txt": data}, **options)
    return [line.text for line in labels.full.get("a", ())], labels


@pytest.mark.parametrize(
    ("texts", "encoding", "named"),
    [
        (["老王面馆", "𠮷野家"], "utf-8", "UTF-8"),
        (["老王面馆"], "utf-8-sig", "UTF-8"),
        (["老王面馆"], "utf-16", "UTF-16"),
        (["老王面馆"], "utf-16-be", "UTF-16"),
        (["老王面馆"], "gbk", "GBK"),
        (["臺北牛肉麵", "奈雪の茶"], "gbk", "GBK"),
        (["Café", "25°", "5μm", "¥8", "Ö1"], "utf-8", "UTF-8"),
        (["вода"], "utf-8", "UTF-8"),
        (["مطعم", "한식", "すし"], "utf-8", "UTF-8"),
    ],
)
def test_the_usual_encodings_need_no_option_and_are_reported_with_some_texts(texts, encoding, named):
    found, labels = read(rows(texts, encoding))
    assert (found, labels.samples, labels.encodings) == (texts, texts, {named: 1})


@pytest.mark.parametrize(
    ("data", "place", "option", "texts"),
    [
        (
            rows(["面馆"], "gbk") + ROW.encode() + b"5\x80",
            "not GBK at line 2, column 26",
            "gbk",
            ["面馆", "5€"],
        ),
        (rows(["老王面馆"], "utf-8") + rows(["老王面馆"], "gbk"), "not UTF-8 at line 2, column 25", "", []),
        (rows(["老王面馆"], "utf-8") + ROW.encode() + b"Caf\xe9", "not UTF-8 at line 2, column 28", "", []),
        (rows(["大同水果行", "小吃"], "big5"), "read as GBK, line 1", "Big5", ["大同水果行", "小吃"]),
        (rows(["农业"], "gbk"), "read as UTF-8, line 1", "gbk", ["农业"]),
        (rows(["小学"], "gbk"), "read as UTF-8, line 1", "gbk", ["小学"]),
        (rows(["鞋"], "gbk"), "read as UTF-8, line 1", "gb2312", ["鞋"]),
        (rows(["老王面馆"], "utf-16")[:-1], "not UTF-16 at line 2", "", []),
    ],
)
def test_a_file_that_does_not_decode_cleanly_is_refused_until_its_encoding_is_named(
    data, place, option, texts
):
    found, labels = read(data)
    (message,) = labels.unreadable
    assert (found, message.startswith("gt_a.txt: "), "--encoding" in message) == ([], True, True)
    assert place in message
    assert read(data, encoding=option or "utf-8")[0] == texts


def test_the_encoding_is_told_by_the_first_bytes_that_show_it_however_late(monkeypatch):
    monkeypatch.setattr(text_file, "SAMPLE_BYTES", 64)
    for lead in range(20):
        texts = ["A" * lead + "B", *["OPEN"] * 9, "老王面馆"]
        assert read(rows(texts, "gbk"))[0] == read(rows(texts, "utf-8"))[0] == texts


@pytest.mark.parametrize("text", ["招\ue123牌", "a\x07", "Hеllo", "鑰佺帇", "\ufffd店"])
def test_text_that_no_sign_has_is_listed_and_leaves_the_photo_unfinished(text):
    assert garbled.is_garbled(text)
    found, labels = read(rows(["老王面馆欢迎光临", text], "utf-8"))
    assert (found, [line.text for line in labels.unfinished["a"]]) == ([], ["老王面馆欢迎光临", ""])
    assert "can't be a sign's text" in labels.problems[0]
    assert gather({"k.csv": f"file,keyword\na.jpg,{text};好\n"}).weak["a.jpg"][0].text == "好"


@pytest.mark.parametrize("name", ["klingon", "rot13", "hex", ""])
def test_what_is_no_encoding_is_refused(name):
    with pytest.raises(InputError, match="no encoding called"):
        text_file.codec_named(name)
