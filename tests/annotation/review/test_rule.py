import random
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.review import rule


@pytest.mark.parametrize(
    ("images", "lines", "percent", "floor", "drawn"),
    [
        (100, 8, 30, 240, 30),
        (100, 20, 30, 240, 30),
        (100, 4, 30, 240, 60),
        (100, 0, 30, 240, 100),
        (800, 1, 30, 240, 240),
        (36, 8, 30, 240, 30),
        (5, 8, 30, 240, 5),
        (11, 8, 30, 0, 4),
        (100, 8, 60, 240, 60),
    ],
)
def test_the_sample_is_the_share_and_then_grows_to_the_floor(images, lines, percent, floor, drawn):
    sample = rule.draw_sample(dict.fromkeys(range(images), lines), percent, floor, random.Random(0))
    assert len(sample) == len(set(sample)) == drawn


def test_every_image_is_as_likely_to_be_drawn():
    rng = random.Random(0)
    drawn = Counter(
        image for _ in range(2000) for image in rule.draw_sample({n: n for n in range(10)}, 30, 0, rng)
    )
    assert all(520 < drawn[image] < 680 for image in range(10))


@pytest.mark.parametrize(
    ("checked", "wrong", "passes"),
    [(50, 1, True), (49, 1, False), (240, 4, True), (240, 5, False), (1, 0, True)],
)
def test_the_bar_is_98_percent_exactly(checked, wrong, passes):
    assert rule.passes(checked, wrong, Decimal(98)) is passes


def test_each_failure_doubles_the_share():
    assert [rule.sample_percent(30, round_number) for round_number in (1, 2, 3, 99)] == [30, 60, 100, 100]


@pytest.mark.parametrize(
    ("checked", "wrong", "unchecked", "lost"),
    [(8, 4, 232, False), (8, 5, 232, True), (5, 5, 245, False), (240, 4, 0, False), (49, 1, 0, True)],
)
def test_a_check_is_lost_once_the_rest_cannot_save_it(checked, wrong, unchecked, lost):
    assert rule.cannot_pass(checked, wrong, unchecked, Decimal(98)) == lost


@given(st.integers(1, 200), st.integers(1, 20), st.integers(1, 100), st.integers(0, 500))
def test_the_curve_takes_the_sample_that_would_be_drawn(images, lines, percent, floor):
    drawn = rule.draw_sample(dict.fromkeys(range(images), lines), percent, floor, random.Random(0))
    assert rule.sample_size(images, lines, percent, floor) == len(drawn)


def test_the_chance_to_pass_is_that_of_no_more_errors_than_the_bar_allows():
    assert rule.pass_chance(0.9, 50, Decimal(98)) == pytest.approx(0.9**50 + 50 * 0.1 * 0.9**49)
    assert rule.pass_chance(0.9, 49, Decimal(98)) == pytest.approx(0.9**49)
