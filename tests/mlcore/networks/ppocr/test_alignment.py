import math

import numpy as np
import pytest

from mlcore.networks.encoded_image import Reading
from mlcore.networks.ppocr.alignment import KeywordAligner
from mlcore.networks.ppocr.alphabet import Alphabet
from mlcore.regions import Doubt

ALPHABET = Alphabet([*"abcA书書店-", " "])


def frames_of(path):
    """One frame per character, with _ for the blank: 0.91 for it, and 0.01 for each other class."""
    best = np.array([ALPHABET.characters.index(character.replace("_", "")) for character in path])
    frames = np.full((len(path), len(ALPHABET.characters)), 0.01, np.float32)
    frames[np.arange(len(path)), best] = 0.91
    return frames, best


def align(keyword, path, max_distance=1.0):
    return list(KeywordAligner(keyword, ALPHABET).align(*frames_of(path), max_distance))


def test_decoding_merges_repeats_unless_a_blank_parts_them():
    reading = ALPHABET.decode((), *frames_of("_aa_abb_"))
    assert (reading.text, reading.confidence, reading.doubts) == ("aab", pytest.approx(0.91), ())
    assert [8 * letter.place for letter in reading.letters] == [2, 4.5, 6]
    assert ALPHABET.decode((), *frames_of("___")) == Reading((), "", 0)


def test_text_is_encoded_whole_or_not_at_all():
    assert ALPHABET.encode(" a \tｂ") == [1, 9, 2]
    assert ALPHABET.encode("a𠮷") is None


def test_the_free_reading_is_at_distance_zero_and_keeps_the_whole_box():
    [found] = align("bc", "_bb_cc__")
    assert (found.distance, found.start, found.end, found.same_form) == (0, 0, 1, True)


def test_a_wrong_character_costs_its_log_odds_over_the_root_of_the_length():
    assert align("店书bb", "店_书_b_c") == []
    assert align("店书bb", "店_书_b_c", 3)[0].distance == pytest.approx(math.log(91) / 2)


def test_a_double_letter_needs_two_on_the_sign():
    assert align("bb", "_bbb_") == []
    assert len(align("bb", "_b_b_")) == 1


def test_each_occurrence_in_a_longer_line_is_cut_out():
    spans = [(10 * found.start, 10 * found.end) for found in align("bc", "b_c_店_b_c_")]
    assert spans == [(0, 3.5), (5.5, 10)]


@pytest.mark.parametrize(
    ("keyword", "path", "same_form"),
    [("书店", "書_店", False), ("ab", "A_b", False), ("ｂｃ", "b-c", False), ("b c!", "b_c", True)],
)
def test_other_forms_match_and_are_marked(keyword, path, same_form):
    assert [found.same_form for found in align(keyword, path)] == [same_form]


@pytest.mark.parametrize("keyword", ["", "--", "𠮷", "abcabcabc"])
def test_a_keyword_that_cannot_be_there_is_not_found(keyword):
    assert align(keyword, "a_b_c") == []


def test_an_unsure_character_is_a_doubt_with_its_rivals_in_order():
    alphabet = Alphabet([" ", "未", "末", "木", "来"])
    frames = np.array(
        [[0, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1], [0.1, 0, 0.5, 0.1, 0.3, 0], [1, 0, 0, 0, 0, 0]], np.float32
    )
    reading = alphabet.decode((), frames, frames.argmax(axis=1))
    assert (reading.text, reading.doubts) == ("来未", (Doubt(1, "木末"),))
