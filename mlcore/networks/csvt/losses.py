"""The paper's losses. Equations 3 and 6 add them up, in `mlcore.training.optimiser`."""

import torch
from torch import Tensor
from torch.nn import functional

SMOOTH_BELOW = 0.1
"""Where smooth L1 turns from quadratic to linear, in line thicknesses."""
SPREAD = 1.0
"""Standard deviation, in frames, of a character's position around its evenly spaced one."""


def dice(found: Tensor, text: Tensor, known: Tensor) -> Tensor:
    """L_cls: the dice loss over the cells whose class is known."""
    return 1 - (2 * (found * text).sum() + 1) / ((found * known).sum() + text.sum() + 1)


def location(found: Tensor, offsets: Tensor, thickness: Tensor, weights: Tensor) -> Tensor:
    """L_loc: smooth L1 of ... x 4 x 2 offsets in their line's thickness, averaged with weights ... x 4."""
    errors = (found - offsets) / thickness[..., None, None]
    each = functional.smooth_l1_loss(errors, torch.zeros_like(errors), reduction="none", beta=SMOOTH_BELOW)
    return (each.sum(-1) * weights).sum() / weights.sum().clamp(min=1e-6)


def mean_over_steps(terms: Tensor, lengths: Tensor) -> Tensor:
    """Average lines x steps of terms over each line's length. For OPM's terms, that is equation 1."""
    own = torch.arange(terms.shape[1], device=terms.device) < lengths[:, None]
    return (terms * own).sum(1) / lengths.clamp(min=1)


def contrastive(distances: Tensor, positive: Tensor) -> Tensor:
    """Equation 2: the contrastive loss, with a margin of 1."""
    return torch.where(positive, distances, (1 - distances).clamp(min=0)).square().mean()


def sequence_nll(logits: Tensor, wanted: Tensor, lengths: Tensor) -> Tensor:
    """Equation 5 for each line, from lines x steps x classes. Its mean over the matches is equation 4."""
    each = functional.cross_entropy(logits.flatten(0, 1), wanted.flatten(), reduction="none")
    return mean_over_steps(each.view_as(wanted), lengths)


def even_spacing_nll(logits: Tensor, wanted: Tensor, places: Tensor, lengths: Tensor) -> Tensor:
    """For each line, the negative log-likelihood of its characters in the frames where they would stand
    if evenly spaced. From lines x frames x classes, and lines x steps of classes and places."""
    frames = torch.arange(logits.shape[1], device=logits.device)[:, None]
    near = (-((frames - places[:, None]) / SPREAD).square() / 2).log_softmax(1)
    chances = logits.log_softmax(2).gather(2, wanted[:, None].expand_as(near))
    return mean_over_steps(-(near + chances).logsumexp(1), lengths)
