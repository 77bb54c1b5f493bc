import json

import pytest

from mlcore.formats.file_labels import ReadOptions, RowFormat
from mlcore.formats.label_set import label_files, read_labels
from streetscribe.cli import ROW_FORMATS

QUAD = "18,28,214,28,214,86,18,86"
SIGNS = ["老王麵館", "中華電信", "台灣銀行", "全家便利商店", "永和豆漿", "歡迎光臨"]


def rows(folder, texts, encoding):
    for number, text in enumerate(texts):
        (folder / f"gt_{number}.txt").write_bytes(f"{QUAD},{text}\n".encode(encoding))


def labelme(folder, files):
    for number, shapes in enumerate(files):
        given = [dict(zip(("label", "description"), one.split("="), strict=False)) for one in shapes]
        boxes = [one | {"points": [[1, 1], [90, 30]], "shape_type": "rectangle"} for one in given]
        (folder / f"{number}.json").write_text(json.dumps({"imagePath": f"{number}.jpg", "shapes": boxes}))


def read(folder, **options):
    return read_labels(label_files(folder), options=ReadOptions(**options))


def texts(labels):
    return sorted(line.text for lines in labels.full.values() for line in lines)


def test_big5_that_reads_as_common_gbk_is_refused_with_its_neighbours(tmp_path):
    rows(tmp_path, [*SIGNS, "眼鏡"], "big5")
    labels = read(tmp_path)
    assert (texts(labels), len(labels.unreadable)) == ([], 7)
    assert all("--encoding" in message and message.startswith("gt_") for message in labels.unreadable)
    assert texts(read(tmp_path, encoding="big5")) == sorted([*SIGNS, "眼鏡"])


def test_gbk_that_is_also_utf8_is_refused_among_gbk_files(tmp_path):
    rows(tmp_path, ["老王面馆", "中国银行", "鲁"], "gbk")
    labels = read(tmp_path)
    assert (texts(labels), len(labels.unreadable)) == (["中国银行", "老王面馆"], 1)
    assert "鲁" in texts(read(tmp_path, encoding="gbk"))


def test_one_stray_file_does_not_condemn_a_gbk_folder(tmp_path):
    rows(tmp_path, signs := ["老王面馆", "中国银行", "欢迎光临", "KTV包厢", "鑫源mart"], "gbk")
    (tmp_path / "gt_9.txt").write_bytes(f"{QUAD},全家便利商店".encode("big5"))
    assert texts(read(tmp_path)) == sorted(signs)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Bäckerei Müller", "cp1252"), ("Señor Taco", "cp1252"), ("ラーメン屋 営業中", "cp932")],
)
def test_other_alphabets_are_not_taken_for_gbk(tmp_path, text, encoding):
    rows(tmp_path, [text], encoding)
    assert (texts(labels := read(tmp_path)), len(labels.unreadable)) == ([], 1)
    assert texts(read(tmp_path, encoding=encoding)) == [text]


@pytest.mark.parametrize(
    "files", [[["主营", "菜单"]] * 3, [["1"]] * 3, [["店名=老王面馆"], ["菜单=12345"]], [["shop", "phone"]]]
)
def test_class_names_are_not_taken_for_texts(tmp_path, files):
    labelme(tmp_path, files)
    labels = read(tmp_path)
    assert (texts(labels), len(labels.unreadable)) == ([], len(files))
    assert len(read(tmp_path, text_field="label").full) == len(files)


def test_signs_that_recur_among_others_are_texts(tmp_path):
    labelme(tmp_path, [["欢迎光临", sign] for sign in SIGNS])
    assert len(read(tmp_path).full) == len(SIGNS)


def test_a_half_transcribed_file_is_unfinished(tmp_path):
    labelme(tmp_path, [["老王面馆", "text"]])
    (tmp_path / "gt_a.txt").write_text(f"{QUAD},TEMPORARY")
    (tmp_path / "gt_b.txt").write_text(f"{QUAD},待识别")
    labels = read(tmp_path)
    assert (len(labels.full), len(labels.unfinished)) == (0, 3)


def test_label_studios_csv_is_no_keyword_sheet(tmp_path):
    (tmp_path / "a.csv").write_text('annotation_id,annotator,image,transcription\n1,1,1.jpg,"[""老王""]"\n')
    assert "as JSON" in read(tmp_path).unreadable[0]


def test_the_command_offers_every_row_format():
    assert tuple(RowFormat) == ROW_FORMATS
