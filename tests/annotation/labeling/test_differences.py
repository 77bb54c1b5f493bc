from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.labeling import differences
from annotation.labeling.differences import between
from annotation.labeling.models import Content
from tests.campaign import rows_of
from tests.pictures import box


def merged(*versions):
    return differences.merged(*(Content(lines, {}) for lines in versions)).labels


def disagree(*versions):
    return differences.disagree(*(Content(lines, {}) for lines in versions))


def texts(lines):
    return sorted(line["text"] for line in lines)


def test_a_difference_pairs_lines_by_place_and_then_by_text():
    before = rows_of("同", "改前", "删", "移")
    after = [
        *rows_of("同", "改后"),
        {"points": box(0, 200, 50, 220), "text": "移"},
        *rows_of(*[None] * 4, "增"),
    ]
    found = [tuple(side and side["text"] for side in one) for one in between(before, after)]
    assert found == [("改前", "改后"), ("删", None), ("移", "移"), (None, "增")]


def test_a_new_box_and_a_new_text_for_one_line_are_both_kept():
    base = rows_of("甲")
    moved = [base[0] | {"points": box(5, 2, 92, 12)}]
    assert merged(base, moved, rows_of("乙")) == [moved[0] | {"text": "乙"}]
    assert not disagree(base, moved, rows_of("乙"))


def test_two_texts_for_one_line_disagree_and_the_second_stands():
    base, first, second = rows_of("甲"), rows_of("乙"), rows_of("丙")
    assert (disagree(base, first, second), merged(base, first, second)) == (True, second)
    assert disagree(base, [], second)


def test_a_line_that_both_added_is_there_once():
    assert texts(merged(rows_of("甲"), rows_of("甲", "乙"), rows_of("甲", "丙"))) == ["丙", "甲"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["keep", "change", "delete", "add"])), max_size=8))
def test_changes_to_different_lines_all_survive_a_merge(plan):
    def version(sides):
        outcomes = {"keep": "old", "change": "new", "delete": None, "add": "added"}
        untouched = {"add": None}
        kinds = (outcomes[what] if side in sides else untouched.get(what, "old") for side, what in plan)
        return rows_of(*(kind and f"{kind}{at}" for at, kind in enumerate(kinds)))

    base, first, second, both = map(version, ((), (True,), (False,), (True, False)))
    assert between(merged(base, first, second), both) == []
    assert not disagree(base, first, second)
