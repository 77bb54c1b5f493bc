import pytest

from mlcore.matching import Match
from mlcore.regions import Region
from mlcore.training import match_threshold
from mlcore.training.match_threshold import JudgedMatch, Threshold
from mlcore.training.progress import ProgressTracker
from mlcore.training.samples import Sample
from mlcore.training.validation import Validator
from tests.mlcore.boards import Board

IMAGES = [
    (2, [JudgedMatch("a", 0.1, True), JudgedMatch("b", 0.6, True)]),
    (2, [JudgedMatch("c", 0.9, False), JudgedMatch("d", 1.4, True)]),
]


@pytest.mark.parametrize(
    ("images", "precision", "expected"),
    [
        (IMAGES, 97, Threshold(0.75, 50, 100)),
        (IMAGES, 70, Threshold(1.5, 75, 75)),
        (IMAGES[:1], 97, Threshold(1.0, 100, 100)),
        (IMAGES[1:], 97, Threshold(1.5, 50, 50)),
    ],
    ids=["strict", "lax", "no reason to move", "out of reach"],
)
def test_the_threshold_has_the_most_recall_at_the_precision(images, precision, expected):
    options = match_threshold.precision_recall(images, (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0))
    assert match_threshold.choose(options, precision, usual=1.0) == expected


def test_a_box_is_right_wrong_or_excused():
    def at(x, width, text, **fields):
        return Region(((x, 0), (x + width, 0), (x + width, 20), (x, 20)), text, **fields)

    lines = [at(0, 50, "Tea"), at(100, 150, "teahouse"), at(300, 50, "", illegible=True), at(400, 50, "sea")]
    matches = [
        Match(box, box.points, x, True, True) for x in (0, 100, 300, 400) for box in [at(x, 50, "TEA")]
    ]
    assert match_threshold.judge_matches(matches, lines) == [
        JudgedMatch("tea", 0, True),
        JudgedMatch("tea", 400, False),
    ]


def test_the_real_matcher_finds_prominent_lines_and_no_decoys(reader):
    board = Board()
    lines = [
        board.write(text, 40, 40 + 120 * row) for row, text in enumerate(["重庆老火锅", "停车入口", "欢迎"])
    ]
    validator = Validator(
        [Sample(lambda: board.pixels, tuple(lines))], ProgressTracker(600, lambda progress: None)
    )
    assert match_threshold.fit(reader, validator, 0.97) == Threshold(1.0, 100, 100)
