"""From whichever corner and in whichever direction a polygon was clicked, it ends up as it should be."""

from dataclasses import replace

import numpy as np
import pytest

from mlcore import crops, start_corner
from mlcore.geometry import repair_polygon
from mlcore.regions import Region, as_points
from tests.mlcore.boards import Board
from tests.mlcore.formats.files import CURVE


def click_orders(line, size=2000):
    rings = [crops.shift_start(line.points, at) for at in range(len(line.points))]
    return [
        replace(line, points=repair_polygon(ring[::step], size, size)) for ring in rings for step in (1, -1)
    ]


@pytest.mark.parametrize(
    "line",
    [
        Region(as_points([(10, 14), (90, 10), (91, 30), (11, 34)]), "招牌文字"),
        Region(as_points([(10, 10), (30, 10), (30, 90), (10, 90)]), "欢迎光临"),
        Region(as_points([(10, 10), (22, 10), (22, 50), (10, 50)]), "1"),
        Region(CURVE, "CURVED"),
        Region(as_points([(10, 20), (50, 10), (90, 20), (90, 40), (10, 40)]), "FIVE"),
    ],
    ids=["row", "column", "digit", "curve", "uneven edges"],
)
def test_upright_text_is_settled_by_its_shape_alone(line):
    settled = {start_corner.orient_by_shape(one) for one in click_orders(line)}
    assert settled == {line}


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("text", ["兰州牛肉面", "Coffee Shop"])
def test_turned_text_is_settled_by_reading_it(reader, text, quarters):
    board = Board()
    line, pixels = board.write(text, 100, 200), board.pixels
    for _ in range(quarters):
        line = replace(line, points=as_points((y, pixels.shape[1] - x) for x, y in line.points))
        pixels = np.ascontiguousarray(np.rot90(pixels))
    encoded = reader.encode(pixels)
    settled = {
        start_corner.orient_by_recognition(encoded, start_corner.orient_by_shape(one))
        for one in click_orders(line)
    }
    assert {crops.track_of(one) for one in settled} == {line.points}
    # Chinese that runs downwards is taken for a column, which gives the same crop.
    assert settled == {line} or (quarters, crops.mostly_wide(text)) == (3, True)


def test_a_line_that_the_recogniser_cannot_read_keeps_its_start(reader):
    line = Region(as_points([(300, 60), (100, 60), (100, 20), (300, 20)]), "空白处")
    assert start_corner.orient_by_recognition(reader.encode(Board().pixels), line) == line
