from collections import Counter
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest

from mlcore import crops, fonts
from mlcore.geometry import intersection_areas, repair_polygon, to_shapely
from mlcore.synth import signs, text_rendering
from mlcore.synth.text_sources import WordSampler, words_of

SMALL = signs.Style(384, 288)


def test_a_seed_gives_the_same_sign_and_another_seed_another():
    first, again, other = (signs.generate(seed) for seed in (1, 1, 2))
    assert np.array_equal(first.pixels, again.pixels)
    assert first.lines == again.lines != other.lines


@pytest.mark.parametrize("words", [None, ["W" * 12, "i", "Привет", "龘", ".", "ㅤa", "e\u0301"]])
def test_lines_are_sound_labels_that_never_overlap(words):
    style = signs.Style(384, 288, WordSampler(words, 0.5)) if words else SMALL
    for sign in (signs.generate(seed, style) for seed in range(150)):
        assert all(line.text and repair_polygon(line.points, 384, 288) == line.points for line in sign.lines)
        polygons = to_shapely([line.points for line in sign.lines])
        assert not np.triu(intersection_areas(polygons, polygons), 1).any()


def test_signs_have_a_name_and_level_vertical_and_curved_lines():
    made = [signs.generate(seed, SMALL) for seed in range(40)]
    tracks = [crops.track_of(line) for sign in made for line in sign.lines]
    assert {(len(track), crops.is_steep(track)) for track in tracks} == {(4, False), (4, True), (12, False)}
    assert all(sign.keyword.text == sign.lines[0].text for sign in made)


@pytest.mark.parametrize("angle", [-1.2, 0.6])
def test_an_arc_holds_its_ink_and_straightens_back_to_the_line(angle):
    level = text_rendering.render_line("欢迎光临", 40, fonts.SANS, Random(0), downwards=False)
    arc = text_rendering.bend_along_arc(level, angle)
    inside = cv2.fillPoly(np.zeros_like(arc.ink), [arc.outline.round().astype(np.int32)], 1)
    assert (arc.ink * inside).sum() > 0.99 * arc.ink.sum()
    back = crops.straighten(arc.ink, tuple(map(tuple, arc.outline)), *level.ink.shape)
    assert np.corrcoef(back.ravel(), level.ink.ravel())[0, 1] > 0.9


def test_a_vocabulary_is_long_tailed_and_ranked_by_frequency():
    rng, vocabulary = Random(0), WordSampler([*map(chr, range(0x4E00, 0x4E00 + 500)), "面", "面"])
    counts = Counter("".join(vocabulary.name(rng) for _ in range(3000)))
    assert counts["面"] / counts["一"] == pytest.approx(2, rel=0.15)
    assert len(counts) > 450 > 200 < sum(count < 10 for count in counts.values())


def test_text_without_spaces_is_cut_into_words():
    assert list(words_of(["tea  house\n", "一" * 14])) == ["tea", "house", "一" * 12, "一一"]


def test_a_word_that_the_font_lacks_is_left_out_and_a_damaged_font_has_nothing():
    assert text_rendering.choose_font("茶 ไทย tea", [fonts.SANS], Random(0)) == ("茶 tea", fonts.SANS)
    assert not fonts.characters(Path(__file__))
