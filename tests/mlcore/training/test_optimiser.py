import math
from contextlib import closing

import pytest
import torch
from safetensors.torch import load, save

from mlcore.messages import InputError
from mlcore.networks import torch_runtime
from mlcore.networks.registry import load_trainable
from mlcore.networks.trainable import Batch, LineCrop, Patch, Supervision
from mlcore.training.optimiser import Optimiser, total_loss
from tests.mlcore.boards import Board
from tests.mlcore.precisions import with_and_without_bf16

CPU = torch.device("cpu")
BOARD = Board()
LABELLED, UNWANTED = BOARD.write("眼镜", 10, 0, size=28), BOARD.write("OPEN", 10, 70, size=28)
PIXELS = BOARD.pixels[:128, :128]
BATCH = Batch([Patch(PIXELS, (LABELLED,))], [], [LineCrop(PIXELS, LABELLED.points, "眼境")])


def test_equation_6():
    losses = {"detection": torch.tensor(1.0), "recognition": torch.tensor(2.0), "weak": torch.tensor(4.0)}
    assert total_loss(losses, beta=0.5) == 4
    assert total_loss({"detection": torch.tensor(1.0)}, beta=0.5) == 1


@with_and_without_bf16
def test_both_networks_learn_with_and_without_bf16(models_folder, monkeypatch, dtype):
    monkeypatch.setattr(torch_runtime, "low_precision", lambda device: dtype)
    with closing(Optimiser(load_trainable("ppocr", None), CPU)) as optimiser:
        first, *_, last = [optimiser.step(BATCH, 0) for _ in range(10)]
    assert last["detection"] < first["detection"] / 2
    assert last["weak"] < first["weak"] / 2


@pytest.mark.parametrize("network", ["ppocr", "csvt"])
def test_a_restored_snapshot_makes_the_same_next_step(models_folder, network):
    learners = [load_trainable(network, None) for _ in range(2)]
    for trainable_model in learners:
        trainable_model.extend(["眼镜境"])
    with closing(Optimiser(learners[0], CPU)) as first, closing(Optimiser(learners[1], CPU)) as second:
        first.step(BATCH, 0)
        second.restore(load(save(first.snapshot())), first.steps)
        for optimiser in (first, second):
            torch.manual_seed(0)
            optimiser.step(BATCH, 0)
        torch.testing.assert_close(first.snapshot(), second.snapshot())


def test_a_run_resumes_although_new_labels_change_which_weights_it_trains(models_folder):
    before, after = (load_trainable("ppocr", None) for _ in range(2))
    before.prepare(Supervision(full=False, weak_share=1))
    after.prepare(Supervision(full=True, weak_share=1))
    with closing(Optimiser(before, CPU)) as first, closing(Optimiser(after, CPU)) as second:
        first.step(Batch([], [], BATCH.matches), 0)
        second.restore(load(save(first.snapshot())), first.steps)
        torch.testing.assert_close(after.state_dict(), before.state_dict())
        assert second.step(BATCH, 0).keys() == {"detection", "weak"}


def test_a_run_resumes_with_a_sign_recogniser_more_or_less_but_lacks_no_other_weight(models_folder):
    plain, with_signs = (load_trainable("ppocr", None) for _ in range(2))
    with_signs.prepare(Supervision(weak_share=1, signs=("眼境",), keyword_characters="眼境"))
    with closing(Optimiser(plain, CPU)) as first, closing(Optimiser(with_signs, CPU)) as second:
        first.step(BATCH, 0)
        second.restore(first.snapshot(), 1)
        torch.testing.assert_close(with_signs.recogniser.state_dict(), plain.recogniser.state_dict())
        first.restore(snapshot := second.snapshot(), 1)
        del snapshot["weights/detector.tensor_0"]
        with pytest.raises(RuntimeError, match="Missing key"):
            first.restore(snapshot, 1)


def test_a_loss_that_is_not_a_number_stops_the_run(models_folder):
    trainable_model = load_trainable("ppocr", None)
    trainable_model.groups()[0].parameters[-1].data.fill_(math.nan)
    with (
        closing(Optimiser(trainable_model, CPU)) as optimiser,
        pytest.raises(InputError, match="not a number"),
    ):
        optimiser.step(BATCH, 0)


def test_a_batch_shared_among_cores_has_the_losses_of_the_whole(models_folder, monkeypatch):
    monkeypatch.setattr("mlcore.training.optimiser.cpu_count", lambda: 2)
    monkeypatch.setattr(torch_runtime, "low_precision", lambda device: None)
    matches = [LineCrop(PIXELS, LABELLED.points, text) for text in ("眼镜", "眼境", "书")]
    batch, trainable_model = Batch(BATCH.patches * 2, [], matches), load_trainable("ppocr", None)
    whole = {name: loss.item() for name, loss in trainable_model(batch).items()}
    with closing(Optimiser(trainable_model, CPU)) as optimiser:
        assert optimiser.step(batch, 0) == pytest.approx(whole, rel=1e-3)


def test_a_long_run_on_keywords_takes_smaller_steps(models_folder):
    def first_step(share):
        model = load_trainable("ppocr", None)
        model.prepare(Supervision(full=False, weak_share=1, signs=("眼境",), keyword_characters="眼境"))
        before = {name: weight.clone() for name, weight in model.sign_recogniser.state_dict().items()}
        with closing(Optimiser(model, CPU)) as optimiser:
            optimiser.step(Batch([], [], BATCH.matches), share)
        return sum(
            (weight - before[name]).abs().sum() for name, weight in model.sign_recogniser.state_dict().items()
        )

    assert first_step(1 / 1600) / first_step(1 / 400) == pytest.approx(0.5, abs=0.02)
