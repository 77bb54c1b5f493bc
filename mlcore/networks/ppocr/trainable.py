"""Fine-tuning `ppocr`: its ONNX graphs run as torch modules."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from mlcore import crops
from mlcore.networks.cpu_runtime import CpuRuntime
from mlcore.networks.manifest import Settings
from mlcore.networks.onnx_module import OnnxModule
from mlcore.networks.ppocr import db_postprocess, recogniser_groups, strips
from mlcore.networks.ppocr.alphabet import Alphabet
from mlcore.networks.ppocr.files import (
    DETECTOR_FILE,
    LINE_NORMALISATION,
    RECOGNISER_FILE,
    SIGN_RECOGNISER_FILE,
    ModelFiles,
)
from mlcore.networks.ppocr.line_losses import line_losses
from mlcore.networks.ppocr.reader import PpocrReader
from mlcore.networks.ppocr.signs import LearntSigns
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe, Stage
from mlcore.networks.torch_runtime import TorchRuntime
from mlcore.networks.trainable import (
    Batch,
    LineCrop,
    ParameterGroup,
    Patch,
    Supervision,
    TrainableModel,
    require_agreement,
)
from mlcore.photos import Pixels
from mlcore.text import alphanumerics, canonical_form

DETECTOR_RATE = 4e-4
WEIGHT_DECAY = 0.01
DETECTOR_KEPT = 0.85
DETECTOR_FROZEN = 0.05
"""The share of the weight tensors, from the input on, that stay as they are.

