import pytest

from mlcore.networks.manifest import Manifest
from mlcore.networks.ppocr.signs import LearntSigns
from mlcore.networks.registry import bundle, load_reader, load_trainable
from mlcore.networks.trainable import Supervision
from tests.mlcore.boards import Board

BOARD = Board()
BOARD.write("五金建材", 20, 20, size=48), BOARD.write("木材批发", 20, 140, size=48)


@pytest.mark.parametrize(
    ("line", "is_sign"),
    [
        ("张亮麻辣烫", True),
        ("張亮麻辣燙·二店", True),
        ("张亮", True),
        ("麻辣烫 ZHANGLIANG", True),
        ("K F C 24h", True),
        ("杨记麻辣烫", False),
        ("张亮麻辣香锅", False),
        ("亮麻", False),
        ("张", False),
        ("", False),
    ],
)
def test_a_line_is_a_sign_if_it_holds_a_name_or_is_one_of_its_two_rows(line, is_sign):
    assert (line in LearntSigns(["张亮麻辣烫", "kfc"])) is is_sign


@pytest.fixture(scope="module")
def folder(models_folder, tmp_path_factory):
    """A model whose sign recogniser reads every 材 as 树."""
    model, folder = load_trainable("ppocr", None), tmp_path_factory.mktemp("signs")
    model.prepare(Supervision(full=False, weak_share=1, signs=("五金建树",)))
    alphabet = model.reader().alphabet
    classes, pair = len(alphabet.characters), alphabet.encode("材树")
    for weight in model.sign_recogniser.classifier(classes).values():
        by_class = weight.data.movedim(weight.shape.index(classes), 0)
        by_class[pair] = by_class[pair[::-1]]
    model.save(folder)
    return folder


def texts(reader):
    return [line.text for line in reader.read(BOARD.pixels)]


def test_the_sign_recogniser_reads_its_signs_and_spoils_no_other_line(folder):
    assert texts(load_reader(folder)) == ["五金建树", "木材批发"]


def test_signs_outlast_a_later_run_that_has_none_and_adds_a_character(folder, tmp_path):
    model = load_trainable("ppocr", folder)
    assert model.extend(["劏"]) == "劏"
    model.prepare(Supervision())
    model.save(tmp_path)
    assert texts(load_reader(tmp_path)) == ["五金建树", "木材批发"]


def test_a_character_that_keywords_add_counts_as_a_sign(models_folder, tmp_path):
    model = load_trainable("ppocr", None)
    model.extend([], ["劏鱼馆"])
    model.prepare(Supervision(weak_share=1, signs=("劏鱼馆",), keyword_characters="劏鱼馆"))
    model.save(tmp_path)
    assert "老劏房" in LearntSigns(Manifest.read(tmp_path).signs)


def test_the_download_holds_the_sign_recogniser_and_its_names(folder):
    files = bundle(folder)
    assert files["signs.txt"].decode() == "五金建树\n"
    assert files["sign_recogniser.onnx"] != files["recogniser.onnx"]
    assert b"sign_recogniser.onnx" in files["README.md"]
