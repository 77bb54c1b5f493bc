import threading
import time
from dataclasses import replace

import pytest
import torch

from mlcore.messages import InputError
from mlcore.networks.ppocr.trainable import TrainablePpocr
from mlcore.networks.recipes import Stage
from mlcore.networks.registry import load_reader, load_trainable
from mlcore.regions import Keyword
from mlcore.synth.signs import generate
from mlcore.training import prefill_settings
from mlcore.training.checkpoints import Checkpoints
from mlcore.training.plan import Plan
from mlcore.training.prefill_settings import PrefillFit
from mlcore.training.samples import Sample, TrainingLabels, legible_lines, score
from mlcore.training.step_runner import StepRunner
from mlcore.training.trainer import train
from mlcore.training.validation import Validator
from tests.mlcore.boards import Board

SIGNS = [generate(seed) for seed in range(8)]
FULL = [Sample(lambda sign=sign: sign.pixels, sign.lines) for sign in SIGNS[:5]]
WEAK = [Sample(lambda sign=sign: sign.pixels, None, (sign.keyword,)) for sign in SIGNS[5:]]
BLANK = Sample(lambda: SIGNS[0].pixels * 0, ())
VAL = FULL[3:]


def run(
    out, full=(*FULL[:3], BLANK), weak=WEAK, val=VAL, report=lambda progress: None, checkpoints=None, **plan
):
    plan = Plan(**{"network": "ppocr", "minutes": 0.13} | plan)
    return train(plan, TrainingLabels(full, weak), val, out=out, report=report, checkpoints=checkpoints)


@pytest.fixture(scope="module")
def finished(models_folder, tmp_path_factory):
    out, reports, began = tmp_path_factory.mktemp("model"), [], time.monotonic()
    outcome = run(out, report=reports.append)
    return out, outcome, reports, time.monotonic() - began


def test_a_run_writes_a_model_that_scores_as_it_says(finished, reader):
    out, outcome, _, seconds = finished
    assert sorted(path.name for path in out.iterdir()) == ["detector.onnx", "model.json", "recogniser.onnx"]
    trained = load_reader(out)
    assert (outcome.before, outcome.after) == (score(reader, VAL), score(trained, VAL))
    assert outcome.after.end_to_end_f > 70
    assert outcome.after.end_to_end_f >= outcome.before.end_to_end_f
    assert min(outcome.match_recall, outcome.match_precision) > 70
    # The least number of steps is made however busy the machine is.
    assert seconds < 20 or outcome.steps == 2


def test_a_run_reports_its_losses_matches_and_scores(finished):
    _, outcome, reports, _ = finished
    scored = [(report.step, report.validation) for report in reports if report.validation]
    assert (scored[0], scored[-1]) == ((0, outcome.before), (outcome.steps, outcome.after))
    assert {name for report in reports for name in report.losses} == {"detection", "recognition", "weak"}
    assert reports[-1].matched == outcome.matched >= 1
    shares = [report.share for report in reports]
    assert shares == sorted(shares)
    assert shares[-1] == 1


class Cancelled(Exception):
    pass


def test_a_cancelled_run_writes_no_model_and_resumes_with_the_time_left(finished, tmp_path, monkeypatch):
    def report(progress):
        reports.append(progress)
        if progress.step > 1:
            raise Cancelled

    monkeypatch.setattr("mlcore.training.run.SAVING_INTERVAL_S", 0)
    monkeypatch.setattr("mlcore.training.progress.INTERVAL_S", 0)
    reports, threads = [], set(threading.enumerate())
    same = {"start": finished[0], "minutes": 10, "checkpoints": tmp_path / "kept"}
    with pytest.raises(Cancelled):
        run(tmp_path / "out", report=report, **same)
    assert next(each.validation for each in reports if each.validation) == finished[1].after
    assert set(threading.enumerate()) <= threads
    assert not (tmp_path / "out").exists()

    kept = Checkpoints(tmp_path / "kept")
    state = kept.load(f"ppocr {finished[0]}")
    assert (state.step, kept.load("ppocr None")) == (1, None)
    kept.save(replace(state, elapsed_s=599, checks=1))
    outcome = run(tmp_path / "out", report=(resumed := []).append, **same)
    assert (resumed[0].step, resumed[0].share) == (1, 0.99)
    assert (outcome.steps, outcome.before) == (3, finished[1].after)


