"""The editor and the server check lines alike: frontend's checks.test.ts reads the same cases."""

import json
from pathlib import Path

import pytest

from mlcore.line_checks import LineCheck, check_lines
from mlcore.regions import Region
from mlcore.spellings import variants
from mlcore.text_search import search_form

CASES = json.loads((Path(__file__).parent / "line_check_cases.json").read_text(encoding="utf-8"))


def failed(lines, character_set="", characters=""):
    return [
        [one.name.lower() for one in LineCheck(flags)]
        for flags in check_lines(lines, character_set, characters)
    ]


@pytest.mark.parametrize("case", CASES["texts"], ids=lambda case: case["text"])
def test_a_text(case):
    assert failed([Region((), case["text"])], case.get("set", ""), case.get("characters", "")) == [
        case["checks"]
    ]


@pytest.mark.parametrize("case", CASES["photos"], ids=lambda case: case["name"])
def test_a_photo(case):
    assert failed(list(map(Region.from_json, case["lines"]))) == case["checks"]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"车库": 2, "車庫": 1, "车-库": 1}, {"車庫": "车库", "车-库": "车库"}),
        ({"沙县小吃": 6, "沙具小吃": 2, "沙县小吧": 3}, {"沙具小吃": "沙县小吃"}),
        ({"STARBUCKS": 9, "Starbucks": 1, "STARBUCK5": 1}, {"STARBUCK5": "STARBUCKS"}),
        ({"第一医院": 9, "第二医院": 1, "SALE": 9, "SAVE": 1, "1.5": 3, "15": 1}, {}),
    ],
)
def test_the_rarer_spelling_of_a_name_points_to_the_usual_one(counts, expected):
    assert variants(counts, {text: search_form(text) for text in counts}) == expected
