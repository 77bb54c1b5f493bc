import cv2
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.geometry import ious, signed_area, to_shapely
from mlcore.networks.manifest import Settings
from mlcore.networks.ppocr import db_postprocess
from mlcore.regions import Region, as_points


def line(x, y, width, height, degrees=0, **fields):
    return Region(as_points(cv2.boxPoints(((x, y), (width, height), degrees))), **fields)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.floats(30, 300), st.floats(30, 80), st.floats(-90, 90), st.floats(0.8, 1.8))
def test_a_perfect_map_gives_back_the_label(width, height, degrees, growth):
    label = line(160, 160, width, height, degrees)
    wanted, _ = db_postprocess.targets([label], (320, 320), growth)
    [proposal] = db_postprocess.proposals(wanted, Settings(0.2, 0.45, growth), (1, 1))
    assert ious(to_shapely([proposal.points]), to_shapely([label.points]))[0, 0] > 0.8
    assert signed_area(proposal.points) > 0


def test_illegible_and_tiny_lines_are_neither_text_nor_background():
    lines = [line(30, 20, 50, 20), line(30, 50, 50, 20, illegible=True), line(30, 80, 50, 2)]
    wanted, known = db_postprocess.targets(lines, (100, 100), 1.3)
    places = [20, 50, 80, 95], [30] * 4
    assert wanted[places].tolist() == [1, 0, 0, 0]
    assert known[places].tolist() == [1, 0, 0, 1]


def test_text_inside_a_ring_of_text_is_proposed_and_the_hole_is_not():
    probability = cv2.circle(np.zeros((200, 200), np.float32), (100, 100), 80, 0.9, 10)
    probability[95:105, 70:130] = 0.9
    assert len(db_postprocess.proposals(probability, Settings(0.2, 0.0, 1.1), (1, 1))) == 2
