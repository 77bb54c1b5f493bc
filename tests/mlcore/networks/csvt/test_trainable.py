from contextlib import closing
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from mlcore import crops
from mlcore.networks import torch_runtime
from mlcore.networks.csvt import mosaic
from mlcore.networks.csvt.files import WEIGHTS_FILE
from mlcore.networks.csvt.objectives import ForwardPass
from mlcore.networks.recipes import Stage
from mlcore.networks.registry import load_reader, load_trainable
from mlcore.networks.trainable import Batch, Patch
from mlcore.networks.weights import ModelUnavailable
from mlcore.synth import signs
from mlcore.training import augment
from mlcore.training.optimiser import Optimiser
from mlcore.training.samples import Sample
from mlcore.training.streams import full_batches
from tests.mlcore.precisions import with_and_without_bf16

CPU = torch.device("cpu")
SIGNS = [signs.generate(seed, signs.Style(256, 192)) for seed in range(4)]
LINES = [
    augment.crop_line(sign.pixels, crops.track_of(line), line.text) for sign in SIGNS for line in sign.lines
]
PATCH = Patch(SIGNS[0].pixels[:, :192], SIGNS[0].lines)
BLANK = Patch(PATCH.pixels, ())


def learner_of(preset="small"):
    torch.manual_seed(0)
    trainable_model = load_trainable("csvt", None, preset)
    trainable_model.extend(line.text for line in LINES)
    return trainable_model


def test_a_weak_match_sends_its_gradient_to_the_backbone_and_none_to_the_detector():
    trainable_model = learner_of()
    trainable_model(Batch([BLANK], [], LINES[:2]))["weak"].backward()
    assert trainable_model.network.backbone.resnet.conv1.weight.grad.abs().sum() > 0
    assert all(weight.grad is None for weight in trainable_model.network.detection.parameters())


def test_equation_4_is_the_mean_over_the_matches(monkeypatch):
    monkeypatch.setattr(
        ForwardPass, "line_losses", lambda self, lines: torch.tensor([1.0, 2, 5])[: len(lines)]
    )
    monkeypatch.setattr(ForwardPass, "_blank_in", lambda self, patch, corner: None)
    trainable_model = learner_of()
    given = trainable_model(Batch([BLANK], LINES[:1], LINES[1:3]))
    assert (given["recognition"], given["weak"]) == (1, 3.5)
    assert "weak" not in trainable_model(Batch([BLANK], LINES[:1], []))


def test_stage_one_changes_opm_and_nothing_else():
    trainable_model = learner_of()
    before = {name: value.clone() for name, value in trainable_model.state_dict().items()}
    trainable_model.set_stage(Stage.MATCHING)
    with closing(Optimiser(trainable_model, CPU)) as optimiser:
        first, *_, last = [optimiser.step(Batch([PATCH], LINES, [], Stage.MATCHING), 0) for _ in range(8)]
    changed = {
        name.split(".")[1]
        for name, value in trainable_model.state_dict().items()
        if not value.equal(before[name])
    }
    assert changed == {"opm"}
    assert last["matching"] < first["matching"]


@with_and_without_bf16
def test_it_learns_with_and_without_bf16(monkeypatch, dtype):
    monkeypatch.setattr(torch_runtime, "low_precision", lambda device: dtype)
    with closing(Optimiser(learner_of(), CPU)) as optimiser:
        first, *_, last = [optimiser.step(Batch([PATCH], LINES[:3], LINES[3:5]), 0) for _ in range(20)]
    assert all(last[name] < 0.8 * first[name] for name in ("detection", "recognition", "weak"))


def test_one_step_of_the_papers_network_from_imagenet_weights(tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    unaided = load_trainable("csvt", None, "paper")
    published = unaided.network.backbone.resnet.state_dict() | {"fc.bias": torch.zeros(1000)}
    # ResNet-50 without its classifier, under the names that published weights have.
    assert sum(weight.numel() for weight in unaided.network.backbone.resnet.parameters()) == 23_508_032
    assert published["layer4.0.downsample.0.weight"].shape == (2048, 1024, 1, 1)
    (folder := tmp_path / "resnet50.a1_in1k").mkdir()
    save_file({name: value.contiguous() for name, value in published.items()}, folder / "model.safetensors")
    trainable_model = learner_of("paper")
    assert (unaided.backbone, trainable_model.backbone) == ("random", "imagenet")

    recipe = replace(trainable_model.recipe(CPU), patches=1)
    assert (recipe.patch_side, recipe.beta, recipe.nearest_within) == (512, 0.02, 0.1)
    samples = [Sample(lambda: SIGNS[0].pixels, SIGNS[0].lines)]
    with closing(full_batches(samples, replace(recipe, zooms=(1,)), trainable_model.reader(), 0)) as batches:
        batch = replace(next(batches), matches=LINES[:2])
    with closing(Optimiser(trainable_model, CPU)) as optimiser:
        assert set(optimiser.step(batch, 0)) == {"detection", "recognition", "weak"}
    moved = (trainable_model.network.backbone.resnet.conv1.weight - published["conv1.weight"]).abs().max()
    assert moved.item() == pytest.approx(1e-5, rel=0.05)  # Adam's first step, at a tenth of the rate


def test_new_characters_leave_the_known_ones_as_they_were(tmp_path):
    trainable_model = learner_of()
    known = trainable_model.network.decoder.classifier.weight.detach().clone()
    assert trainable_model.extend(["龘" + LINES[0].text], ["ไ"]) == "ไ龘"
    trainable_model.save(tmp_path)
    weights = load_trainable("csvt", tmp_path).network.decoder.classifier.weight
    assert weights[:-2].equal(known)

    trainable_model.set_stage(None)
    trainable_model.verify(PATCH, tmp_path)
    trainable_model.network.detection[1].bias.data += 1
    with pytest.raises(ModelUnavailable, match="disagree"):
        trainable_model.verify(PATCH, tmp_path)
    for name, load in (
        (WEIGHTS_FILE, lambda: load_trainable("csvt", tmp_path)),
        ("decoder.onnx", lambda: load_reader(tmp_path)),
    ):
        (tmp_path / name).write_bytes(b"cut short")
        with pytest.raises(ModelUnavailable, match=name):
            load()


@pytest.mark.parametrize("patches", [1, 2, 3, 4, 5])
def test_each_line_on_a_sheet_shows_what_it_showed(patches):
    pasted = mosaic.paste([PATCH] * patches, LINES, (20, 30), Random(patches))
    for x, y in pasted.corners:
        assert np.array_equal(pasted.pixels[y : y + 192, x : x + 192], PATCH.pixels)
    for line, track in zip(LINES, pasted.tracks, strict=True):
        strips = [
            crops.straighten(*seen, 12, 60).ravel()
            for seen in ((line.pixels, line.track), (pasted.pixels, track))
        ]
        assert np.corrcoef(strips)[0, 1] > 0.9
