from dataclasses import replace

from mlcore.training import prefill_settings
from mlcore.training.progress import ProgressTracker
from mlcore.training.samples import Sample
from mlcore.training.validation import Validator
from tests.mlcore.boards import Board


def fit(reader, board, lines):
    validator = Validator([Sample(lambda: board.pixels, lines)], ProgressTracker(600, lambda progress: None))
    return prefill_settings.fit(reader, validator).settings


def test_settings_change_only_where_that_saves_work(reader):
    board = Board()
    lines = tuple(
        board.write(text, 40, 40 + 120 * row) for row, text in enumerate(["重庆老火锅", "停车入口"])
    )
    assert fit(reader, board, lines) == reader.settings
    timid = replace(reader.settings, min_trust=3)
    assert fit(reader.tuned(timid), board, lines).min_trust <= 1
    assert fit(reader.tuned(timid), board, None) == timid
