import cv2
import numpy as np
import pytest

from mlcore.networks.encoded_image import Letter, Reading
from mlcore.networks.registry import load_reader
from mlcore.selection.image_score import SURE, ImageScore, prominent_doubt, score_image
from tests.mlcore.boards import Board


@pytest.fixture(scope="module")
def reader(models_folder):
    return load_reader(None)


def board(text):
    (made := Board()).write(text, 30, 30)
    return made.pixels


def reading(text, chances, height=40):
    track = ((0, 0), (200, 0), (200, height), (0, height))
    return Reading(track, text, np.mean(chances), letters=tuple(Letter(0, each) for each in chances))


def test_the_model_is_sure_of_a_clear_sign_and_doubts_a_smeared_or_an_empty_one(reader):
    clear = score_image(reader, board("北京银行"))
    assert (clear.doubt < SURE, clear.line_doubt < SURE, clear.text) == (True, True, "北京银行")
    assert score_image(reader, cv2.GaussianBlur(board("麤鱻龘靐齉"), None, 2)).doubt > 0.5
    assert score_image(reader, np.full((300, 400, 3), 128, np.uint8)) == ImageScore(1, 1, "")


@pytest.mark.parametrize(
    ("readings", "doubt"),
    [
        ([reading("海湖之家", [1, 0.4, 1, 1])], 0.6),
        ([reading("[热风]", [0.1, 1, 1, 0.1])], 0),
        ([reading("热风", [1, 1]), reading("欢迎", [0.2, 1], height=10)], 0.2),
        ([reading("A热风", [1 / 16, 1, 1])], 0.5),
        ([reading("AB", [1 / 16, 1])], 15 / 16),
    ],
)
def test_one_doubtful_letter_counts_by_its_script_and_its_lines_size(readings, doubt):
    assert prominent_doubt(readings) == pytest.approx(doubt)
