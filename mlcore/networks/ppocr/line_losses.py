"""The recogniser's losses: CTC where a line is labelled, and distillation where it is not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from mlcore.networks.onnx_module import OnnxModule
from mlcore.networks.ppocr import strips
from mlcore.networks.ppocr.alphabet import BLANK, Alphabet
from mlcore.networks.torch_runtime import TorchRuntime
from mlcore.networks.trainable import LineCrop

MAX_LINE_WIDTH = 1280
DISTILLATION_WEIGHT = 4.5
"""For the mean over a line's frames. A character takes this many, so it weighs as it does in CTC."""


@dataclass(frozen=True, slots=True)
class _Target:
    classes: list[int]
    first: int
    last: int | None
    """The labelled frames, as the ends of a slice."""


def line_losses(
    student: OnnxModule, teacher: OnnxModule | None, alphabet: Alphabet, lines: Sequence[LineCrop]
) -> list[Tensor]:
    """Return each line's loss per character, leaving out lines that are too long or too short for their text.

    In the labelled stretch that is equation 5, with CTC for the decoder. Elsewhere it is the Kullback-Leibler
    divergence from the teacher's frames.
    """
    images, targets = [], []
    for line in lines:
        image = strips.strip_of(line.pixels, line.track)
        target = _target_of(line, alphabet, strips.frame_count(image))
        if target and image.shape[1] <= MAX_LINE_WIDTH:
            images.append(image)
            targets.append(target)
    losses = []
    for members, padded in strips.batches(images, TorchRuntime.max_columns, slack=2):
        batch, wanted = torch.from_numpy(padded), [targets[index] for index in members]
        logs = student(batch).log_softmax(2)  # lines x frames x classes
        loss = _divergence(logs, teacher, batch, wanted) if teacher else logs.new_zeros(len(logs))
        if labelled := [row for row, target in enumerate(wanted) if target.classes]:
            loss[labelled] += _ctc(logs[labelled], [wanted[row] for row in labelled])
        losses.append(loss)
    return losses


def _target_of(line: LineCrop, alphabet: Alphabet, frames: int) -> _Target | None:
    start, end = line.span
    first, last = max(math.floor(start * frames), 0), min(math.ceil(end * frames), frames)
    if (classes := alphabet.encode(line.text)) is None or len(classes) > last - first:
        return None
    # The padding frames count too, so that an added character learns not to fire there.
    return _Target(classes, first, None if end == 1 else last)


def _ctc(logs: Tensor, targets: Sequence[_Target]) -> Tensor:
    """Return each line's negative log-likelihood per character, over its labelled frames."""
    stretches = [line[target.first : target.last] for line, target in zip(logs, targets, strict=True)]
    lengths = [len(target.classes) for target in targets]
    classes = [entry for target in targets for entry in target.classes]
    likelihoods = functional.ctc_loss(
        pad_sequence(stretches),
        torch.tensor(classes, dtype=torch.long, device=logs.device),
        torch.tensor([len(stretch) for stretch in stretches]),
        torch.tensor(lengths),
        BLANK,
        reduction="none",
        zero_infinity=True,
    )
    return likelihoods / likelihoods.new_tensor(lengths)


def _divergence(logs: Tensor, teacher: OnnxModule, batch: Tensor, targets: Sequence[_Target]) -> Tensor:
    """Return each line's weighted divergence from the teacher, over its unlabelled frames."""
    unlabelled = torch.ones(logs.shape[:2], dtype=torch.bool)
    for row, target in zip(unlabelled, targets, strict=True):
        row[target.first : target.last] = False
    losses = logs.new_zeros(len(logs))
    if (partial := unlabelled.any(1)).any():
        with torch.no_grad():
            before = teacher(batch[partial]).log_softmax(2)
        frames = unlabelled[partial].to(logs.device)
        divergence = (before.exp() * (before - logs[partial])).sum(2)
        losses[partial] = DISTILLATION_WEIGHT * (divergence * frames).mean(1)
    return losses
