import json
from dataclasses import asdict
from importlib import import_module

import pytest

from annotation.learning import evaluation, live_reader
from mlcore import model_output
from mlcore.networks.manifest import Manifest, Normalisation, Settings
from mlcore.networks.threads import map_photos
from mlcore.regions import Region, as_points
from tests.campaign import run_jobs
from tests.pictures import box

PRETRAINED = {"stray": 5, "says": "", "clutter": 0}


class FakeReader:
    """Reads the line of `Campaign.add`'s labels in every photo, and `stray` boxes with other text."""

    calls = 0
    map = staticmethod(map_photos)

    def __init__(self, folder):
        self.weights = json.loads((folder / "weights").read_text()) if folder else PRETRAINED

    def with_unit(self, unit):
        return self

    def read(self, pixels):
        FakeReader.calls += 1
        stray = Region(as_points(box(10, 40, 50, 60)), self.weights["says"] or "墙")
        return [Region(as_points(box()), "招牌"), *[stray] * self.weights["stray"]]

    def output(self, pixels, *, with_prefill):
        """Its pre-fill is what it reads, and `clutter` illegible boxes."""
        lines = self.read(pixels)
        clutter = [Region(as_points(box(10, 40, 50, 60)), illegible=True)] * self.weights["clutter"]
        return model_output.ModelOutput(lines, lines + clutter if with_prefill else None)


@pytest.fixture
def train(campaign, monkeypatch):
    """Runs a job whose trainer makes a `FakeReader`'s weights. Returns what the trainer was given."""
    training = import_module("annotation.learning.training")  # slow, since it loads torch
    monkeypatch.setattr(evaluation, "load_reader", FakeReader)
    monkeypatch.setattr(live_reader, "reader", FakeReader)
    monkeypatch.setattr(model_output, "of", FakeReader.output)
    monkeypatch.setattr(FakeReader, "calls", 0)

    def run(stray=4, says="", clutter=0, meanwhile=lambda: None, **options):
        given = {}

        def trainer(plan, labels, val, *, out, **arguments):
            given.update(asdict(plan), full=list(labels.full), weak=list(labels.weak), val=val, **arguments)
            (out / "weights").write_text(json.dumps({"stray": stray, "says": says, "clutter": clutter}))
            Manifest(plan.network, Settings(0, 0, 0), Normalisation((), ()), (), preset=plan.preset).write(
                out
            )
            meanwhile()
            return training.trainer.TrainingResult(None, None, 1, "cpu", 0, "", None, None, "")

        monkeypatch.setattr(training.trainer, "train", trainer)
        campaign.post("training", options)
        (job,) = run_jobs("train")
        assert job.error == ""
        return given | {"report": job.report}

    return run
