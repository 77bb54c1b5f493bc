"""The options of a training run. Nothing here imports torch."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Plan:
    network: str
    start: Path | None = None
    """The model to start from. None means the pretrained one, or random weights if the network has none."""
    minutes: float = 10
    """Covers everything: loading, learning, scoring and fitting."""
    steps: int | None = None
    """If set, the run makes this many steps, however long that takes."""
    preset: str = ""
    """For a model that starts from nothing. By default the one that suits the machine."""
    pretraining: float | None = None
    """The share of the learning that goes into generated signs."""
    words: str = ""
    """Text whose words the generated signs show, beside those of the labels."""
    unit: str = ""
    """The unit of text that the labels are meant to have. The fitted one differs only on good evidence."""
    seed: int = 0
    match_precision: float = 0.97
