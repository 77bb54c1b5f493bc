"""The files of a `ppocr` model, as published and as training writes them."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import yaml

from mlcore.messages import gettext as _
from mlcore.networks import weights
from mlcore.networks.manifest import Manifest, Normalisation, Settings
from mlcore.networks.ppocr import pair_check
from mlcore.networks.ppocr.pretrained import DEFAULT, Pair, chosen

LINE_NORMALISATION = Normalisation(mean=(0.5, 0.5, 0.5), std=(0.5, 0.5, 0.5))
"""The recogniser's normalisation. The detector's is in the manifest."""

GROWTH = 1.1
"""The published `unclip_ratio`, 1.4, gives looser boxes than people draw."""

MAX_SIDE = 960
"""Untrained, it reads street photos about as well at this size as at 1280, in two thirds of the time."""

DETECTOR_FILE = "detector.onnx"
RECOGNISER_FILE = "recogniser.onnx"
SIGN_RECOGNISER_FILE = "sign_recogniser.onnx"

_UNREADABLE = (OSError, yaml.YAMLError, LookupError, TypeError, ValueError)


@dataclass(frozen=True, slots=True)
class ModelFiles:
    detector: Path
    recogniser: Path
    manifest: Manifest

    @property
    def sign_recogniser(self) -> Path | None:
        return self.recogniser.with_name(SIGN_RECOGNISER_FILE) if self.manifest.signs else None

    @classmethod
    def of(cls, folder: Path | None) -> Self:
        """Return the files of the model in the folder, or of the pretrained one if `folder` is None."""
        if folder is None:
            return cls.pretrained()
        manifest = Manifest.read(folder)
        # A model that names no preset was trained when there was only one.
        manifest = replace(manifest, preset=manifest.preset or DEFAULT)
        return cls(folder / DETECTOR_FILE, folder / RECOGNISER_FILE, manifest)

    @classmethod
    def pretrained(cls, models_folder: Path | None = None, choice: str = "") -> Self:
        """Return the files of a pretrained pair, by default the site's. Any but `small` is checked."""
        pair = Pair.locate(choice or chosen(), models_folder)
        settings, normalisation = _detector_settings(pair.detector_config)
        characters = _characters(pair.recogniser_config)
        manifest = Manifest("ppocr", settings, normalisation, characters, preset=pair.preset)
        files = cls(pair.detector, pair.recogniser, manifest)
        if pair.preset != DEFAULT:
            _check_once(files)
        return files

    def check(self) -> None:
        """Run both networks once, and raise ModelUnavailable if one fails or doesn't fit its description."""
        pair_check.check_detector(self.detector, self.manifest.normalisation)
        pair_check.check_recogniser(self.recogniser, LINE_NORMALISATION, len(self.manifest.characters) - 1)


_check_once = cache(ModelFiles.check)


def _detector_settings(path: Path) -> tuple[Settings, Normalisation]:
    try:
        config = _parse(path)
        steps = {
            name: step for entry in config["PreProcess"]["transform_ops"] for name, step in entry.items()
        }
        mean, std = (tuple(map(float, steps["NormalizeImage"][key])) for key in ("mean", "std"))
        pixel, box = (float(config["PostProcess"][key]) for key in ("thresh", "box_thresh"))
    except (*_UNREADABLE, AttributeError) as error:
        raise weights.ModelUnavailable(
            _("%(path)s is damaged, or describes no detector: it needs NormalizeImage and thresholds.")
            % {"path": path}
        ) from error
    return Settings(pixel, box, GROWTH, max_side=MAX_SIDE, tighten=True), Normalisation(mean, std)


def _characters(path: Path) -> tuple[str, ...]:
    """The recogniser's classes after the blank: the listed characters, then a space."""
    try:
        return (*_parse(path)["PostProcess"]["character_dict"], " ")
    except _UNREADABLE as error:
        raise weights.ModelUnavailable(
            _("%(path)s is damaged, or describes no recogniser: it needs a character_dict.") % {"path": path}
        ) from error


def _parse(path: Path) -> Any:
    # The base loader keeps every value as text; others would take the characters ~ and = for YAML's own.
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
