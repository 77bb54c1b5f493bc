import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import crops
from mlcore.geometry import signed_area
from mlcore.regions import Region, as_points

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
BOX = ((10.0, 20.0), (110.0, 20.0), (110.0, 40.0), (10.0, 40.0))


def box(width, height, degrees=0.0, centre=(200, 200)):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)
    return as_points(corners @ np.array([[cos, sin], [-sin, cos]]) + centre)


def arc(top_points, bottom_points):
    """A rainbow between radii 100 and 140."""

    def edge(radius, count):
        return [
            (200 + radius * math.cos(a), 200 - radius * math.sin(a)) for a in np.linspace(2.6, 0.5, count)
        ]

    return as_points(edge(140, top_points) + edge(100, bottom_points)[::-1])


def test_a_level_box_is_cut_pixel_for_pixel():
    pixels = np.random.default_rng(0).integers(0, 256, (60, 120, 3), dtype=np.uint8)
    assert np.array_equal(crops.straighten(pixels, BOX, 20), pixels[20:40, 10:110])


@quick
@given(st.floats(60, 250), st.floats(16, 150), st.floats(-179, 179))
def test_the_first_corner_lands_top_left_at_any_angle(width, height, degrees):
    track = box(width, height, degrees)
    first, second, _, fourth = np.array(track)
    quarter = np.array([first, (first + second) / 2, (second + fourth) / 2, (first + fourth) / 2])
    pixels = cv2.fillPoly(np.zeros((400, 400, 3), np.uint8), [quarter.round().astype(np.int32)], (255,) * 3)

    strip = crops.straighten(pixels, track, 48)

    assert strip.shape[1] == pytest.approx(48 * width / height, abs=1.5)
    assert (cv2.resize(strip[..., 0], (2, 2), interpolation=cv2.INTER_AREA) > 128).tolist() == [
        [1, 0],
        [0, 0],
    ]
    assert crops.heading(track) == pytest.approx(degrees, abs=0.1)


@pytest.mark.parametrize("counts", [(7, 7), (6, 7), (8, 5), (5, 9)])
def test_a_curved_line_comes_out_level_however_its_points_are_shared(counts):
    pixels = cv2.circle(np.zeros((400, 400, 3), np.uint8), (200, 200), 120, (255,) * 3, -1)
    strip = crops.straighten(pixels, arc(*counts), 40)
    assert strip[:12].max() == 0
    assert strip[26:].min() == 255
    assert strip.shape[1] == pytest.approx(120 * 2.1, rel=0.06)


@quick
@given(st.sampled_from([BOX, box(90, 30, 130), arc(6, 6)]), st.floats(0.1, 0.9))
def test_two_sections_make_the_whole(track, cut):
    parts = crops.section(track, 0, cut), crops.section(track, cut, 1)
    assert sum(map(signed_area, parts)) == pytest.approx(signed_area(track), rel=0.002)
    assert crops.extent(parts[0])[0] == pytest.approx(cut * crops.extent(track)[0], abs=0.5)


@quick
@given(st.floats(5, 300), st.floats(5, 300), st.floats(-44, 44), st.integers(0, 3))
def test_the_top_left_is_found_from_any_start(width, height, degrees, steps):
    quad = box(width, height, degrees)
    assert crops.from_top_left(crops.shift_start(quad, steps)) == quad
    assert crops.reverse_track(quad) == crops.shift_start(quad, 2)


@pytest.mark.parametrize(
    ("text", "width", "height", "vertical"),
    [
        ("1", 12, 40, False),
        ("11", 28, 40, False),
        ("欢迎", 70, 40, False),
        ("欢迎", 40, 85, True),
        ("欢迎光临", 40, 170, True),
        ("HOTEL", 30, 170, True),
    ],
)
def test_text_and_shape_together_tell_a_vertical_line(text, width, height, vertical):
    assert crops.heading(crops.track_of(Region(box(width, height), text))) == (90 if vertical else 0)


@pytest.mark.parametrize("track", [box(0, 0), box(500, 0), box(50, 20, centre=(-90, 900)), BOX[:3]])
def test_odd_polygons_still_give_a_strip(track):
    strip = crops.straighten(np.full((50, 50, 3), 7, np.uint8), track, 48)
    assert strip.shape[0] == 48
    assert np.all(strip == 7)
