"""The forward pass of one batch, and its losses in each stage of section 4.3."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mlcore import crops
from mlcore.geometry import ious, to_shapely
from mlcore.networks.csvt import decoding, losses, mosaic, quads, roi
from mlcore.networks.csvt.network import Network
from mlcore.networks.csvt.presets import Preset
from mlcore.networks.csvt.vocabulary import BLANK, MAX_LENGTH, Vocabulary
from mlcore.networks.recipes import Stage
from mlcore.networks.trainable import Batch, Patch
from mlcore.regions import Points, as_points

INPUT_DROPOUT = 0.25
"""The share of the decoder's inputs that are blanked, so that it relies on the image and not on memory."""
NEGATIVE_IOU = 0.5
MAX_NEGATIVES = 8


@dataclass(frozen=True, slots=True)
class TargetLine:
    track: Points
    """In the mosaic's pixels."""
    text: list[int]


class ForwardPass:
    """Runs the backbone and the detection branch once, on a mosaic of the batch's patches and line crops."""

    def __init__(self, network: Network, preset: Preset, vocabulary: Vocabulary, batch: Batch) -> None:
        self._network, self._preset, self._vocabulary, self._batch = network, preset, vocabulary, batch
        self._rng = Random(batch.seed)
        line_crops = [*batch.lines, *batch.matches]
        pasted = mosaic.paste(batch.patches, line_crops, preset.thickness, self._rng)
        lines = [self._line(track, one.text) for track, one in zip(pasted.tracks, line_crops, strict=True)]
        self._line_crops = list(filter(None, lines[: len(batch.lines)]))
        self._matches = list(filter(None, lines[len(batch.lines) :]))
        self._corners = pasted.corners
        self._in_patches = list(map(self._lines_in, batch.patches, pasted.corners))
        side, cells = len(batch.patches[0].pixels) // quads.STRIDE, np.array(pasted.corners) // quads.STRIDE
        top, bottom = cells[:, 1].min(), cells[:, 1].max() + side
        with torch.set_grad_enabled(batch.stage != Stage.MATCHING):
            self._shared = network.feature_map(self._tensor(pasted.pixels[None]))
            maps = network.detect(self._shared[:, :, top:bottom])[0]
        self._maps = torch.stack([maps[:, y : y + side, x : x + side] for x, y in cells - (0, top)])

    def losses(self) -> dict[str, Tensor]:
        if self._batch.stage == Stage.MATCHING:
            return {"matching": self._matching()}
        whole = [line for lines in self._in_patches for line in lines]
        full = [*self._rng.sample(whole, min(len(whole), self._preset.proposals)), *self._line_crops]
        full += filter(None, map(self._blank_in, self._batch.patches, self._corners)) if full else ()
        made = {"detection": self._detection()}
        each = self.line_losses([*full, *self._matches]) if full or self._matches else torch.empty(0)
        # For the matches, the mean is equation 4.
        parts = {"recognition": each[: len(full)], "weak": each[len(full) :]}
        return made | {name: part.mean() for name, part in parts.items() if len(part)}

    def _detection(self) -> Tensor:
        """L_det = L_loc + lambda L_cls."""
        patches, _, rows, columns = self._maps.shape
        wanted = [vars(quads.targets(patch.lines, rows, columns)).values() for patch in self._batch.patches]
        text, known, offsets, thickness, weights = (
            self._tensor(np.stack(one)) for one in zip(*wanted, strict=True)
        )
        found = self._maps[:, 1:].permute(0, 2, 3, 1).reshape(patches, rows, columns, 4, 2)
        location = losses.location(found, offsets, thickness, weights)
        return location + self._preset.lambda_ * losses.dice(self._maps[:, 0], text, known)

    def line_losses(self, lines: Sequence[TargetLine]) -> Tensor:
        """Equation 5 with the end as a last character, plus the loss on the encoder's frames."""
        frames, given, lengths = self._encode(lines)
        withheld = torch.rand_like(given[:, 1:], dtype=torch.float32) < INPUT_DROPOUT
        with torch.autocast(frames.device.type, enabled=False):
            states = self._network.decoder(frames, given[:, :-1].masked_fill(withheld, BLANK))
        spelt = losses.sequence_nll(self._network.classify(states), given[:, 1:], lengths + 1)
        places = np.zeros(withheld.shape, np.float32)
        for row, line in zip(places, lines, strict=True):
            widths = np.array([crops.natural_aspect(self._vocabulary.characters[one]) for one in line.text])
            row[: len(widths)] = roi.frame_at(
                line.track, (widths.cumsum() - widths / 2) / max(widths.sum(), 0.1)
            )
        logits = self._network.classify(frames[:, :-1])
        return spelt + losses.even_spacing_nll(logits, given[:, 1:], self._tensor(places), lengths)

    def _matching(self) -> Tensor:
        """Equation 2, with everything but OPM's embeddings frozen."""
        network = self._network
        if not (pairs := list(self._pseudo_weak())):
            return 0 * network.opm.of_states.bias.sum()
        with torch.no_grad():
            frames, given, lengths = self._encode([line for line, _positive in pairs])
        with torch.autocast(frames.device.type, enabled=False):
            with torch.no_grad():
                logits = network.classify(states := network.decoder(frames, given[:, :-1]))
            terms = network.opm(states, logits, network.decoder.embedding.weight.detach(), given[:, 1:])
        positive = self._tensor(np.array([positive for _line, positive in pairs]))
        return losses.contrastive(losses.mean_over_steps(terms, lengths), positive)

    def _pseudo_weak(self) -> Iterator[tuple[TargetLine, bool]]:
        """Yield stage one's pairs: a labelled line as the positive, and other proposals as negatives."""
        for maps, corner, lines in zip(
            self._maps.cpu().numpy(), self._corners, self._in_patches, strict=True
        ):
            if not lines:
                continue
            keyword = self._rng.choice(lines)
            proposed = quads.non_max_suppression(
                quads.proposals(maps, self._preset.settings.pixel_threshold, (1, 1))
            )
            boxes = [as_points(np.add(one.points, corner)) for one in proposed[:MAX_NEGATIVES]]
            places = to_shapely([line.track for line in lines if line.text == keyword.text])
            yield keyword, True
            for box, overlap in zip(boxes, ious(to_shapely(boxes), places).max(axis=1), strict=True):
                if overlap < NEGATIVE_IOU:
                    yield TargetLine(box, keyword.text), False
        # A line crop has no proposals around it, so the previous crop serves as its negative.
        for index, keyword in enumerate(self._line_crops):
            other = self._line_crops[index - 1]
            yield keyword, True
            yield TargetLine(other.track, keyword.text), other.text == keyword.text

    def _line(self, track: Points, text: str) -> TargetLine | None:
        classes = self._vocabulary.encode(text)
        return TargetLine(track, classes) if 0 < len(classes) <= MAX_LENGTH and BLANK not in classes else None

    def _lines_in(self, patch: Patch, corner: tuple[int, int]) -> list[TargetLine]:
        """The legible lines that the patch shows whole."""
        lines = (
            self._line(as_points(np.add(crops.track_of(line), corner)), line.text)
            for line in patch.lines
            if not line.illegible and np.min(line.points) >= 0 and np.max(line.points) <= len(patch.pixels)
        )
        return list(filter(None, lines))

    def _blank_in(self, patch: Patch, corner: tuple[int, int]) -> TargetLine | None:
        """Sample a box without text, so that the decoder learns to read nothing in a false proposal."""
        rng, side = self._rng, len(patch.pixels)
        high = rng.uniform(*self._preset.thickness)
        wide = min(high * rng.uniform(1, 4), side)
        x, y = rng.uniform(0, side - wide), rng.uniform(0, side - high)
        box = ((x, y), (x + wide, y), (x + wide, y + high), (x, y + high))
        if ious(to_shapely([box]), to_shapely([line.points for line in patch.lines])).any():
            return None
        return TargetLine(as_points(np.add(box, corner)), [])

    def _encode(self, lines: Sequence[TargetLine]) -> tuple[Tensor, Tensor, Tensor]:
        """Return the lines' frames, their padded texts, and the texts' lengths."""
        size, texts = (
            [quads.STRIDE * side for side in self._shared.shape[:1:-1]],
            [line.text for line in lines],
        )
        frames = self._network.encoder(
            self._shared, self._tensor(roi.grids([line.track for line in lines], size))
        )
        return (
            frames.float(),
            self._tensor(decoding.padded(texts)),
            self._tensor(np.array(list(map(len, texts)))),
        )

    def _tensor(self, values: NDArray[Any]) -> Tensor:
        return torch.from_numpy(values).to(self._network.mean.device)
