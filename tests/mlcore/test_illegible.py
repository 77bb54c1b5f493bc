import math
import random
from itertools import pairwise

import numpy as np
import pytest

from mlcore.illegible import RoughCover, rough_cover, shares_under
from mlcore.regions import Points

SEEDS = range(40)
SIDE = 60


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def random_boxes(chance: random.Random) -> list[Points]:
    corners = [(chance.randrange(SIDE - 20), chance.randrange(SIDE - 20)) for _ in range(chance.randrange(9))]
    return [box(x, y, x + chance.randint(1, 20), y + chance.randint(1, 20)) for x, y in corners]


def pixels(boxes: list[Points]) -> np.ndarray:
    mask = np.zeros((SIDE, SIDE), bool)
    for (left, top), _, (right, bottom), _ in boxes:
        mask[int(top) : int(bottom), int(left) : int(right)] = True
    return mask


ROWS = [box(0, top, 100, top + 10) for top in (0, 20, 40)]


@pytest.mark.parametrize(
    ("true", "offered", "covered", "justified"),
    [
        (ROWS, [box(0, 0, 100, 50)], (True, True, True), (True,)),
        (ROWS, [box(0, 0, 100, 30)], (True, True, False), (True,)),
        (ROWS, [box(0, 0, 100, 120)], (True, True, True), (True,)),
        (ROWS, [box(0, 0, 100, 121)], (False, False, False), (False,)),
        (ROWS[:1], [box(0, 0, 50, 10)], (False,), (True,)),
        (ROWS[:1], [box(0, 0, 51, 10)], (True,), (True,)),
        (ROWS[:1], [box(0, 0, 30, 10), box(70, 0, 100, 10)], (True,), (True, True)),
        (ROWS[:1], [box(0, 0, 30, 10)] * 2, (False,), (True, True)),
        (ROWS[:1], [], (False,), ()),
        ([], ROWS[:1], (), (False,)),
        ([], [], (), ()),
    ],
)
def test_cases_worked_out_by_hand(true, offered, covered, justified):
    assert rough_cover(true, offered) == RoughCover(covered, justified)


def test_polygons_without_area_or_with_a_crossing_are_judged_too():
    flat, two_points = box(0, 5, 100, 5), ((0, 0), (9, 9))
    bow_tie = ((0, 0), (100, 10), (100, 0), (0, 10))
    assert rough_cover([flat, bow_tie], [two_points, ROWS[0]]) == RoughCover((False, True), (False, True))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_agrees_with_counting_pixels(seed):
    chance = random.Random(seed)
    true, offered = random_boxes(chance), random_boxes(chance)
    justified = [4 * (pixels([one]) & pixels(true)).sum() >= pixels([one]).sum() for one in offered]
    cover = pixels([one for one, counts in zip(offered, justified, strict=True) if counts])
    covered = [2 * (pixels([one]) & cover).sum() > pixels([one]).sum() for one in true]
    assert rough_cover(true, offered) == RoughCover(tuple(covered), tuple(justified))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_does_not_matter_how_either_side_is_cut(seed):
    chance = random.Random(seed)
    whole = random_boxes(chance)
    pieces = [
        box(start, top, end, bottom)
        for (left, top), _, (right, bottom), _ in whole
        for start, end in pairwise([left, *sorted(chance.uniform(left, right) for _ in range(3)), right])
    ]
    chance.shuffle(pieces)
    assert rough_cover(whole, pieces) == RoughCover((True,) * len(whole), (True,) * len(pieces))
    assert rough_cover(pieces, whole) == RoughCover((True,) * len(pieces), (True,) * len(whole))


@pytest.mark.parametrize("seed", SEEDS)
def test_another_region_never_uncovers_a_line_or_changes_the_others(seed):
    chance = random.Random(seed)
    true, offered = random_boxes(chance), random_boxes(chance)
    before, after = rough_cover(true, offered), rough_cover(true, offered + random_boxes(chance))
    assert after.justified[: len(offered)] == before.justified
    assert all(now >= then for then, now in zip(before.covered, after.covered, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_shares_stay_when_the_photo_is_turned_and_scaled(seed):
    chance = random.Random(seed)
    first, second = random_boxes(chance), random_boxes(chance)
    angle, scale = chance.uniform(0, math.tau), chance.uniform(0.5, 40)
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)

    def moved(boxes: list[Points]) -> list[Points]:
        return [tuple((x * cos - y * sin, x * sin + y * cos) for x, y in points) for points in boxes]

    assert shares_under(moved(first), moved(second)) == pytest.approx(shares_under(first, second), abs=1e-6)
