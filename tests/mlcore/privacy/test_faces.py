import numpy as np
import pytest
import shapely

from mlcore.privacy.faces import find_faces
from tests.mlcore.privacy.streets import rectangle

SKIN, DARK_SKIN, SKY, GREY = (224, 172, 140), (70, 46, 36), (120, 170, 230), (90, 90, 90)
SPOT, ELSEWHERE = (100, 100, 140, 140), (400, 300, 440, 340)
ACROSS_SPOT = rectangle(60, 110, 200, 130)


class Scripted:
    """A network that sees these things at full scale, and nothing in any other view."""

    def __init__(self, *rows):
        self.rows = np.array(rows, float).reshape(-1, 5)

    def detect(self, pixels, scale, *, mirrored=False):
        return self.rows if scale == 1 else self.rows[:0]


def covers(*rows, colour=SKIN, text=()):
    pixels = np.full((480, 640, 3), colour, np.uint8)
    return [shapely.Polygon(points) for points in find_faces(Scripted(*rows), pixels, text)]


@pytest.mark.parametrize(
    ("score", "surroundings", "among_people", "blurred"),
    [
        (0.9, {"colour": SKY, "text": [ACROSS_SPOT]}, False, True),
        (0.65, {"colour": SKY}, False, True),
        (0.65, {"text": [ACROSS_SPOT]}, False, False),
        (0.4, {}, False, True),
        (0.4, {"colour": DARK_SKIN}, False, True),
        (0.4, {"colour": GREY}, False, True),
        (0.4, {"colour": SKY}, True, False),
        (0.4, {"text": [ACROSS_SPOT]}, True, False),
        (0.3, {}, False, False),
        (0.3, {}, True, True),
        (0.1, {}, True, False),
    ],
)
def test_a_faint_sighting_is_judged_by_its_surroundings(score, surroundings, among_people, blurred):
    found = covers((*SPOT, score), *[(*ELSEWHERE, 0.9)] * among_people, **surroundings)
    assert any(cover.covers(shapely.box(*SPOT)) for cover in found) == blurred


def test_a_large_sighting_needs_a_higher_score():
    assert [len(covers((100, 100, 180, 180, score))) for score in (0.4, 0.55)] == [0, 1]


def test_sightings_of_one_face_add_up_to_one_cover():
    [cover] = covers((*SPOT, 0.3), (104, 104, 144, 144, 0.3))
    assert cover.bounds == (92, 92, 152, 152)


def test_a_faint_sighting_around_a_word_is_no_face():
    assert covers((100, 100, 190, 190, 0.58), text=[rectangle(135, 140, 155, 150)]) == []


def test_a_sure_face_is_not_lost_inside_a_larger_sighting_on_text():
    found = covers((*SPOT, 0.65), (90, 90, 250, 250, 0.8), text=[rectangle(110, 170, 230, 210)])
    assert any(cover.covers(shapely.box(*SPOT)) for cover in found)


def test_a_margin_gives_way_to_text_and_to_the_edge_of_the_photo():
    caption = rectangle(0, 116, 300, 130)
    [cover] = covers((0, 0, 100, 100, 0.9), text=[caption])
    assert cover.covers(shapely.box(0, 0, 120, 100))
    assert cover.bounds[:2] == (0, 0)
    assert not cover.intersects(shapely.Polygon(caption))
