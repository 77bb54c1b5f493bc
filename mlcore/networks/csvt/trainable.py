"""The trainable form of `csvt`, and its training stages."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from mlcore import photos
from mlcore.networks import devices, weights
from mlcore.networks.csvt import decoding, roi, storage
from mlcore.networks.csvt.files import NORMALISATION, preset_of
from mlcore.networks.csvt.network import Network
from mlcore.networks.csvt.objectives import ForwardPass
from mlcore.networks.csvt.presets import PRESETS, Preset
from mlcore.networks.csvt.reader import CsvtReader, cpu_engine
from mlcore.networks.csvt.torch_engine import engine_of
from mlcore.networks.csvt.vocabulary import BLANK, Vocabulary
from mlcore.networks.manifest import Manifest
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe, Stage
from mlcore.networks.trainable import Batch, ParameterGroup, Patch, TrainableModel, require_agreement

FULL, MATCHING = 0.3, 0.04
"""Shares of the run after pretraining: for full supervision of a new model, and for stage one."""
WEIGHT_DECAY = 0.1
MIN_MATRIX = 16
OPM_RATE = 2e-3


class TrainableCsvt(TrainableModel):
    def __init__(self, network: Network, preset: Preset, manifest: Manifest, backbone: str) -> None:
        super().__init__()
        self.network = network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.backbone = backbone
        self._preset, self._manifest = preset, manifest
        self._vocabulary = Vocabulary(manifest.characters)

    def stages(self, pretraining: float, *, new: bool, weak: bool) -> dict[Stage, float]:
        rest, full = 1 - pretraining, FULL * new if weak else 1 - MATCHING
        shares = (pretraining, rest * full, rest * MATCHING, rest * (1 - full - MATCHING) * weak)
        return {stage: share for stage, share in zip(Stage, shares, strict=True) if share > 0}

    def set_stage(self, stage: Stage | None) -> None:
        self.train(stage not in (None, Stage.MATCHING))

    def recipe(self, device: torch.device, stage: Stage = Stage.JOINT) -> Recipe:
        return self._preset.recipe(stage)

    def extend(self, texts: Iterable[str], keywords: Iterable[str] = ()) -> str:
        added = self._vocabulary.missing(text for given in (texts, keywords) for text in given)
        self._manifest = replace(self._manifest, characters=(*self._manifest.characters, *added))
        self._vocabulary = Vocabulary(self._manifest.characters)
        decoder, classes = self.network.decoder, len(self._vocabulary.characters)
        grown = (
            nn.Embedding(classes, decoder.embedding.embedding_dim),
            nn.Linear(self._preset.hidden, classes),
        )
        with torch.no_grad():
            for old, new in zip((decoder.embedding, decoder.classifier), grown, strict=True):
                for known, weight in zip(
                    old.parameters(), new.to(old.weight.device).parameters(), strict=True
                ):
                    weight[: len(known)] = known
        decoder.embedding, decoder.classifier = grown
        return added

    def groups(self) -> list[ParameterGroup]:
        opm, decoder, preset = list(self.network.opm.parameters()), self.network.decoder, self._preset
        tables = {*opm, decoder.embedding.weight, decoder.classifier.weight}
        hidden = [
            weight
            for weight in self.parameters()
            if preset.muon_rate and weight not in tables and min(len(weight), weight[0].numel()) >= MIN_MATRIX
        ]
        taken = {*opm, *hidden}
        rest = [weight for weight in self.parameters() if weight not in taken]
        groups = [ParameterGroup(rest, preset.rate, 0), ParameterGroup(opm, OPM_RATE, 0)]
        return (
            [*groups, ParameterGroup(hidden, preset.muon_rate, WEIGHT_DECAY, orthogonal=True)]
            if hidden
            else groups
        )

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return ForwardPass(self.network, self._preset, self._vocabulary, batch).losses()

    def reader(self) -> Reader:
        return CsvtReader(engine_of(self.network), self._manifest, self._preset)

    def verify(self, patch: Patch, folder: Path) -> None:
        picture = np.array(photos.resized(patch.pixels, 128, 96)[None])
        grids = roi.grids([((8, 8), (100, 12), (98, 40), (6, 36))] * 2, (128, 96))
        outputs = []
        with torch.backends.cudnn.flags(enabled=False):
            for engine in (engine_of(self.network, exact=True), cpu_engine(folder, exact=True)):
                shared, maps = engine.encode_image(picture)
                lines = decoding.EncodedLines(*engine.encode(shared, grids))
                outputs.append((maps[:, 0], decoding.distances(engine, lines, [[BLANK]] * 2)))
        for given, expected in zip(*outputs, strict=True):
            require_agreement(given, expected, folder)

    def save(self, folder: Path) -> None:
        self._manifest.write(folder)
        storage.save(self.network, folder)


def load(folder: Path | None, preset: str) -> TrainableCsvt:
    if folder is not None:
        return TrainableCsvt(storage.load(folder), preset_of(folder), Manifest.read(folder), "")
    chosen = PRESETS[preset or ("paper" if devices.best_device().type == "cuda" else "small")]
    network, backbone = Network(chosen, 0), "random"
    if chosen.bottleneck:
        try:
            storage.load_imagenet(network)
            backbone = "imagenet"
        except weights.ModelUnavailable:
            pass
    return TrainableCsvt(
        network, chosen, Manifest("csvt", chosen.settings, NORMALISATION, (), "", chosen.name), backbone
    )
