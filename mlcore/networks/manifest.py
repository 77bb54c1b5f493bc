"""`model.json`: what a trained model's folder holds besides its weights."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal, Self

from mlcore.networks.weights import damaged

FILE = "model.json"

Unit = Literal["lines", "phrases", "words"]

USUAL_SIDE, LARGE_SIDE = 1280, 1920
"""A photo that is longer than the second is also seen as if it were cut into photos as long as the first."""
SCALE_STEP = 3


@dataclass(frozen=True, slots=True)
class Settings:
    """How a network's raw output becomes regions. Training fits these on validation images."""

    pixel_threshold: float
    """A pixel that scores above this belongs to a line's core."""
    box_threshold: float
    """A core that scores below this on average is no proposal."""
    growth: float
    """DB's unclip ratio: a core grows into its box by this times its area over its perimeter."""
    min_score: float = 0.7
    """Readings that score less are left out."""
    max_distance: float = 1.0
    """A keyword matches a box no further from it than this: the paper's tau."""
    min_side: int = 640
    max_side: int = 1280
    unit: Unit = "lines"
    """The unit of text that the project's labels hold, which decides where a line is split."""
    multi_scale: bool = False
    """Whether the photo is also seen at half and at twice the size."""
    min_trust: float = 0.8
    """Pre-fill offers a reading whose confidence, adjusted by the other views and the detector, is this."""
    illegible_threshold: float = 0.6
    """It offers an unread box as illegible if two views show it, and the detector gives it this score."""
    tighten: bool = False
    """Whether pre-filled and prompted lines are drawn in to their ink."""

    def zoomed(self, zoom: float) -> Self:
        return replace(self, min_side=round(self.min_side * zoom), max_side=round(self.max_side * zoom))

    def scale(self, width: int, height: int) -> float:
        """Return the detection scale, which brings the longer side between `min_side` and `max_side`."""
        longer = max(width, height)
        return min(max(longer, self.min_side), self.max_side) / longer

    def finer_scales(self, width: int, height: int) -> list[float]:
        """Return the further scales at which a large photo's smaller text shows, the finest first."""
        scales, scale = [], min(self.max_side / USUAL_SIDE, 1)
        while scale > LARGE_SIDE / USUAL_SIDE * self.scale(width, height):
            scales.append(scale)
            scale /= SCALE_STEP
        return scales


@dataclass(frozen=True, slots=True)
class Normalisation:
    """A network takes (value / 255 - mean) / std, for blue, green and red in that order."""

    mean: tuple[float, ...]
    std: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Manifest:
    network: str
    settings: Settings
    normalisation: Normalisation
    characters: tuple[str, ...]
    added_characters: str = ""
    """The characters that the pretrained model lacks."""
    preset: str = ""
    """Which size of the network this is, if it has several."""
    signs: tuple[str, ...] = ()
    """The names that a second recogniser has learnt by heart, in canonical form."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            stored = json.loads((folder / FILE).read_bytes())
            return cls(
                stored["network"],
                Settings(**stored["settings"]),
                Normalisation(tuple(stored["normalisation"]["mean"]), tuple(stored["normalisation"]["std"])),
                tuple(stored["characters"]),
                stored.get("added_characters", ""),
                stored.get("preset", ""),
                tuple(stored.get("signs", ())),
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise damaged(folder / FILE) from error

    def write(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), ensure_ascii=False), encoding="utf-8")
