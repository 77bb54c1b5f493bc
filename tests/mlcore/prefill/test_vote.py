from dataclasses import replace
from itertools import combinations
from random import Random

import cv2
import pytest

from mlcore import matching
from mlcore.geometry import ious, to_shapely
from mlcore.networks.encoded_image import Reading
from mlcore.prefill import alternatives
from mlcore.prefill.views import Candidate
from mlcore.prefill.vote import Vote
from mlcore.regions import Doubt, Region, as_points
from tests.mlcore.boards import Board


def box(x, y=20, width=100):
    return as_points([(x, y), (x + width, y), (x + width, y + 30), (x, y + 30)])


def seen(view, text, confidence, points=None, detection=0.8, **fields):
    return Candidate(Reading(points or box(20), text, confidence, **fields), detection, view)


@pytest.fixture
def offer(reader):
    def offer(*candidates, **settings):
        encoded = reader.tuned(replace(reader.settings, **settings)).encode(Board().pixels)
        return Vote(candidates).suggestions(encoded)

    return offer


def test_two_views_that_agree_outvote_a_surer_one_which_stays_a_key_away(offer):
    doubts = (Doubt(1, "内"),)
    (line,) = offer(seen(0, "牛内面", 0.9), seen(1, "牛肉面", 0.85, doubts=doubts), seen(2, "牛肉面", 0.82))
    assert (line.text, line.alternatives, line.illegible) == ("牛肉面", ("牛内面",), False)


def test_a_sure_line_has_no_alternatives_to_stop_at(offer):
    (line,) = offer(seen(0, "牛肉面", 0.99), seen(1, "牛内面", 0.6))
    assert line.alternatives == ()


def test_a_box_that_two_views_show_and_none_reads_is_illegible(offer):
    faint = seen(0, "lnc", 0.4), seen(1, "", 0)
    (line,) = offer(*faint)
    assert (line.illegible, line.text, line.alternatives) == (True, "", ("lnc",))
    assert offer(faint[0]) == offer(*faint, illegible_threshold=0.9) == []


def test_one_letter_needs_more_evidence_than_a_name(offer):
    assert offer(seen(0, "口", 0.95)) == []
    assert [line.text for line in offer(*(seen(view, "面", 0.95) for view in range(3)))] == ["面"]


def test_the_quick_way_offers_a_sure_letter_although_no_other_view_agrees(reader):
    vote = Vote([seen(0, "面", 0.99, detection=0.9)], quick=True)
    assert [line.text for line in vote.suggestions(reader.encode(Board().pixels))] == ["面"]


@pytest.mark.parametrize("seed", range(20))
def test_no_line_is_offered_twice(offer, seed):
    random = Random(seed)
    candidates = [
        seen(
            random.randrange(3),
            random.choice(["", "abc", "abd"]),
            random.random(),
            box(random.randrange(300), random.randrange(100), random.randrange(60, 120)),
            random.random(),
        )
        for _ in range(60)
    ]
    shapes = to_shapely([line.points for line in offer(*candidates)])
    assert len(shapes) > 1
    assert all(a.intersection(b).area < 0.5 * min(a.area, b.area) for a, b in combinations(shapes, 2))


def test_the_real_model_offers_sharp_text_as_read_and_smudged_text_as_illegible(reader):
    board = Board()
    name, small = board.write("重庆老火锅", 40, 60), board.write("营业时间上午九点至晚上十点", 40, 300, 20)
    pixels = board.pixels.copy()
    pixels[280:350] = cv2.GaussianBlur(pixels[280:350], (0, 0), 3.8)
    _matches, offered = matching.prefill(reader, pixels, [])
    assert [(line.text, line.illegible) for line in offered] == [(name.text, False), ("", True)]
    overlaps = ious(*(to_shapely([line.points for line in lines]) for lines in (offered, (name, small))))
    assert overlaps.diagonal().min() > 0.5
    assert [line.text for line in matching.prefill(reader, pixels, [], quick=True)[1]] == [name.text]


def test_a_duplicates_text_goes_first_unless_it_is_the_same_or_elsewhere():
    line = Region(box(20), "OPEN", alternatives=("OPEM",))
    others = [Region(box(25), "open!"), Region(box(22), "OVEN"), Region(box(300), "SHUT")]
    assert alternatives.with_readings_of([line], others)[0].alternatives == ("OVEN", "OPEM")
    assert alternatives.with_readings_of([line], []) == [line]
    assert alternatives.with_readings_of([], others) == []


@pytest.mark.parametrize("confidence", [0.99, 0.4], ids=["legible", "illegible"])
def test_a_lone_character_in_a_tall_box_starts_at_its_top_left(offer, confidence):
    downwards = as_points([(60, 20), (60, 90), (20, 90), (20, 20)])
    (line,) = offer(*(seen(view, "吧", confidence, downwards) for view in range(3)))
    assert (line.points[0], line.illegible) == ((20, 20), confidence < 0.5)
