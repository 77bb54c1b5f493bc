"""Fine-tuning `ppocr`: its two ONNX graphs run as torch modules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mlcore import crops
from mlcore.networks.cpu_runtime import CpuRuntime
from mlcore.networks.onnx_module import OnnxModule
from mlcore.networks.ppocr import db_postprocess, strips
from mlcore.networks.ppocr.alphabet import BLANK, Alphabet
from mlcore.networks.ppocr.files import DETECTOR_FILE, LINE_NORMALISATION, RECOGNISER_FILE, ModelFiles
from mlcore.networks.ppocr.reader import PpocrReader
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe, Stage
from mlcore.networks.torch_runtime import TorchRuntime
from mlcore.networks.trainable import (
    Batch,
    LineCrop,
    ParameterGroup,
    Patch,
    TrainableModel,
    require_agreement,
)

DETECTOR_RATE = 4e-4
RECOGNISER_RATE = 5e-5
ADDED_CHARACTERS_RATE = 2e-3
"""For new classes. A higher rate overshoots, and reads them in place of known characters."""
WEIGHT_DECAY = 0.01
DETECTOR_KEPT = 0.85
RECOGNISER_KEPT = 0.4
DETECTOR_FROZEN = 0.05
RECOGNISER_FROZEN = 0.4
"""The share of a network's weight tensors, from its input on, that stay as they are.

