"""Which of the recogniser's weights are trained, and how: gently, or to know recurring signs."""

import math
from collections.abc import Collection
from random import Random

import torch
from torch import nn

from mlcore.networks.onnx_module import OnnxModule, is_matrix
from mlcore.networks.ppocr import strips
from mlcore.networks.torch_runtime import TorchRuntime
from mlcore.networks.trainable import ParameterGroup
from mlcore.synth import random_lines

FROZEN, FROZEN_FOR_SIGNS = 0.4, 0.745
"""The share of the weight tensors, from the input on, that stay as they are. The second is the backbone."""
RATE, WEIGHT_DECAY, KEPT = 5e-5, 0.01, 0.4
ADDED_CHARACTERS_RATE = 2e-3
"""For new classes. A higher rate overshoots, and reads them in place of known characters."""
WHITENED_RATE, WHITENED_CLASSIFIER_RATE = 2.5e-4, 1.5e-4
RATED_STEPS = 400
"""Those rates suit this many steps, or one for each weak photo."""
USUAL_LINES = 96
"""How many generated lines show what the layers usually get as input."""


def gentle(recogniser: OnnxModule, classes: int, added: Collection[int]) -> list[ParameterGroup]:
    """Adapt the later layers gently to the project's photos, and train the added classes."""
    classifier, hidden = _unfreeze(recogniser, classes, added, FROZEN, matrices_only=False)
    return [
        ParameterGroup(hidden, RATE, WEIGHT_DECAY, KEPT),
        ParameterGroup(classifier, ADDED_CHARACTERS_RATE, 0),
    ]


def for_signs(
    recogniser: OnnxModule, classes: int, wanted: Collection[int], photos: int
) -> list[ParameterGroup]:
    """Learn particular signs by heart, in whitened steps that change other readings little."""
    classifier, hidden = _unfreeze(recogniser, classes, wanted, FROZEN_FOR_SIGNS, matrices_only=True)
    rng, steps = Random(0), max(photos, RATED_STEPS)
    usual = [strips.strip_of(*random_lines.generate(rng)) for _ in range(USUAL_LINES)]
    batches = strips.batches(usual, TorchRuntime.max_columns, slack=1)
    moments = recogniser.input_moments(torch.from_numpy(batch) for _members, batch in batches)
    return [
        ParameterGroup(hidden, WHITENED_RATE, 0, moments=moments, rated_steps=steps),
        ParameterGroup(classifier, WHITENED_CLASSIFIER_RATE, 0, moments=moments, rated_steps=steps),
    ]


def _unfreeze(
    recogniser: OnnxModule, classes: int, trained: Collection[int], frozen: float, *, matrices_only: bool
) -> tuple[list[nn.Parameter], list[nn.Parameter]]:
    """Return the classifier's weights and the hidden ones to train, and freeze the rest.

    Only the `trained` classes change. The others would be pushed down steadily, since no label has them.
    """
    weights, classifier = list(recogniser.parameters()), set(recogniser.classifier(classes).values())
    chosen = [
        weight
        for weight in weights[math.ceil(frozen * len(weights)) :]
        if (is_matrix(weight) or not matrices_only) and (trained or weight not in classifier)
    ]
    recogniser.requires_grad_(False)
    is_trained = torch.zeros(classes, device=recogniser.mean.device)
    is_trained[list(trained)] = 1
    for weight in chosen:
        weight.requires_grad_(True)
        if weight in classifier:
            mask = is_trained.view([side if side == classes else 1 for side in weight.shape])
            weight.register_hook(mask.mul)  # type: ignore[no-untyped-call]
    return [each for each in chosen if each in classifier], [
        each for each in chosen if each not in classifier
    ]
