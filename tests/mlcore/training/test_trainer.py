import threading
import time

import pytest
import torch

from mlcore.messages import InputError
from mlcore.networks import load_reader
from mlcore.networks.ppocr.learner import PpocrLearner
from mlcore.synth.signs import generate
from mlcore.training.samples import Sample, score
from mlcore.training.trainer import train

SIGNS = [generate(seed) for seed in range(8)]
FULL = [Sample(lambda sign=sign: sign.pixels, sign.lines) for sign in SIGNS[:5]]
WEAK = [Sample(lambda sign=sign: sign.pixels, None, (sign.keyword,)) for sign in SIGNS[5:]]
BLANK = Sample(lambda: SIGNS[0].pixels * 0, ())
VAL = FULL[3:]


def run(out, **changes):
    arguments = {"network": "ppocr", "start": None, "train": [*FULL[:3], BLANK, *WEAK], "val": VAL}
    return train(out=out, **arguments | {"minutes": 0.2, "report": lambda progress: None} | changes)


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
    assert trained.read(SIGNS[0].pixels) != reader.read(SIGNS[0].pixels)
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


def test_a_run_starts_from_a_trained_model_and_can_be_cancelled(finished, tmp_path):
    class Cancelled(Exception):
        pass

    def report(progress):
        reports.append(progress)
        if progress.step:
            raise Cancelled

    reports, threads = [], set(threading.enumerate())
    with pytest.raises(Cancelled):
        run(tmp_path / "out", start=finished[0], minutes=10, report=report)
    assert next(each.validation for each in reports if each.validation) == finished[1].after
    assert set(threading.enumerate()) <= threads
    assert not (tmp_path / "out").exists()


def test_running_out_of_memory_is_said_plainly(models_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(PpocrLearner, "verify", lambda self, patch: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(InputError, match="out of memory"):
        run(tmp_path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"train": [BLANK, *WEAK]}, "at least 5 legible lines"),
        ({"val": [BLANK, *WEAK]}, "validation image"),
        ({"minutes": float("nan")}, "number of minutes"),
        ({"network": "other"}, "choose from ppocr"),
    ],
)
def test_a_run_that_cannot_work_is_refused(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        run(tmp_path, **changes)
