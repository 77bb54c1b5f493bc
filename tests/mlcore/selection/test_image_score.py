import cv2
import numpy as np
import pytest

from mlcore.networks.registry import load_reader
from mlcore.selection.image_score import DESCRIPTOR_BYTES, appearance_descriptor, score_image
from tests.mlcore.boards import Board
from tests.signs import sign


@pytest.fixture(scope="module")
def reader(models_folder):
    return load_reader(None)


def board(text):
    (made := Board()).write(text, 30, 30)
    return made.pixels


def test_a_clear_sign_needs_no_label_and_a_smeared_one_a_keyword(reader):
    clear = score_image(reader, board("北京银行"))
    assert (clear.boxes, clear.characters) == (1, "京北行银")
    assert (clear.detection_fails, clear.reading_fails) == (False, False)
    smeared = score_image(reader, cv2.GaussianBlur(board("麤鱻龘靐齉"), None, 2))
    assert smeared.reading_fails
    assert smeared.unread > clear.unread


def test_where_nothing_is_found_detection_fails(reader):
    found = score_image(reader, np.full((300, 400, 3), 128, np.uint8))
    assert (found.boxes, found.detection_fails, found.reading_fails) == (0, True, False)


def test_a_photo_looks_most_like_its_own_crop():
    def look(pixels):
        return np.frombuffer(appearance_descriptor(pixels), np.uint8).astype(int)

    looks = np.array([look(sign(seed).pixels) for seed in range(8)])
    assert looks.shape == (8, DESCRIPTOR_BYTES)
    for seed in range(8):
        assert ((looks - look(sign(seed).pixels[20:, 20:])) ** 2).sum(axis=1).argmin() == seed
