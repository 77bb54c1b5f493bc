"""What a run keeps in a folder, so that it can go on after its process has died."""

import pickle
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch

from mlcore.metrics import Scores

FILE = "run.pt"


@dataclass
class State:
    origin: str
    """The network and model that the run began with. Another run's state is not resumed."""
    before: Scores
    pass_s: float
    began_s: float
    ends_s: float
    """When the learning begins and ends, on the run's clock."""
    checks: int
    """How many times the weights are scored on the way."""
    added_characters: str
    checked: int = 0
    best: Scores | None = None
    best_step: int = 0
    elapsed_s: float = 0
    step: int = 0
    matched: int = 0
    tensors: dict[str, Any] = field(default_factory=dict)
    """The weights and the optimiser's moments."""


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder

    def model(self, step: int) -> Path:
        """The folder for the model's files as they are after so many steps."""
        folder = self._folder / f"step-{step}"
        folder.mkdir(exist_ok=True)
        return folder

    def save(self, state: State) -> None:
        scores = {"before": asdict(state.before), "best": state.best and asdict(state.best)}
        # An interrupted write must not replace a whole one.
        part = self._folder / f"{FILE}.part"
        with part.open("wb") as file:
            torch.save(vars(state) | scores, file)
        part.replace(self._folder / FILE)
        for folder in set(self._folder.glob("step-*")) - {self.model(0), self.model(state.best_step)}:
            shutil.rmtree(folder)

    def load(self, origin: str) -> State | None:
        """None if there is nothing that this run could resume."""
        try:
            stored = torch.load(self._folder / FILE, map_location="cpu", weights_only=True)
            scores = {name: stored[name] and Scores(**stored[name]) for name in ("before", "best")}
            state = State(**stored | scores)
        except (OSError, RuntimeError, EOFError, LookupError, TypeError, pickle.UnpicklingError):
            return None
        return state if state.origin == origin else None
