from dataclasses import replace

import numpy as np
import shapely

from mlcore.regions import Region
from mlcore.training import validation
from mlcore.training.progress import ProgressTracker
from mlcore.training.samples import Sample
from tests.mlcore.boards import Board

BOARD = Board()
LINE = BOARD.write("汽车维修", 100, 100)
SAMPLE = Sample(lambda: BOARD.pixels, (LINE,))


def test_fitting_mends_boxes_that_are_too_loose(reader):
    validator = validation.Validator([SAMPLE] * 3, ProgressTracker(600, lambda progress: None))
    for growth in np.arange(1.1, 2.5, 0.1):
        loose = reader.tuned(replace(reader.settings, growth=float(growth)))
        if (before := validator.score(loose)).end_to_end_f == 0:
            break
    settings, after, _unit = validator.fit(loose, before)
    assert (before.end_to_end_f, after.end_to_end_f) == (0, 100)
    assert settings.growth < loose.settings.growth


def test_a_short_run_scores_the_same_few_images_each_time(reader, monkeypatch):
    monkeypatch.setattr(validation, "MIN_IMAGES", 2)
    tracker = ProgressTracker(0.001, lambda progress: None)
    validator = validation.Validator([SAMPLE] * 500, tracker)
    assert validator.score(reader).images == 2
    tracker.budget_s = 600
    assert validator.score(reader).images == 2


def test_train_images_show_the_unit_that_a_small_val_hides(reader):
    board = Board()
    left, top, right, bottom = shapely.Polygon(board.write("OPEN DAILY", 60, 100).points).bounds
    gap = left + 0.46 * (right - left)
    words = tuple(
        Region(((start, top), (end, top), (end, bottom), (start, bottom)), text)
        for text, start, end in (("OPEN", left, gap), ("DAILY", gap, right))
    )
    for train, unit in (([], "lines"), ([Sample(lambda: board.pixels, words)] * 4, "words")):
        validator = validation.Validator(
            [SAMPLE] * 2, ProgressTracker(600, lambda progress: None), train=train
        )
        settings, after, _unit = validator.fit(reader, validator.score(reader))
        assert (settings.unit, after.images, after.end_to_end_f) == (unit, 2, 100)
    settings, _after, better_unit = validator.fit(reader, validator.score(reader), keep_unit=True)
    assert (settings.unit, better_unit) == ("lines", "words")
