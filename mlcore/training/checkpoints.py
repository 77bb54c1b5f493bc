"""Saving a run's state, so that it can resume after its process has died."""

import json
import shutil
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from mlcore.metrics import Scores

FILE = "run.safetensors"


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
    """Number of validations during the run."""
    added_characters: str
    checked: int = 0
    best: Scores | None = None
    best_step: int = 0
    elapsed_s: float = 0
    step: int = 0
    matched: int = 0
    tensors: dict[str, torch.Tensor] = field(default_factory=dict)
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
        # An interrupted write must not replace a whole one.
        part = self._folder / f"{FILE}.part"
        save_file(state.tensors, part, {"state": json.dumps(asdict(replace(state, tensors={})))})
        part.replace(self._folder / FILE)
        for folder in set(self._folder.glob("step-*")) - {self.model(0), self.model(state.best_step)}:
            shutil.rmtree(folder)

    def load(self, origin: str) -> State | None:
        """Return the saved state, or None if there is none that this run can resume."""
        try:
            with safe_open(self._folder / FILE, "pt") as file:
                stored = json.loads(file.metadata()["state"]) | {"tensors": load_file(self._folder / FILE)}
            scores = {name: stored[name] and Scores(**stored[name]) for name in ("before", "best")}
            state = State(**stored | scores)
        except (OSError, SafetensorError, LookupError, TypeError, ValueError):
            return None
        return state if state.origin == origin else None
