"""A model that learnt eight characters from nothing, through the whole pipeline."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from safetensors import safe_open

from mlcore import crops, matching
from mlcore.metrics import evaluate
from mlcore.networks.csvt import reader as csvt
from mlcore.networks.encoded_image import Letter, Reading
from mlcore.networks.recipes import Stage
from mlcore.networks.registry import bundle, load_reader, load_trainable
from mlcore.regions import Keyword
from mlcore.synth import signs
from mlcore.synth.text_sources import WordSampler
from mlcore.training.match_threshold import judge_matches
from mlcore.training.plan import Plan
from mlcore.training.samples import Sample, TrainingLabels, score
from mlcore.training.trainer import train

STYLE = signs.Style(384, 288, WordSampler("面茶火店山水大口", scrambled=1))
SIGNS = [signs.generate(seed, STYLE) for seed in range(100)]
FULL = [Sample(lambda sign=sign: sign.pixels, sign.lines) for sign in SIGNS]
WEAK = [Sample(lambda sign=sign: sign.pixels, None, (sign.keyword,)) for sign in SIGNS[60:80]]
UNSEEN = SIGNS[80:]


def is_column(line):
    return crops.is_steep(crops.track_of(line))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    out, kept, reports = tmp_path_factory.mktemp("csvt"), tmp_path_factory.mktemp("kept"), []
    plan = Plan("csvt", preset="small", steps=400, words="ไทย")
    outcome = train(
        plan, TrainingLabels(FULL[:50], WEAK), FULL[50:60], out=out, report=reports.append, checkpoints=kept
    )
    return out, outcome, reports, kept


@pytest.fixture(scope="module")
def model(trained):
    return load_reader(trained[0])


@pytest.mark.training
class TestTrained:
    def test_a_first_run_goes_through_the_stages_and_reads_unseen_signs(self, trained, model):
        _out, outcome, reports, kept = trained
        stages = list(
            dict.fromkeys(report.stage for report in reports if report.stage not in (None, Stage.MATCHING))
        )
        assert stages == [Stage.SYNTHETIC, Stage.FULL, Stage.JOINT]
        assert {name for report in reports for name in report.losses} == {
            "detection",
            "recognition",
            "matching",
            "weak",
        }
        assert (outcome.steps, outcome.backbone, outcome.before.end_to_end_f) == (400, "random", 0)
        assert set("面口ไ") < set(outcome.added_characters)
        assert outcome.matched >= 15
        assert score(model, FULL[80:]).end_to_end_f > 40
        with safe_open(kept / "run.safetensors", "pt") as checkpoint:
            assert checkpoint.get_tensor("weights/network.decoder.leaps").shape == (12,)

    def test_opm_boxes_keywords_and_leaves_absent_ones(self, model):
        lenient = model.tuned(replace(model.settings, max_distance=0.1))
        judged = [
            judge_matches(
                matching.find(lenient, sign.pixels, [sign.keyword, Keyword("口茶口水火店"), Keyword("龘靐")]),
                sign.lines,
            )
            for sign in UNSEEN
        ]
        right = [each.right for given in judged for each in given]
        assert sum(right) >= 10
        assert right.count(False) <= 2

    def test_training_takes_a_keyword_that_is_misread_and_matching_does_not(self, model):
        strict, found = model.tuned(replace(model.settings, max_distance=0.1)), np.zeros(2)
        for sign in UNSEEN:
            unknown = [Keyword(sign.keyword.text[:2] + "龘" + sign.keyword.text[3:])]
            near = matching.nearest(strict, sign.pixels, unknown, 0.7)
            found += len(matching.find(strict, sign.pixels, unknown)), len(near)
            assert len(near) <= 1
        assert found[0] == 0
        assert found[1] >= 6

    def test_torch_reads_what_the_graphs_read(self, trained, model):
        trainable_model = load_trainable("csvt", trained[0])
        trainable_model.set_stage(None)
        pairs = [(model.read(sign.pixels), trainable_model.reader().read(sign.pixels)) for sign in UNSEEN]
        assert evaluate(pairs).end_to_end_f > 85

    def test_several_scales_find_lines_that_are_too_small_for_one(self, model):
        far = model.tuned(replace(model.settings, min_side=192, max_side=192, multi_scale=False))
        several = far.tuned(replace(far.settings, multi_scale=True))
        assert score(several, FULL[80:]).end_to_end_f > score(far, FULL[80:]).end_to_end_f + 10

    @pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (900, 700)])
    def test_a_blank_photo_of_any_shape_has_no_text(self, model, shape):
        blank = np.full((*shape, 3), 200, np.uint8)
        assert model.read(blank) == matching.match(model, blank, [Keyword("面茶"), Keyword("面" * 99)]) == []

    def test_a_column_starts_at_its_top_left(self, trained, tmp_path):
        # Whether the first run's few steps teach it columns is luck, so it practises them.
        practice = [sample for sample in FULL[:80] if any(map(is_column, sample.lines))]
        plan = Plan("csvt", trained[0], steps=200)
        train(plan, TrainingLabels(practice, []), practice[:10], out=tmp_path, report=lambda progress: None)
        model = load_reader(tmp_path)
        columns = [line for sign in SIGNS for line in model.read(sign.pixels) if is_column(line)]
        assert len(columns) > 10
        assert np.median([abs(crops.heading(line.points)) for line in columns]) < 10

    def test_reading_needs_no_torch_and_the_download_is_a_whole_model(self, trained, tmp_path):
        for name, content in bundle(trained[0]).items():
            (tmp_path / name).write_bytes(content)
        script = (
            "import sys, pathlib, numpy; from mlcore.networks.registry import load_reader;"
            "load_reader(pathlib.Path(sys.argv[1]), cpu_only=True).read(numpy.zeros((64, 64, 3), 'uint8'));"
            "print('torch' in sys.modules)"
        )
        assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "False\n"


@pytest.mark.parametrize(
    ("read", "keyword", "expected"),
    [
        ("牛肉面", "牛肉面", ("牛肉面", 0, 1)),
        ("牛内面", "牛肉面", ("牛肉面", 0, 1)),
        ("書店", "书店", ("書店", 0, 1)),
        ("福记牛肉面", "牛肉面", ("牛肉面", 0.4, 1)),
        ("TEA·HOUSE!", "tea", ("TEA", 0, 0.3)),
        ("欢迎光临本店", "牛肉面", ("牛肉面", 0, 1)),
        ("", "牛肉面", ("牛肉面", 0, 1)),
    ],
)
def test_a_keyword_is_tried_where_the_line_seems_to_hold_it(read, keyword, expected):
    letters = tuple(Letter((index + 0.5) / len(read), 1) for index in range(len(read)))
    trial = csvt._locate_keyword(0, Reading((), read, 1, letters=letters), keyword)
    assert (trial.spelling, round(trial.start, 6), round(trial.end, 6)) == expected
