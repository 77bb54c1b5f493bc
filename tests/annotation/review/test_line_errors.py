import random

import pytest

from annotation.review import line_errors
from annotation.review.line_errors import Reference
from mlcore.regions import Region
from tests.pictures import box, line


def row(number, text=""):
    """A line of 100 x 10 px, illegible if it has no text. Rows are 25 px apart."""
    return line(text, box(0, 25 * number, 100, 25 * number + 10), not text)


def patch(first, last, right=100):
    return line("", box(0, 25 * first, right, 25 * last + 10), True)


def find(true, given, **options):
    return line_errors.find(Reference.of(true, **options), list(map(Region.from_json, given)))


def judged(true, given, **options):
    right, errors = find(true, given, **options)
    return right, " ".join(sorted(error.kind for error in errors))


SMALL_PRINT = [row(0), row(1), row(2)]
SIGN = row(3, "面馆")
HALVES = [line("", box(left, 0, left + 30, 10), True) for left in (0, 60)]


@pytest.mark.parametrize(
    ("true", "given", "right", "errors"),
    [
        pytest.param(SMALL_PRINT, [patch(0, 2)], 3, "", id="one patch"),
        pytest.param(SMALL_PRINT, [patch(0, 1)], 2, "missed", id="a patch that leaves a line"),
        pytest.param(SMALL_PRINT, [], 0, "missed missed missed", id="nothing marked"),
        pytest.param([row(0)], HALVES, 1, "", id="a line in pieces"),
        pytest.param([row(0)], HALVES[:1], 0, "missed", id="a third of a line"),
        pytest.param([patch(0, 2)], SMALL_PRINT, 1, "", id="a true patch, line by line"),
        pytest.param([patch(0, 4)], SMALL_PRINT[:2], 0, "missed", id="little of a true patch"),
        pytest.param([SIGN], [SIGN, row(0)], 1, "extra", id="a region on nothing"),
        pytest.param(SMALL_PRINT, [patch(0, 2, 300)], 0, "extra", id="a loose patch is one error"),
        pytest.param([row(0)], [row(0, "小字")], 0, "", id="read after all"),
        pytest.param([SIGN], [row(3)], 0, "illegible", id="a legible line called illegible"),
        pytest.param([*SMALL_PRINT, SIGN], [patch(0, 3)], 0, "missed", id="a patch over a legible line"),
        pytest.param([*SMALL_PRINT, SIGN], [patch(0, 3), SIGN], 4, "", id="a patch and the line under it"),
        pytest.param([patch(0, 3), SIGN], [patch(0, 3), SIGN], 2, "", id="a true patch over a legible line"),
        pytest.param([row(0), SIGN], [patch(0, 9), SIGN], 1, "extra missed", id="a patch over the photo"),
    ],
)
def test_illegible_lines_are_judged_by_rough_cover(true, given, right, errors):
    assert judged(true, given) == (right, errors)


@pytest.mark.parametrize(
    ("true", "given", "right", "errors"),
    [
        ([SIGN], [SIGN, *SMALL_PRINT], 1, ""),
        ([row(0), SIGN], [SIGN, patch(0, 2)], 1, ""),
        ([row(0), SIGN], [SIGN], 1, "missed"),
        ([SIGN], [patch(0, 3)], 0, "extra missed"),
        ([row(0), SIGN], [SIGN, patch(0, 9)], 1, "extra missed"),
    ],
)
def test_small_print_that_an_imported_label_leaves_out_is_no_error(true, given, right, errors):
    assert judged(true, given, imported=True) == (right, errors)


@pytest.mark.parametrize("given", [[], [row(3)], [SIGN], [row(3, "面")], [row(5)]])
def test_nothing_under_a_blur_is_judged(given):
    covers = [{"kind": "plate", "points": one["points"]} for one in (SIGN, row(5))]
    assert judged([row(0, "招牌"), SIGN], [row(0, "招牌"), *given], covers=covers) == (1, "")


@pytest.mark.parametrize("seed", range(30))
def test_a_label_agrees_with_itself_and_no_patch_makes_up_for_a_legible_line(seed):
    chance = random.Random(seed)
    rows = [row(number, chance.choice(["", "", "招牌"])) for number in range(8)]
    patches = [patch(*sorted(chance.sample(range(8), 2)), chance.randint(60, 200)) for _ in range(3)]
    assert judged(rows, chance.sample(rows, 8)) == (8, "")
    assert judged(rows + patches, rows + patches)[1] == ""
    legible = {number for number, one in enumerate(rows) if one["text"]}
    for imported in (False, True):
        assert legible <= {error.line for error in find(rows, patches, imported=imported)[1]}


TRUE = [row(0, "甲"), row(1, "乙"), row(2)]


@pytest.mark.parametrize(
    ("prefill", "answer", "kept"),
    [
        ([row(0, "申"), *TRUE[1:]], [row(0, "申"), *TRUE[1:]], 1),
        ([row(0, "申"), *TRUE[1:]], [TRUE[0], row(1, "己"), TRUE[2]], 0),
        (TRUE[1:], [row(0, "申"), *TRUE[1:]], 0),
        (TRUE[:1], TRUE[:2], 1),
        ([*TRUE, row(5, "丁")], [*TRUE, row(5, "丁丁")], 1),
        ([*TRUE, row(5, "丁")], [*TRUE, row(6, "丁")], 0),
        ([*TRUE, row(5), row(6)], [*TRUE, row(5)], 1),
    ],
)
def test_a_persons_own_errors_are_not_among_those_that_remain(prefill, answer, kept):
    assert line_errors.remaining(find(TRUE, prefill)[1], find(TRUE, answer)[1]) == kept
