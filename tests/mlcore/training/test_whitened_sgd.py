import pytest
import torch
from torch import nn

from mlcore.training.whitened_sgd import WhitenedSgd


@pytest.mark.parametrize("kernel", [False, True])
def test_learning_one_input_moves_the_others_far_less_than_plain_adam_does(kernel):
    torch.manual_seed(0)
    usual = 3 + torch.randn(500, 32)  # All inputs have much in common.
    lesson, others = usual[:1], usual[1:]

    def drift(method):
        weight = nn.Parameter(torch.zeros((4, 32, 1, 1) if kernel else (32, 4)))
        optimiser = method(weight)
        optimiser.param_groups[0]["lr"] = 1e-3

        def layer(inputs):
            return inputs @ (weight.flatten(1).T if kernel else weight)

        for _ in range(300):
            optimiser.zero_grad()
            (layer(lesson) - 1).square().sum().backward()
            optimiser.step()
        assert layer(lesson).tolist() == [pytest.approx([1] * 4, abs=0.05)]
        return layer(others).abs().mean().item()

    plain = drift(lambda weight: torch.optim.Adam([weight]))
    assert drift(lambda weight: WhitenedSgd({weight: usual.T @ usual})) < plain / 3
