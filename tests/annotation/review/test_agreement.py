import pytest

from annotation.labeling.models import Content
from annotation.review.agreement import compare
from annotation.review.findings import corrected


def at(row, text="招牌", illegible=False):
    top = 50 * row
    return {
        "points": [[0, top], [99, top], [99, top + 30], [0, top + 30]],
        "text": text,
        "illegible": illegible,
    }


@pytest.mark.parametrize(
    ("first", "second", "units", "kinds"),
    [
        ([at(0, "ＫＦＣ 店"), at(1)], [at(1), at(0, "kfc店")], 2, []),
        ([at(0)], [at(0, "招排")], 1, ["text"]),
        ([at(0), at(1)], [at(0), at(2)], 3, ["extra", "missed"]),
        ([at(0)], [at(0, "", True)], 1, ["illegible"]),
        ([at(0), at(1, "", True)], [at(0), at(2, "", True)], 3, ["missed", "extra"]),
        ([at(0), at(1, "", True)], [at(1, "", True), at(0)], 2, []),
        ([], [], 1, []),
    ],
)
def test_full_labels_are_compared_line_by_line_and_the_differences_make_them_agree(
    first, second, units, kinds
):
    first, second = Content(first, {}), Content(second, {})
    found = compare("full", first, second)
    assert (found.units, found.wrong, [one.kind for one in found.differences]) == (units, len(kinds), kinds)
    assert compare("full", corrected("full", first, found.differences), second).wrong == 0


@pytest.mark.parametrize(
    ("first", "second", "wrong"),
    [("甲 乙", "乙", 0), ("甲", "丙", 0), ("甲", "乙 丁", 1), ("甲", "", 1), ("", "乙", 1), ("", "", 0)],
)
def test_weak_labels_agree_on_any_one_text_of_the_photo(first, second, wrong):
    first, second = (
        Content([{"text": text, "mask": None} for text in texts.split()], {}) for texts in (first, second)
    )
    found = compare("weak", first, second, also_right=["丙"])
    assert (found.units, found.wrong) == (1, wrong)
    assert not wrong or corrected("weak", first, found.differences) == second
