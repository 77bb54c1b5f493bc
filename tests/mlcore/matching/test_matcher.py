from dataclasses import replace

import numpy as np
import pytest

from mlcore import crops, matching
from mlcore.geometry import ious, to_shapely
from mlcore.matching import fallback_proposals
from mlcore.networks.encoded_image import Proposal
from mlcore.networks.lines import read_lines
from mlcore.regions import Keyword, as_points
from tests.mlcore.boards import Board

BOARD = Board()
NAME = BOARD.write("老北京牛肉面", 30, 20)
FIRST, SECOND = BOARD.write("OPEN", 30, 130), BOARD.write("OPEN", 330, 370)
TRADITIONAL = BOARD.write("書報館", 30, 370)
COLUMN = BOARD.write_column("欢迎光临", 550, 60)
LEFT, RIGHT = BOARD.write("文具", 30, 250), BOARD.write("商店", 290, 250)


def overlaps(regions, *polygons):
    return ious(to_shapely([region.points for region in regions]), to_shapely(polygons)).diagonal()


@pytest.mark.parametrize(
    ("keyword", "places"),
    [
        (Keyword("老北京牛肉面"), [NAME.points]),
        (Keyword("欢迎光临"), [COLUMN.points]),
        (Keyword("牛肉面"), [Board().write("牛肉面", 30 + 3 * 48, 20).points]),
        (Keyword("光临"), [Board().write_column("光临", 550, 60 + 2.2 * 48).points]),
        (Keyword("文具商店"), [(LEFT.points[0], *RIGHT.points[1:3], LEFT.points[3])]),
        (Keyword("ｏpen"), [FIRST.points, SECOND.points]),
        (Keyword("OPEN", mask=((300, 380), (440, 360), (420, 460))), [SECOND.points]),
        (Keyword("OPEN", mask=NAME.points), []),
        (Keyword("麻辣烫"), []),
        (Keyword("老北京羊肉面"), []),
    ],
    ids="whole column part column-part split twice masked masked-out absent mistyped".split(),
)
def test_a_keyword_gets_a_box_wherever_it_is_and_nowhere_else(reader, keyword, places):
    regions = matching.match(reader, BOARD.pixels, [keyword])
    assert [region.text for region in regions] == [keyword.text] * len(places)
    assert all(overlaps(regions, *places) > 0.6)


def test_another_form_finds_the_box_but_is_marked(reader):
    found = matching.find(reader, BOARD.pixels, [Keyword("书报馆"), Keyword(NAME.text), Keyword("ＯＰＥＮ")])
    assert {match.region.text: match.same_form for match in found} == {
        "书报馆": False,
        NAME.text: True,
        "ＯＰＥＮ": False,
    }


def test_prefill_offers_each_line_once(reader):
    matched, others = matching.prefill(reader, BOARD.pixels, [Keyword(NAME.text), Keyword(NAME.text)])
    assert [match.region.text for match in matched] == [NAME.text]
    read = [region.text for region in reader.read(BOARD.pixels)]
    assert [region.text for region in others] == [text for text in read if text != NAME.text]
    assert len(others) >= 5


def test_boxes_that_a_person_decided_on_stand_and_are_not_sought_again(reader):
    keywords = [Keyword("OPEN", boxes=(LEFT.points,)), Keyword(NAME.text, boxes=())]
    assert [(each.points, each.text) for each in matching.match(reader, BOARD.pixels, keywords)] == [
        (LEFT.points, "OPEN")
    ]


def test_a_mask_finds_text_that_is_too_small_for_the_detector(reader, monkeypatch):
    monkeypatch.setattr(type(reader.settings), "finer_scales", lambda *_arguments: [])
    pixels = np.pad(BOARD.pixels[:100, :360], ((3000, 900), (6000, 3640), (0, 0)), mode="edge")
    place = as_points(np.add(NAME.points, (6000, 3000)))
    coarse = reader.tuned(replace(reader.settings, min_side=96, max_side=96))
    assert matching.match(coarse, pixels, [Keyword(NAME.text)]) == []
    rough = ((5950, 2960), (6400, 2990), (6380, 3160), (6000, 3130))
    assert overlaps(matching.match(coarse, pixels, [Keyword(NAME.text, rough)]), place) > 0.6


def test_the_mask_itself_is_a_proposal_when_the_detector_offers_none(reader):
    blind = reader.tuned(replace(reader.settings, pixel_threshold=1.0))
    keywords = [Keyword(NAME.text, NAME.points), Keyword("麻辣烫", LEFT.points)]
    [region] = matching.match(blind, BOARD.pixels, keywords)
    assert (region.text, region.points) == (NAME.text, NAME.points)


@pytest.mark.parametrize(
    "parts", [[(0.17, 1)], [(0, 0.5)], [(0, 0.33), (0.5, 1)]], ids=["end", "start", "both"]
)
def test_a_keyword_of_which_the_detector_caught_only_parts_gets_its_whole_box(reader, parts):
    encoded = reader.encode(BOARD.pixels)
    caught = read_lines(encoded, [Proposal(crops.section(NAME.points, *part), 1) for part in parts])
    longer = next(fallback_proposals.from_pieces(reader, BOARD.pixels, caught, NAME.text, 0.3))
    assert ious(to_shapely([each.points for each in longer]), to_shapely([NAME.points])).min() > 0.85
