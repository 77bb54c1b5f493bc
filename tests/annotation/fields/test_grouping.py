import math

from hypothesis import given
from hypothesis import strategies as st

from annotation.review import field_errors
from mlcore.fields import signs
from mlcore.fields.definitions import FieldSet
from mlcore.regions import Region, as_points


def line(left, top, width, height, text="招牌文字", degrees=0, sign=None):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
    return Region(as_points((x * cos - y * sin, x * sin + y * cos) for x, y in corners), text, sign=sign)


@given(st.integers(-40, 40), st.permutations(range(4)))
def test_close_lines_make_a_sign_that_is_read_by_rows_however_it_is_turned_and_listed(degrees, order):
    boxes = [(0, 0, 320, 80), (0, 95, 120, 30), (140, 97, 120, 30), (0, 400, 120, 30)]
    lines = [line(*boxes[at], degrees=degrees) for at in order]
    numbers = signs.by_layout(lines)
    assert [numbers[order.index(at)] for at in range(4)] == [1, 1, 1, None]
    grouped = [Region(one.points, one.text, sign=number) for one, number in zip(lines, numbers, strict=True)]
    assert sorted([order[at] for at in sign] for sign in signs.signs_of(grouped)) == [[0, 1, 2], [3]]


def test_columns_are_read_from_the_right_and_join_no_row():
    lines = [line(0, 0, 30, 120), line(40, 0, 30, 120), line(0, 125, 120, 30)]
    assert (signs.by_layout(lines), signs.reading_order(lines[:2])) == ([1, 1, None], [1, 0])


numbers = st.none() | st.integers(1, 3)


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=7).filter(lambda pairs: pairs[0][0]))
def test_correcting_the_faults_of_one_grouping_gives_the_other(pairs):
    def lines(signs):
        return [line(0, 50 * at, 120, 30, sign=sign) for at, sign in enumerate(signs)]

    first, second = map(lines, zip(*pairs, strict=True))
    faults = field_errors.of_lines(dict(enumerate(first)), second, FieldSet(signs=True))
    moved = {fault.line: fault.correction["sign"] for fault in faults}
    corrected = lines(moved.get(at, one.sign) for at, one in enumerate(first))
    assert sorted(signs.signs_of(corrected)) == sorted(signs.signs_of(second))
    assert bool(faults) == (sorted(signs.signs_of(first)) != sorted(signs.signs_of(second)))
