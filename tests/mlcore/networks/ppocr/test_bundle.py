import ast
import re
from contextlib import closing
from random import Random

import pytest
import torch

from benchmarks.readers import open_rapidocr
from mlcore.networks.registry import bundle, load_reader, load_trainable
from mlcore.networks.trainable import Batch, LineCrop, Patch
from mlcore.training.augment import crop_line, jitter_line
from mlcore.training.optimiser import Optimiser
from tests.mlcore.boards import Board

BOARD = Board()
KNOWN, RARE = BOARD.write("OPEN DAILY", 20, 200), BOARD.write("劏鱼馆", 20, 20)


@pytest.fixture(scope="module")
def trained(models_folder, tmp_path_factory):
    """A model that has learnt a character which the pretrained one lacks."""
    trainable_model, folder = load_trainable("ppocr", None), tmp_path_factory.mktemp("trained")
    assert trainable_model.extend([RARE.text, KNOWN.text]) == "劏"
    blank = Patch(BOARD.pixels[-32:, -32:], ())
    line_crops, rng = [crop_line(BOARD.pixels, line.points, line.text) for line in (RARE, KNOWN)], Random(0)
    with closing(Optimiser(trainable_model, torch.device("cpu"))) as optimiser:
        trainable_model.detector.requires_grad_(False)
        for _ in range(18):
            optimiser.step(Batch([blank], [jitter_line(crop, rng) for crop in line_crops], []), 0)
    trainable_model.save(folder)
    return folder


def test_an_added_character_is_read_and_stays_trainable(trained):
    assert [region.text for region in load_reader(trained).read(BOARD.pixels)] == [RARE.text, KNOWN.text]
    again = load_trainable("ppocr", trained)
    assert again.extend([RARE.text]) == ""
    biases = next(weight for weight in again.groups()[-1].parameters if weight.ndim == 1)
    again(Batch([Patch(BOARD.pixels[:32, :32], ())], [LineCrop(BOARD.pixels, KNOWN.points, "劏")], []))[
        "recognition"
    ].backward()
    assert biases.grad.nonzero().flatten().tolist() == [len(biases) - 2]


@pytest.mark.parametrize("extended", [False, True])
def test_rapidocr_reads_a_sign_with_the_settings_in_the_readme(trained, tmp_path, monkeypatch, extended):
    if not extended:
        load_trainable("ppocr", None).save(tmp_path)
    files = bundle(trained if extended else tmp_path)
    (download := tmp_path / "download").mkdir()
    for name, data in files.items():
        (download / name).write_bytes(data)
    monkeypatch.chdir(download)
    settings = ast.literal_eval(re.search(r"settings = (\{.*?\n\})", files["README.md"].decode(), re.S)[1])
    first, second = open_rapidocr(settings)(BOARD.pixels[..., ::-1].copy()).txts
    assert (first == RARE.text, first[-2:], second) == (extended, "鱼馆", KNOWN.text)
    assert ("劏" in files["characters.txt"].decode().split("\n")) == extended
