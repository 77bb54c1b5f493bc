"""The paper's equations, on values worked out by hand. Equation 6 is in tests/mlcore/training."""

import math

import pytest
import torch
from torch import tensor

from mlcore.networks.csvt import losses
from mlcore.networks.csvt.presets import SMALL
from mlcore.networks.csvt.recognition import Opm


def test_dice_counts_only_known_cells():
    found, text, known = tensor([1, 0.5, 0.5, 1]), tensor([1.0, 1, 0, 0]), tensor([1.0, 1, 1, 0])
    assert losses.dice(found, text, known) == pytest.approx(1 - (2 * 1.5 + 1) / (2 + 2 + 1))


def test_offsets_are_smooth_l1_in_the_lines_thickness():
    found = tensor([[[1.0, 0], [0, 10], [99, 99], [0, 0]]])
    loss = losses.location(found, torch.zeros(1, 4, 2), tensor([20.0]), tensor([[1.0, 3, 0, 0]]))
    # 1/20 lies on the parabola, and 10/20 on the line.
    assert loss == pytest.approx((0.5 * 0.05**2 / 0.1 + 3 * (0.5 - 0.05)) / 4)


def test_equation_1():
    opm = Opm(SMALL).requires_grad_(False)
    torch.nn.init.eye_(opm.of_characters.weight)
    embeddings = torch.zeros(2, 64)
    embeddings[1, :2] = tensor([3, 4])
    # The decoder is sure of class 0, then torn between the two; the last step is padding.
    logits = tensor([[[99.0, 0], [0, 0], [99, 0]]])
    terms = opm(torch.zeros(1, 3, 128), logits, embeddings, tensor([[1, 1, 1]]))
    assert losses.mean_over_steps(terms, tensor([2])).tolist() == pytest.approx([(5 + 2.5) / 2])


def test_equation_2():
    distances, positive = tensor([0.2, 0.4, 1.5]), tensor([True, False, False])
    assert losses.contrastive(distances, positive) == pytest.approx((0.2**2 + 0.6**2 + 0) / 3)


def test_equation_5():
    chances = tensor([[[0.5, 0.5], [0.75, 0.25]], [[0.9, 0.1], [0.5, 0.5]]])
    each = losses.sequence_nll(chances.log(), tensor([[0, 1], [0, 0]]), tensor([2, 1]))
    assert each.tolist() == pytest.approx([(math.log(2) + math.log(4)) / 2, -math.log(0.9)])


def test_a_character_is_sought_in_the_frames_around_its_place():
    chances = tensor([[[0.8, 0.2], [0.4, 0.6]]])
    loss = losses.even_spacing_nll(chances.log(), tensor([[0]]), tensor([[0.5]]), tensor([1]))
    assert loss.tolist() == pytest.approx([-math.log(0.6)])
