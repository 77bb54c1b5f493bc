from dataclasses import replace

import pytest

from mlcore.matching.placement import Placement, Span
from mlcore.names.lattice import Lattice
from mlcore.networks.encoded_image import Letter, Reading
from mlcore.regions import Keyword
from mlcore.training.keyword_evidence import KeywordEvidence

BOX = ((0, 0), (100, 0), (100, 20), (0, 20))


def placed(typed, read, cost, *, doubtful="", chance=0.5, mask=None, start=0):
    letters = tuple(
        Letter((index + 0.5) / len(read), chance if each in doubtful else 1)
        for index, each in enumerate(read)
    )
    span = Span(Reading(BOX, read, 0.9, letters=letters), start, 1, typed, cost)
    return Placement(Keyword(typed, mask), (span,))


def believes(evidence, placement, photo=0):
    return evidence.weigh(photo, [placement.keyword], [placement]) == [placement]


@pytest.mark.parametrize(
    ("placement", "believed"),
    [
        (placed("海丰茶楼", "海丰荼楼", 4), True),
        (placed("海丰茶楼", "海丰荼楼", 12), False),
        (placed("海丰茶楼", "海丰荼楼", 12, doubtful="荼"), True),
        (placed("海丰茶楼", "海丰荼楼", 12, doubtful="海"), False),
        (placed("海丰茶楼", "海丰", 18, doubtful="海丰"), False),
        (placed("茶楼", "荼接", 20, doubtful="荼接"), False),
        (placed("茶楼", "荼接", 20, doubtful="荼接", mask=BOX), True),
        (placed("茶楼", "荼接", 20, doubtful="荼", mask=BOX), False),
        (placed("茶楼", "荼接", 30, doubtful="荼接", mask=BOX), False),
        (placed("茶", "荼", 5), False),
    ],
)
def test_a_lone_placement_is_believed_if_it_is_near_or_only_fills_doubts(placement, believed):
    assert believes(KeywordEvidence(), placement) == believed


def test_a_far_placement_is_believed_once_two_other_photos_show_the_same_sign():
    evidence = KeywordEvidence()
    same, other = (placed("茶楼", f"{logo}荼", 22, doubtful="荼", start=0.8) for logo in ("LOTUS", "MARKS"))
    assert [believes(evidence, same, photo) for photo in (0, 0, 1, 1, 2)] == [False] * 4 + [True]
    assert not believes(evidence, other, 3)


def test_a_few_like_photos_do_not_outweigh_the_many_that_lack_the_keyword():
    evidence, far = KeywordEvidence(), placed("茶楼", "LOTUS荼", 22, doubtful="荼", start=0.8)
    for photo in range(10):
        evidence.weigh(photo, [far.keyword], [])
    assert not any(believes(evidence, far, photo) for photo in (10, 11, 12))


def test_a_character_that_the_model_lacks_costs_nothing_between_known_ones():
    assert believes(KeywordEvidence("𠮷"), placed("𠮷野家", "吉野家", 16))
    assert not believes(KeywordEvidence("𠮷"), placed("𠮷", "吉", 16))
    assert not believes(KeywordEvidence(), placed("𠮷野家", "吉野家", 16))


def test_the_typed_form_wins_where_the_model_wavers_and_has_read_it_so():
    evidence = KeywordEvidence()
    wavering, sure = (placed("书店", "書店", 0, doubtful="書", chance=chance) for chance in (0.9, 1))
    assert evidence.spelling(wavering, wavering.spans[0]) == "書店"
    for photo in (1, 2):
        believes(evidence, placed("书店", "书店", 0), photo)
    assert [evidence.spelling(each, each.spans[0]) for each in (wavering, sure)] == ["书店", "書店"]


@pytest.mark.parametrize(("chance", "taught"), [(0.3, "奥康"), (0.05, "奧康")])
def test_the_typed_form_wins_as_a_close_second_although_no_photo_was_read_so(chance, taught):
    [span] = (placement := placed("奥康", "奧康", 0, doubtful="奧", chance=1 - chance)).spans
    lattice = Lattice.of_characters([{"奧": 1 - chance, "奥": chance}, {"康": 1}], [0.25, 0.75])
    span = replace(span, reading=replace(span.reading, lattice=lattice))
    assert KeywordEvidence().spelling(placement, span) == taught