Early layers work on the largest maps, so they cost the most time, and have the least to learn.
"""
TARGET_GROWTH = 1.3
TRAINED_SIDE = 1280
MAX_LINE_WIDTH = 1280
CPU_STEP = Recipe(
    patch_side=320,
    patches=4,
    lines=6,
    matches=2,
    beta=1.0,
    bends=True,
    checks_directions=True,
    max_epochs=150,
    weak_by_number=True,
)


class TrainablePpocr(TrainableModel):
    def __init__(self, files: ModelFiles) -> None:
        super().__init__()
        self._manifest = files.manifest
        self._alphabet = Alphabet(files.manifest.characters)
        self.detector = OnnxModule(files.detector, files.manifest.normalisation)
        self.recogniser = OnnxModule(files.recogniser, LINE_NORMALISATION)
        for network, share in ((self.detector, DETECTOR_FROZEN), (self.recogniser, RECOGNISER_FROZEN)):
            weights = list(network.parameters())
            for depth, weight in enumerate(weights):
                # On a CPU, the gradient of the 7 x 7 kernels takes a quarter of the detector's step.
                weight.requires_grad_(depth >= share * len(weights) and weight.shape[1:] != (1, 7, 7))
        self._unfreeze_added_classes()

    def extend(self, texts: Iterable[str], keywords: Iterable[str] = ()) -> str:
        if added := self._alphabet.missing(texts):
            # The space stays last, where other runtimes expect it.
            *known, space = self._manifest.characters
            self.recogniser.insert_classes(len(self._alphabet.characters), len(known) + 1, len(added))
            every = self._manifest.added_characters + added
            self._manifest = replace(
                self._manifest, characters=(*known, *added, space), added_characters=every
            )
            self._alphabet = Alphabet(self._manifest.characters)
            self._unfreeze_added_classes()
        return added

    def _unfreeze_added_classes(self) -> None:
        """Train only the added classes: Adam would steadily push down all that a project's labels lack."""
        classes, added = len(self._alphabet.characters), len(self._manifest.added_characters)
        self._classifier = list(self.recogniser.classifier(classes).values())
        for weight in self._classifier:
            weight.requires_grad_(added > 0)
            if added:
                is_open = torch.zeros(classes)
                is_open[-1 - added : -1] = 1
                mask = is_open.view([side if side == classes else 1 for side in weight.shape])
                weight.register_hook(lambda gradient, mask=mask: gradient * mask.to(gradient.device))  # type: ignore[no-untyped-call]

    def recipe(self, device: torch.device, stage: Stage = Stage.JOINT) -> Recipe:
        return (
            replace(CPU_STEP, patch_side=640, patches=8, lines=48, matches=16)
            if device.type == "cuda"
            else CPU_STEP
        )

    def groups(self) -> list[ParameterGroup]:
        classifier = set(self._classifier)
        rest = [weight for weight in self.recogniser.parameters() if weight not in classifier]
        groups = [
            ParameterGroup([weight for weight in weights if weight.requires_grad], rate, decay, kept)
            for weights, rate, decay, kept in (
                (list(self.detector.parameters()), DETECTOR_RATE, WEIGHT_DECAY, DETECTOR_KEPT),
                (rest, RECOGNISER_RATE, WEIGHT_DECAY, RECOGNISER_KEPT),
                (self._classifier, ADDED_CHARACTERS_RATE, 0.0, 1.0),
            )
        ]
        return [group for group in groups if group.parameters]

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        losses = {"detection": self._detection_loss(batch.patches)}
        for name, line_crops in (("recognition", batch.lines), ("weak", batch.matches)):
            if each := self._line_losses(line_crops):
                losses[name] = torch.cat(each).mean()  # For the matches, this is equation 4.
        return losses

    def _detection_loss(self, patches: Sequence[Patch]) -> Tensor:
        """Dice plus cross-entropy, over the pixels whose class is known."""
        logits = self.detector(torch.from_numpy(np.stack([patch.pixels for patch in patches])))[:, 0]
        maps = np.array(
            [db_postprocess.targets(patch.lines, logits.shape[1:], TARGET_GROWTH) for patch in patches]
        )
        wanted, known = torch.from_numpy(maps).to(logits.device).unbind(1)
        found = logits.sigmoid() * known.clamp(max=1)
        dice = 1 - (2 * (found * wanted).sum() + 1) / (found.sum() + wanted.sum() + 1)
        entropy = functional.binary_cross_entropy_with_logits(logits, wanted, known, reduction="sum")
        # Nearly all background is easy, so a mean over it would fade as text gets sparse.
        loss: Tensor = dice + entropy / (4 * wanted.sum()).clamp(min=0.02 * wanted.numel())
        return loss

    def _line_losses(self, line_crops: Sequence[LineCrop]) -> list[Tensor]:
        """Equation 5 with CTC for the decoder: each line's negative log-likelihood per character."""
        images, texts = [], []
        for crop in line_crops:
            image = strips.strip_of(crop.pixels, crop.track)
            text = self._alphabet.encode(crop.text)
            if text and len(text) <= strips.frame_count(image) and image.shape[1] <= MAX_LINE_WIDTH:
                images.append(image)
                texts.append(text)
        losses = []
        for members, padded in strips.batches(images, TorchRuntime.max_columns, slack=2):
            logits = self.recogniser(torch.from_numpy(padded))  # lines x frames x classes
            lengths = [len(texts[index]) for index in members]
            likelihoods = functional.ctc_loss(
                logits.log_softmax(2).transpose(0, 1),
                torch.tensor([entry for index in members for entry in texts[index]], device=logits.device),
                # The padding frames count too, so that an added character learns not to fire there.
                torch.full([len(members)], logits.shape[1]),
                torch.tensor(lengths),
                BLANK,
                reduction="none",
                zero_infinity=True,
            )
            losses.append(likelihoods / likelihoods.new_tensor(lengths))
        return losses

    def reader(self) -> Reader:
        return PpocrReader(TorchRuntime(self.detector), TorchRuntime(self.recogniser), self._manifest)

    def verify(self, patch: Patch, folder: Path) -> None:
        picture = np.asarray(cv2.resize(patch.pixels, (320, 320), interpolation=cv2.INTER_AREA), np.uint8)
        line = next(line for line in patch.lines if not line.illegible)
        strip = strips.strip_of(patch.pixels, crops.track_of(line))
        _members, padded = next(strips.batches([strip], 1, 1))
        for module, path, normalisation, images in (
            (self.detector, folder / DETECTOR_FILE, self._manifest.normalisation, picture[None]),
            (self.recogniser, folder / RECOGNISER_FILE, LINE_NORMALISATION, padded),
        ):
            expected = CpuRuntime(path, normalisation, exact=True)(images)
            # cuDNN would round to TF32, which is not what this check is after.
            with torch.no_grad(), torch.backends.cudnn.flags(enabled=False):
                given = module.probabilities(torch.from_numpy(images)).cpu().numpy()
            require_agreement(given, expected, path)

    def save(self, folder: Path) -> None:
        self.detector.save(folder / DETECTOR_FILE)
        # RapidOCR takes the characters from here, whatever list it is given.
        listed = "\n".join(self._manifest.characters[:-1])
        self.recogniser.save(folder / RECOGNISER_FILE, {"character": listed})
        self._manifest.write(folder)


def load(folder: Path | None, preset: str) -> TrainablePpocr:
    files = ModelFiles.of(folder)
    if folder is None:
        # The pretrained settings favour speed, and suit cores of another size than the training targets.
        settings = replace(
            files.manifest.settings, growth=TARGET_GROWTH, pixel_threshold=0.3, max_side=TRAINED_SIDE
        )
        files = replace(files, manifest=replace(files.manifest, settings=settings))
    return TrainablePpocr(files)
