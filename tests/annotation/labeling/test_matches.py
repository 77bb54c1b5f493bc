import pytest

from annotation.labeling.matches import KeywordMatch, MatchStatus

LINE = {"points": [[0, 0], [40, 0], [40, 10.5], [0, 10.5]], "text": "招牌", "illegible": False}


@pytest.mark.parametrize(
    ("stored", "status"),
    [
        (LINE, MatchStatus.CONFIRMED),
        (LINE | {"read_better": True}, MatchStatus.CONFIRMED),
        (LINE | {"score": 0.0}, MatchStatus.UNCONFIRMED),
        (LINE | {"score": 0.8, "other_form": True, "read_better": True}, MatchStatus.UNCONFIRMED),
    ],
)
def test_a_stored_match_has_a_status_and_is_written_back_unchanged(stored, status):
    match = KeywordMatch.from_json(stored)
    assert match.status is status
    assert match.to_json() == stored