def test_a_first_csvt_run_resumes_with_all_its_characters(tmp_path, monkeypatch):
    def report(progress):
        if progress.step > 1:
            raise Cancelled

    monkeypatch.setattr("mlcore.training.run.SAVING_INTERVAL_S", 0)
    monkeypatch.setattr("mlcore.training.progress.INTERVAL_S", 0)
    same = {
        "network": "csvt",
        "steps": 4,
        "words": "OPEN 24H می\u200cخ",
        "checkpoints": tmp_path / "kept",
        "val": VAL[:1],
    }
    with pytest.raises(Cancelled):
        run(tmp_path / "out", report=report, **same)
    outcome = run(tmp_path / "out", report=(resumed := []).append, **same)
    assert (resumed[0].step, outcome.steps) == (1, 4)
    assert {" ", "\u200c"} < set(outcome.added_characters)


def test_weights_that_got_worse_give_way_to_the_starting_model(reader, tmp_path, monkeypatch):
    monkeypatch.setattr("mlcore.networks.ppocr.recogniser_groups.RATE", 0.3)
    outcome = run(tmp_path, steps=4, full=FULL[:3], weak=())
    assert outcome.after == outcome.before
    assert load_reader(tmp_path).read(SIGNS[0].pixels) == reader.read(SIGNS[0].pixels)


def test_running_out_of_memory_is_said_plainly(models_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(
        TrainablePpocr, "verify", lambda self, patch, folder: torch.empty(2**60, dtype=torch.uint8)
    )
    with pytest.raises(InputError, match="out of memory"):
        run(tmp_path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"full": [BLANK]}, "at least 5 legible lines"),
        ({"full": [], "weak": WEAK * 2, "network": "csvt"}, "in fully labelled images"),
        ({"val": [BLANK]}, "validation image"),
        ({"minutes": float("nan")}, "number of minutes"),
        ({"network": "other"}, "choose from ppocr"),
    ],
)
def test_a_run_that_cannot_work_is_refused(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        run(tmp_path, **changes)


def test_a_lone_weak_photo_teaches_no_more_often_than_a_full_line(reader):
    trainable_model, labels = load_trainable("ppocr", None), TrainingLabels(FULL[:2], WEAK[:1])
    lines = legible_lines(labels.full)
    with StepRunner(trainable_model, torch.device("cpu"), labels, Plan("ppocr"), reader) as runner:
        taught = ["weak" in runner.step(Stage.JOINT, 0) for _ in range(lines)]
    assert taught == [True] + [False] * (lines - 1)
    assert lines > 2


def test_weak_labels_alone_teach_a_character_that_the_vocabulary_lacks_and_nothing_is_forgotten(
    reader, tmp_path
):
    def photo(text, size):
        board = Board()
        board.write(text, 40, 60, size)
        return Sample(
            lambda: board.pixels[:200], None, (Keyword(text), Keyword("干洗店"))[: 1 + (size == 60)]
        )

    weak = [photo(text, size) for text in ("劏鱼馆", "老劏房", "海丰劏鸡") for size in (44, 60)]
    outcome = run(tmp_path, full=(), weak=weak, val=[photo("劏鱼小馆", 52), photo("东方劏鸡", 50)], steps=50)
    trained = load_reader(tmp_path)
    assert (outcome.before.keywords_read, outcome.after.keywords_read) == (0, 100)
    assert (outcome.added_characters, outcome.matched, outcome.match_recall) == ("劏", 6, None)
    assert trained.settings == reader.settings
    assert score(trained, FULL).end_to_end_f >= score(reader, FULL).end_to_end_f


@pytest.mark.parametrize(("seconds", "kept"), [(80, True), (100, False)])
def test_weights_that_trail_in_f_stay_only_if_they_save_work(
    models_folder, tmp_path, monkeypatch, seconds, kept
):
    work = iter([seconds, 100])
    monkeypatch.setattr(Validator, "is_worse", lambda *_scores: True)
    monkeypatch.setattr(prefill_settings, "fit", lambda reader, _val: PrefillFit(reader.settings, next(work)))
    run(tmp_path / "out", steps=2, weak=(), minutes=5, checkpoints=(saved := tmp_path / "saved"))
    trained = (Checkpoints(saved).model(2) / "detector.onnx").read_bytes()
    assert ((tmp_path / "out/detector.onnx").read_bytes() == trained) == kept
