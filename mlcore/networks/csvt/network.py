"""The whole network, and the three graphs that it is cut into for reading."""

import torch
from torch import Tensor, nn

from mlcore.networks.csvt.backbone import Backbone, convolution
from mlcore.networks.csvt.files import ALTERNATIVES, NORMALISATION
from mlcore.networks.csvt.presets import Preset
from mlcore.networks.csvt.recognition import FRAMES, Decoder, Encoder, Opm
from mlcore.networks.csvt.vocabulary import BLANK

OFFSET_UNIT = 32
"""Pixels for each unit of the detection branch's output."""


class Network(nn.Module):
    def __init__(self, preset: Preset, characters: int) -> None:
        super().__init__()
        self.backbone = Backbone(preset)
        half = preset.features // 2
        self.detection = nn.Sequential(convolution(preset.features, half), nn.Conv2d(half, 9, 1))
        self.encoder = Encoder(preset)
        self.decoder = Decoder(preset, characters)
        self.opm = Opm(preset)
        self.mean: Tensor
        self.std: Tensor
        for name in ("mean", "std"):
            self.register_buffer(
                name, 255 * torch.tensor(getattr(NORMALISATION, name)[::-1]), persistent=False
            )

    def feature_map(self, picture: Tensor) -> Tensor:
        """The map F of an RGB picture, 1 x H x W x 3."""
        shared: Tensor = self.backbone(((picture.float() - self.mean) / self.std).permute(0, 3, 1, 2))
        return shared

    def detect(self, shared: Tensor) -> Tensor:
        """For each cell, the probability of text and the offsets to four corners: 1 x 9 x rows x columns."""
        text, offsets = self.detection(shared).float().split([1, 8], dim=1)
        return torch.cat([text.sigmoid(), OFFSET_UNIT * offsets], dim=1)

    def encode_image(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        shared = self.feature_map(picture)
        return shared, self.detect(shared)

    def encode(self, shared: Tensor, grids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        frames = self.encoder(shared, grids).float()
        return frames, self.decoder.keys(frames).float(), self.decoder.start(frames)

    def step(
        self, previous: Tensor, wanted: Tensor, memory: Tensor, frames: Tensor, keys: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """The likeliest classes and their probabilities, the frame attended to, the wanted class's
        distance, and the next memory."""
        decoder = self.decoder
        state, attention, memory = decoder.step(
            decoder.embedding(previous), memory, frames, keys, decoder.moves()
        )
        logits = self.classify(state)
        chances, classes = logits.softmax(1).topk(min(ALTERNATIVES, decoder.classifier.out_features))
        frame = (attention * torch.arange(FRAMES, device=attention.device)).sum(1)
        return classes, chances, frame, self.opm(state, logits, decoder.embedding.weight, wanted), memory

    def classify(self, states: Tensor) -> Tensor:
        """The logits of decoder states, or of the encoder's frames, with the blank ruled out."""
        is_blank = torch.arange(self.decoder.classifier.out_features, device=states.device) == BLANK
        logits: Tensor = self.decoder.classifier(states).float() - 100 * is_blank
        return logits
