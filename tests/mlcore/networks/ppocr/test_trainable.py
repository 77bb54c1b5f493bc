from dataclasses import replace

import pytest

from mlcore import crops
from mlcore.networks import onnx_operators, torch_runtime
from mlcore.networks.registry import load_trainable
from mlcore.networks.trainable import Batch, LineCrop, Patch, Supervision
from mlcore.networks.weights import ModelUnavailable
from tests.mlcore.boards import Board
from tests.mlcore.precisions import with_and_without_bf16

BOARD = Board()
ROW, COLUMN = BOARD.write("五金建材", 20, 20, size=32), BOARD.write_column("营业中", 200, 80, size=32)
PATCH = Patch(BOARD.pixels[:256, :256], (ROW, COLUMN))


def crop(line, text=None):
    return LineCrop(PATCH.pixels, crops.track_of(line), text or line.text)


@pytest.fixture(scope="module")
def trainable_model(models_folder):
    return load_trainable("ppocr", None)


def test_true_rows_and_columns_cost_little_and_wrong_text_much(trainable_model):
    losses = trainable_model(Batch([PATCH], [crop(ROW), crop(COLUMN)], [crop(ROW, "花店")]))
    assert losses["recognition"] < 0.1
    assert losses["weak"] > 3


def test_the_weak_loss_is_the_mean_over_matches_and_reaches_only_the_recogniser(trainable_model):
    matches = [crop(ROW, "五金建树"), crop(COLUMN, "营")]
    singly = [trainable_model(Batch([PATCH], [], [one]))["weak"].item() for one in matches]
    together = trainable_model(Batch([PATCH], [], matches))["weak"]
    assert together.item() == pytest.approx(sum(singly) / 2, rel=0.05)

    together.backward()
    detector, *recogniser = trainable_model.groups()
    assert all(weight.grad is None for weight in detector.parameters)
    assert all(weight.grad is not None for group in recogniser for weight in group.parameters)


def test_finding_an_illegible_line_costs_nothing_but_an_unlabelled_one_does(trainable_model):
    def loss(*lines):
        return trainable_model(Batch([Patch(PATCH.pixels, lines)], [], []))["detection"].item()

    assert loss(ROW, replace(COLUMN, illegible=True)) < loss(ROW) / 2


def test_lines_that_the_recogniser_cannot_spell_are_left_out(trainable_model):
    assert set(trainable_model(Batch([PATCH], [crop(ROW, "\U000f0000")], [crop(ROW, "长" * 99)]))) == {
        "detection"
    }


def test_a_torch_module_that_differs_from_the_runtime_is_refused(trainable_model, monkeypatch, tmp_path):
    trainable_model.save(tmp_path)
    trainable_model.verify(PATCH, tmp_path)
    monkeypatch.setitem(onnx_operators.OPERATORS, "HardSigmoid", lambda attributes, x: x.sigmoid() / 2)
    with pytest.raises(ModelUnavailable, match="disagree"):
        trainable_model.verify(PATCH, tmp_path)


@with_and_without_bf16
def test_the_live_reader_reads_with_and_without_bf16(trainable_model, monkeypatch, dtype):
    monkeypatch.setattr(torch_runtime, "low_precision", lambda device: dtype)
    live = trainable_model.reader()
    small = live.tuned(replace(live.settings, min_side=256))
    assert [region.text for region in small.read(PATCH.pixels)] == [ROW.text, COLUMN.text]


def test_the_unlabelled_rest_of_a_line_and_replayed_patches_are_held_to_the_starting_model(models_folder):
    model = load_trainable("ppocr", None)
    model.prepare(Supervision(weak_share=1, signs=("建材", "五金建材"), keyword_characters="建材"))
    half, replayed = replace(crop(ROW, "建材"), span=(0.5, 1)), replace(crop(ROW), text="", span=(0, 0))

    def loss(line, *patches):
        return model(Batch([], [], [line], replayed_patches=list(patches)))["weak"].item()

    assert max(loss(half), loss(replayed, PATCH.pixels)) < 0.05
    assert loss(replace(half, span=(0, 1))) > 3
    detector, *_, classifier = model.groups()
    detector.parameters[-1].data += 3
    assert loss(replayed, PATCH.pixels) > 0.05 > loss(replayed)
    classifier.parameters[0].data *= 0.3
    assert loss(replayed) > 1


def test_signs_teach_their_own_recogniser_and_other_lines_the_general_one(models_folder):
    model = load_trainable("ppocr", None)
    model.prepare(Supervision(weak_share=1, signs=("五金建树",), keyword_characters="五金建树"))
    model.groups()

    def taught(lines=(), matches=()):
        model.zero_grad()
        sum(model(Batch([], list(lines), list(matches))).values()).backward()
        return [
            name
            for name, part in model.named_children()
            if any(w.grad is not None for w in part.parameters())
        ]

    sign, replayed = crop(ROW, "五金建树"), replace(crop(ROW), text="", span=(0, 0))
    assert taught(matches=[sign, replayed]) == ["sign_recogniser"]
    assert taught(matches=[crop(COLUMN), replayed]) == taught(lines=[sign]) == ["recogniser"]
