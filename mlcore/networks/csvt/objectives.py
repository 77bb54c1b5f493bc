"""One batch through the network, and its losses in each stage of section 4.3."""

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
from mlcore.networks.csvt import decoding, losses, quads, roi, sheet
from mlcore.networks.csvt.network import Network
from mlcore.networks.csvt.presets import Preset
from mlcore.networks.csvt.vocabulary import BLANK, MAX_LENGTH, Vocabulary
from mlcore.networks.learner import Batch, Patch
from mlcore.networks.recipes import Stage
from mlcore.regions import Points, as_points

WITHHELD = 0.25
"""The share of the decoder's inputs that are hidden from it, so that it looks and doesn't recite."""
NEGATIVE_IOU = 0.5
MAX_NEGATIVES = 8


@dataclass(frozen=True, slots=True)
class Line:
    track: Points
    """On the sheet."""
    text: list[int]


class Pass:
    """The backbone and the detection branch run once, on a sheet of the batch's patches and cutouts."""

    def __init__(self, network: Network, preset: Preset, vocabulary: Vocabulary, batch: Batch) -> None:
        self._network, self._preset, self._vocabulary, self._batch = network, preset, vocabulary, batch
        self._rng = Random(batch.seed)
        cutouts = [*batch.lines, *batch.matches]
        pasted = sheet.paste(batch.patches, cutouts, preset.thickness, self._rng)
        lines = [self._line(track, one.text) for track, one in zip(pasted.tracks, cutouts, strict=True)]
        self._cut_out = list(filter(None, lines[: len(batch.lines)]))
        self._matches = list(filter(None, lines[len(batch.lines) :]))
        self._corners = pasted.corners
        self._in_patches = list(map(self._lines_in, batch.patches, pasted.corners))
        side, cells = len(batch.patches[0].pixels) // quads.STRIDE, np.array(pasted.corners) // quads.STRIDE
        top, bottom = cells[:, 1].min(), cells[:, 1].max() + side
        with torch.set_grad_enabled(batch.stage != Stage.MATCHING):
            self._shared = network.share(self._tensor(pasted.pixels[None]))
            maps = network.detect(self._shared[:, :, top:bottom])[0]
        self._maps = torch.stack([maps[:, y : y + side, x : x + side] for x, y in cells - (0, top)])

    def losses(self) -> dict[str, Tensor]:
        if self._batch.stage == Stage.MATCHING:
            return {"matching": self._matching()}
        whole = [line for lines in self._in_patches for line in lines]
        full = [*self._rng.sample(whole, min(len(whole), self._preset.proposals)), *self._cut_out]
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

    def line_losses(self, lines: Sequence[Line]) -> Tensor:
        """Equation 5 with the end as a last character, plus the loss on the encoder's frames."""
        frames, given, lengths = self._encode(lines)
        withheld = torch.rand_like(given[:, 1:], dtype=torch.float32) < WITHHELD
        with torch.autocast(frames.device.type, enabled=False):
            states = self._network.decoder(frames, given[:, :-1].masked_fill(withheld, BLANK))
        spelt = losses.likelihoods(self._network.classify(states), given[:, 1:], lengths + 1)
        places = np.zeros(withheld.shape, np.float32)
        for row, line in zip(places, lines, strict=True):
            widths = np.array([crops.natural_aspect(self._vocabulary.characters[one]) for one in line.text])
            row[: len(widths)] = roi.frame_at(
                line.track, (widths.cumsum() - widths / 2) / max(widths.sum(), 0.1)
            )
        logits = self._network.classify(frames[:, :-1])
        return spelt + losses.evenly_spaced(logits, given[:, 1:], self._tensor(places), lengths)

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
        return losses.pairwise(losses.over_steps(terms, lengths), positive)

    def _pseudo_weak(self) -> Iterator[tuple[Line, bool]]:
        """A labelled line stands in for a keyword. It is the positive; proposals that miss it are not."""
        for maps, corner, lines in zip(
            self._maps.cpu().numpy(), self._corners, self._in_patches, strict=True
        ):
            if not lines:
                continue
            keyword = self._rng.choice(lines)
            proposed = quads.suppress(quads.proposals(maps, self._preset.settings.pixel_threshold, (1, 1)))
            boxes = [as_points(np.add(one.points, corner)) for one in proposed[:MAX_NEGATIVES]]
            places = to_shapely([line.track for line in lines if line.text == keyword.text])
            yield keyword, True
            for box, overlap in zip(boxes, ious(to_shapely(boxes), places).max(axis=1), strict=True):
                if overlap < NEGATIVE_IOU:
                    yield Line(box, keyword.text), False
        # A cutout has no proposals around it, so the one before it stands in for them.
        for index, keyword in enumerate(self._cut_out):
            other = self._cut_out[index - 1]
            yield keyword, True
            yield Line(other.track, keyword.text), other.text == keyword.text

    def _line(self, track: Points, text: str) -> Line | None:
        classes = self._vocabulary.encode(text)
        return Line(track, classes) if 0 < len(classes) <= MAX_LENGTH and BLANK not in classes else None

    def _lines_in(self, patch: Patch, corner: tuple[int, int]) -> list[Line]:
        """The legible lines that the patch shows whole."""
        lines = (
            self._line(as_points(np.add(crops.track_of(line), corner)), line.text)
            for line in patch.lines
            if not line.illegible and np.min(line.points) >= 0 and np.max(line.points) <= len(patch.pixels)
        )
        return list(filter(None, lines))

    def _blank_in(self, patch: Patch, corner: tuple[int, int]) -> Line | None:
        """A box without text. Never shown one, the decoder would recite a label for each false proposal."""
        rng, side = self._rng, len(patch.pixels)
        high = rng.uniform(*self._preset.thickness)
        wide = min(high * rng.uniform(1, 4), side)
        x, y = rng.uniform(0, side - wide), rng.uniform(0, side - high)
        box = ((x, y), (x + wide, y), (x + wide, y + high), (x, y + high))
        if ious(to_shapely([box]), to_shapely([line.points for line in patch.lines])).any():
            return None
        return Line(as_points(np.add(box, corner)), [])

    def _encode(self, lines: Sequence[Line]) -> tuple[Tensor, Tensor, Tensor]:
        """The lines' frames, their texts between ends, and the texts' lengths."""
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
