import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from mlcore import crops
from mlcore.geometry import ious, repair_polygon, to_shapely
from mlcore.messages import InputError
from mlcore.metrics import evaluate
from mlcore.networks.lines import in_reading_order, labelled_track
from mlcore.networks.registry import load_reader
from mlcore.regions import Region, as_points
from mlcore.synth.signs import generate
from tests.mlcore.boards import Board


def rotated(pixels, lines, degrees):
    """Clockwise, about the centre."""
    size = pixels.shape[1::-1]
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), -degrees, 1)
    moved = [
        replace(line, points=as_points(cv2.transform(np.array([line.points]), turn)[0])) for line in lines
    ]
    return cv2.warpAffine(pixels, turn, size, borderMode=cv2.BORDER_REPLICATE), moved


def starts_alike(region, line):
    return min(line.points, key=lambda point: math.dist(point, region.points[0])) == line.points[0]


def test_signs_are_read_alike_on_one_thread_and_on_many(reader):
    signs = [generate(seed) for seed in range(4)]
    readings = list(reader.map(lambda sign: reader.read(sign.pixels), signs))
    assert evaluate(zip([sign.lines for sign in signs], readings, strict=True)).one_minus_ned > 95
    assert readings[3] == reader.read(signs[3].pixels)
    assert all(0 < region.score <= 1 for region in readings[0])


@pytest.mark.parametrize("degrees", [0, 30, 90, 180, 270, 300])
@pytest.mark.parametrize("text", ["东方大药房", "Bakery Street"])
def test_a_rotated_line_starts_at_the_top_left_of_its_text(reader, text, degrees):
    board = Board()
    line = board.write(text, 130, 220, size=44)
    pixels, [line] = rotated(board.pixels, [line], degrees)
    [region] = reader.read(pixels)
    assert region.text == text
    assert starts_alike(region, line)


@pytest.mark.parametrize("degrees", [0, 15, 90, 180])
def test_a_column_starts_at_the_top_left_of_its_first_character(reader, degrees):
    board = Board()
    line = board.write_column("欢迎光临", 290, 120)
    pixels, [line] = rotated(board.pixels, [line], degrees)
    [region] = reader.read(pixels)
    assert region.text == "欢迎光临"
    assert starts_alike(region, line)


def test_a_column_in_a_sideways_photo_is_told_from_the_rows(reader):
    board = Board()
    lines = [board.write("东方大药房", 130, 60, size=44), board.write_column("欢迎光临", 290, 160)]
    pixels, lines = rotated(board.pixels, lines, 270)
    regions = {region.text: region for region in reader.read(pixels)}
    assert all(starts_alike(regions[line.text], line) for line in lines)


@pytest.mark.parametrize(("y", "radius", "degrees"), [(330, 200, 0), (130, -200, 0), (330, 200, 180)])
def test_a_curved_line_gets_a_polygon_that_follows_it(reader, y, radius, degrees):
    board = Board()
    line = board.write_arc("北京东方食品有限公司", 320, y, radius)
    pixels, [line] = rotated(board.pixels, [line], degrees)
    [region] = reader.read(pixels)
    assert (region.text, len(region.points)) == (line.text, 12)
    assert ious(to_shapely([region.points]), to_shapely([line.points]))[0, 0] > 0.65
    assert starts_alike(region, line)


def test_a_project_that_labels_words_gets_a_box_for_each(reader):
    board = Board()
    board.write("Fresh Bread Daily", 60, 200)
    words = [Board().write(*word, 200) for word in (("Fresh", 60), ("Bread", 195), ("Daily", 338))]
    assert [region.text for region in reader.read(board.pixels)] == ["Fresh Bread Daily"]
    split = reader.tuned(replace(reader.settings, unit="words")).read(board.pixels)
    assert evaluate([(words, split)]).end_to_end_f == 100


def test_a_line_at_the_edge_stays_inside_the_photo(reader):
    board = Board()
    board.write("免费送货", -3, -14)
    [region] = reader.read(board.pixels)
    assert region.points == repair_polygon(region.points, 640, 480)
    assert np.min(region.points) == 0


@pytest.mark.parametrize("size", [(1, 1), (3, 5000), (700, 2)])
def test_a_blank_photo_of_any_shape_has_no_lines(reader, size):
    assert reader.read(np.full((*size, 3), 200, np.uint8)) == []


def test_lines_are_ordered_by_row_and_then_from_the_left():
    def at(text, x, y):
        return Region(((x, y), (x + 50, y), (x + 50, y + 20), (x, y + 20)), text)

    regions = [at("c", 0, 40), at("b", 100, 0), at("a", 0, 4), at("d", 100, 36)]
    assert [region.text for region in in_reading_order(regions)] == list("abcd")


@pytest.mark.parametrize("steps", range(4))
def test_a_label_is_trained_on_the_right_way_up_from_whichever_corner_it_starts(reader, steps):
    board = Board()
    row, column = board.write("诚信经营", 40, 40), board.write_column("批发零售", 500, 150)
    encoded = reader.encode(board.pixels)
    for line, track in ((row, row.points), (column, crops.shift_start(column.points, 1))):
        assert labelled_track(encoded, replace(line, points=crops.shift_start(line.points, steps))) == track


def test_a_folder_without_a_model_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"model\.json"):
        load_reader(tmp_path)