Early layers work on the largest maps, so they cost the most time, and have the least to learn.
"""
TARGET_GROWTH = 1.3
TRAINED_SIDE = 1280
CPU_STEP = Recipe(
    patch_side=320,
    patches=4,
    lines=6,
    matches=8,
    replayed=8,
    match_buffer=2048,
    beta=1.0,
    finer_scales=True,
    bends=True,
    checks_directions=True,
    max_epochs=150,
)


class TrainablePpocr(TrainableModel):
    pretrained = True

    def __init__(self, files: ModelFiles, trained_settings: Settings) -> None:
        """The trained settings take the place of the files' own if the detector is trained."""
        super().__init__()
        self._manifest = replace(files.manifest, settings=trained_settings)
        self._starting_settings = files.manifest.settings
        self._alphabet = Alphabet(files.manifest.characters)
        self.detector = OnnxModule(files.detector, files.manifest.normalisation)
        self.recogniser = OnnxModule(files.recogniser, LINE_NORMALISATION)
        self.sign_recogniser = files.sign_recogniser and OnnxModule(files.sign_recogniser, LINE_NORMALISATION)
        self._signs = LearntSigns(files.manifest.signs)
        self._supervision = Supervision()
        self._teachers: dict[str, OnnxModule] = {}
        """Copies of the starting networks, in a run with weak labels. They are no part of the model."""
        for depth, weight in enumerate(weights := list(self.detector.parameters())):
            # On a CPU, the gradient of the 7 x 7 kernels takes a quarter of the detector's step.
            weight.requires_grad_(depth >= DETECTOR_FROZEN * len(weights) and weight.shape[1:] != (1, 7, 7))

    def prepare(self, supervision: Supervision) -> None:
        self._supervision = supervision
        if supervision.weak_share:
            self._teachers = copy.deepcopy({"detector": self.detector, "recogniser": self.recogniser})
        if supervision.signs:
            # A character that the keywords add is worth reading in any line, so it counts as a sign.
            added = set(self._manifest.added_characters) & set(supervision.keyword_characters)
            signs = (*supervision.signs, *sorted(filter(None, map(canonical_form, added))))
            self._manifest, self._signs = replace(self._manifest, signs=signs), LearntSigns(signs)
            self.sign_recogniser = self.sign_recogniser or copy.deepcopy(self.recogniser)
        if not supervision.full:
            self.detector.requires_grad_(False)
            self._manifest = replace(self._manifest, settings=self._starting_settings)

    def extend(self, texts: Iterable[str], keywords: Iterable[str] = ()) -> str:
        if added := self._alphabet.missing(chain(texts, map(alphanumerics, keywords))):
            # The space stays last, where other runtimes expect it.
            *known, space = self._manifest.characters
            for recogniser in self._recognisers().values():
                recogniser.insert_classes(len(self._alphabet.characters), len(known) + 1, len(added))
            every = self._manifest.added_characters + added
            self._manifest = replace(
                self._manifest, characters=(*known, *added, space), added_characters=every
            )
            self._alphabet = Alphabet(self._manifest.characters)
        return added

    def recipe(self, device: torch.device, stage: Stage = Stage.JOINT) -> Recipe:
        return (
            replace(CPU_STEP, patch_side=640, patches=8, lines=48, matches=32, replayed=32)
            if device.type == "cuda"
            else CPU_STEP
        )

    def groups(self) -> list[ParameterGroup]:
        detector = [weight for weight in self.detector.parameters() if weight.requires_grad]
        groups = [ParameterGroup(detector, DETECTOR_RATE, WEIGHT_DECAY, DETECTOR_KEPT)]
        classes, added = len(self._alphabet.characters), self._manifest.added_characters
        groups += recogniser_groups.gentle(self.recogniser, classes, self._classes_of(added))
        if self.sign_recogniser and (supervision := self._supervision).weak_share:
            wanted = self._classes_of(added + supervision.keyword_characters)
            groups += recogniser_groups.for_signs(
                self.sign_recogniser, classes, wanted, supervision.weak_photos
            )
        return [group for group in groups if group.parameters]

    def _recognisers(self) -> dict[str, OnnxModule]:
        """Return the recognisers by the names of their files."""
        signs = {SIGN_RECOGNISER_FILE: self.sign_recogniser} if self.sign_recogniser else {}
        return {RECOGNISER_FILE: self.recogniser} | signs

    def _classes_of(self, characters: str) -> set[int]:
        return {entry for character in characters for entry in self._alphabet.encode(character) or ()}

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        losses = {"detection": self._detection_loss(batch.patches)} if batch.patches else {}
        if each := self._line_losses(self.recogniser, batch.lines):
            losses["recognition"] = torch.cat(each).mean()
        if each := [loss for share in self._share_out(batch.matches) for loss in self._line_losses(*share)]:
            losses["weak"] = torch.cat(each).mean()  # Equation 4.
        if batch.replayed_patches and "weak" in losses:
            losses["weak"] = losses["weak"] + self._detector_divergence(batch.replayed_patches)
        return losses

    def _line_losses(self, recogniser: OnnxModule, lines: Sequence[LineCrop]) -> list[Tensor]:
        return line_losses(recogniser, self._teachers.get("recogniser"), self._alphabet, lines)

    def _share_out(self, lines: Sequence[LineCrop]) -> list[tuple[OnnxModule, Sequence[LineCrop]]]:
        """Give each match to the recogniser that will read such a line, with a like share of the replay."""
        if not self.sign_recogniser:
            return [(self.recogniser, lines)]
        replayed, signs, others = list[LineCrop](), list[LineCrop](), list[LineCrop]()
        for line in lines:
            # A lone letter is one of a name's two rows.
            is_sign = len(line.text) == 1 or line.text in self._signs
            (signs if is_sign else others if line.text else replayed).append(line)
        cut = len(replayed) * len(others) // max(len(others) + len(signs), 1)
        return [(self.recogniser, others + replayed[:cut]), (self.sign_recogniser, signs + replayed[cut:])]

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

    def _detector_divergence(self, patches: Sequence[Pixels]) -> Tensor:
        """Return the divergence from the starting detector's maps, scaled as the detection loss is."""
        images = torch.from_numpy(np.stack(patches))
        with torch.no_grad():
            before = self._teachers["detector"](images)
        wanted = before.sigmoid()
        entropy = partial(functional.binary_cross_entropy_with_logits, target=wanted, reduction="sum")
        divergence = entropy(self.detector(images)) - entropy(before)
        loss: Tensor = divergence / wanted.sum().clamp(min=0.02 * wanted.numel())
        return loss

    def reader(self) -> Reader:
        # The sign recogniser reads all lines here, so that a name's easier photos bring in its harder ones.
        recogniser = self.sign_recogniser or self.recogniser
        return PpocrReader(self._manifest, TorchRuntime(self.detector), TorchRuntime(recogniser))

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
        for name, recogniser in self._recognisers().items():
            recogniser.save(folder / name, {"character": listed})
        self._manifest.write(folder)


def load(folder: Path | None, preset: str) -> TrainablePpocr:
    files = ModelFiles.of(folder)
    settings = files.manifest.settings
    if folder is None:
        # The pretrained settings favour speed, and suit cores of another size than the training targets.
        settings = replace(
            settings, growth=TARGET_GROWTH, pixel_threshold=0.3, max_side=TRAINED_SIDE, tighten=False
        )
    return TrainablePpocr(files, settings)
