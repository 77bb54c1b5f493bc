import math

import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mlcore.geometry import ious, repair_polygon, signed_area, to_shapely, to_upright
from mlcore.messages import InputError

QUAD = ((10, 10), (50, 10), (50, 30), (10, 30))
CURVE = ((0, 20), (20, 10), (40, 20), (40, 30), (20, 20), (0, 30))
coordinates = st.integers(-20, 120) | st.floats(-20, 120) | st.floats()
polygons = st.lists(st.tuples(coordinates, coordinates), min_size=3, max_size=9).map(tuple)


@settings(max_examples=400)
@given(polygons)
@example(((0, 0), (40, 0), (40, 20), (41, 21), (41, 19), (0, 20)))
def test_any_polygon_is_refused_or_comes_back_sound_and_then_stays(points):
    try:
        repaired = repair_polygon(points, 100, 80)
    except InputError:
        return
    assert shapely.Polygon(repaired).is_valid
    assert signed_area(repaired) > 0
    assert all(0 <= x <= 100 and 0 <= y <= 80 for x, y in repaired)
    assert repair_polygon(repaired, 100, 80) == repaired


@pytest.mark.parametrize("turn", range(4))
def test_a_clockwise_quad_keeps_its_first_corner_and_so_its_reading_direction(turn):
    turned = QUAD[turn:] + QUAD[:turn]
    assert repair_polygon(turned, 100, 80) == turned


@pytest.mark.parametrize("shape", [QUAD, CURVE])
def test_the_other_winding_and_parallel_edges_come_back_from_the_top_left(shape):
    half = len(shape) // 2
    for drawn in (shape[::-1], (shape[0], *shape[:0:-1]), shape[:half] + shape[half:][::-1]):
        assert repair_polygon(drawn, 100, 80) == shape


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        (QUAD[:2], "3 to 200 points"),
        (((0, 0), (math.nan, 1), (5, 5)), "not a number"),
        (((0, 0), (5, 5), (9, 9)), "no area"),
        (((200, 0), (300, 0), (300, 50)), "outside"),
    ],
)
def test_what_cannot_be_mended_is_refused_with_the_reason(points, reason):
    with pytest.raises(InputError, match=reason):
        repair_polygon(points, 100, 80)


def test_overlap_is_intersection_over_union():
    moved, line = tuple((x + 20, y) for x, y in QUAD), ((0, 0), (1, 1), (2, 2))
    assert ious(to_shapely([QUAD]), to_shapely([QUAD, moved, line])).tolist() == [[1, 1 / 3, 0]]
    assert ious(to_shapely([]), to_shapely([QUAD])).shape == (0, 1)


def test_each_orientation_moves_the_stored_top_left_where_exif_says():
    corners = [to_upright(((0, 0),), orientation, 4, 3)[0] for orientation in range(1, 9)]
    assert corners == [(0, 0), (4, 0), (4, 3), (0, 3)] * 2
