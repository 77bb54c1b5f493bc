"""The medium files can't be had in tests, so the small pair stands in under other names."""

import json
import shutil

import pytest

from mlcore import model_check
from mlcore.networks import weights
from mlcore.networks.ppocr.files import ModelFiles
from mlcore.networks.ppocr.pretrained import VARIABLE, chosen_preset
from mlcore.networks.registry import bundle, load_reader, load_trainable
from mlcore.privacy.detector import load_detector
from tests.mlcore.boards import Board
from tests.model_files import copy_pair, with_toy_faces

BOARD = Board()
SIGN = BOARD.write("OPEN DAILY", 20, 200)
MEDIUM = (weights.MEDIUM_DETECTOR.name, weights.MEDIUM_RECOGNISER.name)


def texts(folder):
    return [region.text for region in load_reader(folder).read(BOARD.pixels)]


@pytest.fixture
def own(models_folder, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "own"))
    return copy_pair(models_folder, tmp_path / "own")


def test_medium_reads_trains_and_is_bundled_and_its_versions_outlast_it(models_folder, tmp_path, monkeypatch):
    models = copy_pair(models_folder, tmp_path / "models", MEDIUM)
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(models))
    monkeypatch.setenv(VARIABLE, "medium")
    assert texts(None) == [SIGN.text]
    load_trainable("ppocr", None).save(tmp_path)

    shutil.rmtree(models)
    monkeypatch.delenv(VARIABLE)
    assert texts(tmp_path) == [SIGN.text]
    assert bundle(tmp_path)["README.md"].startswith(b"# A PP-OCRv6 medium model")


def test_a_version_that_names_no_preset_is_small_whatever_the_site_chooses(own, tmp_path):
    ModelFiles.pretrained().manifest.write(tmp_path)
    stored = json.loads((tmp_path / "model.json").read_bytes())
    assert stored.pop("preset") == chosen_preset()
    (tmp_path / "model.json").write_text(json.dumps(stored))
    assert ModelFiles.of(tmp_path).manifest.preset == "small"


def test_a_folder_is_read_with_its_own_characters_and_named_by_its_content(own, tmp_path, monkeypatch):
    names = {chosen_preset()}
    for name in ("moved", "changed"):
        monkeypatch.setenv(VARIABLE, str(shutil.copytree(own, tmp_path / name)))
        if name == "changed":
            config = tmp_path / name / "rec/inference.yml"
            config.write_bytes(config.read_bytes().replace(b"- D\n", "- Ð\n".encode()))
        names.add(chosen_preset())
    assert [name[:7] for name in names] == ["custom-"] * 2
    assert texts(None) == ["OPEN ÐAILY"]


def copy(source, target):
    return lambda folder: shutil.copyfile(folder / source, folder / target)


def write(name, text):
    return lambda folder: (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (shutil.rmtree, "must be small, medium or a readable folder"),
        (lambda folder: (folder / "rec").rename(folder / "records"), "word rec in its name, and has 0"),
        (lambda folder: (folder / "v5_det").mkdir(), "word det in its name, and has 2"),
        (lambda folder: (folder / "rec/inference.yml").unlink(), "rec/inference.yml is missing"),
        (write("det/inference.onnx", "version https://git-lfs"), "det/inference.onnx is missing or damaged"),
        (copy("rec/inference.yml", "det/inference.yml"), "det/inference.yml .* describes no detector"),
        (copy("det/inference.yml", "rec/inference.yml"), "rec/inference.yml .* describes no recogniser"),
        (copy("rec/inference.onnx", "det/inference.onnx"), "det/inference.onnx is no text detector"),
        (copy("det/inference.onnx", "rec/inference.onnx"), "rec/inference.onnx is no text recogniser"),
        (write("rec/inference.yml", "PostProcess: {character_dict: [a]}"), "18708 characters, .* lists 1\\."),
    ],
)
def test_a_wrong_pair_is_refused_by_name_for_reading_and_training(own, spoil, message):
    spoil(own)
    for load in (lambda: load_reader(None), lambda: load_trainable("ppocr", None)):
        with pytest.raises(weights.ModelUnavailable, match=message):
            load()


def test_the_check_wants_the_chosen_pair_and_blurring_keeps_the_small_one(
    models_folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(with_toy_faces(models_folder, tmp_path)))
    monkeypatch.setenv(VARIABLE, "medium")
    assert ["_medium_" in problem for problem in model_check.find_problems(tmp_path)] == [True] * 4
    assert load_detector().find(BOARD.pixels) == []

    assert model_check.find_problems(copy_pair(models_folder, tmp_path, MEDIUM)) == []
    shutil.rmtree(tmp_path / weights.DETECTOR.name)
    [problem] = model_check.find_problems(tmp_path)
    assert "small_det_onnx/inference.yml is missing. Photos can't be blurred" in problem
