"""The networks that find and read text. Importing this package loads neither torch nor OpenVINO."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.networks.csvt import presets
from mlcore.networks.manifest import Manifest
from mlcore.networks.reader import Reader

if TYPE_CHECKING:
    from mlcore.networks.learner import Learner

__all__ = ["NETWORKS", "PRESETS", "Reader", "bundle", "load_learner", "load_reader"]

NETWORKS: tuple[str, ...] = ("ppocr", "csvt")
"""Each is a subpackage with `reader.load`, `learner.load` and `bundle.bundle`. The first is pretrained."""
PRESETS: dict[str, tuple[str, ...]] = {"ppocr": (), "csvt": tuple(presets.PRESETS)}


def load_reader(folder: Path | None, *, cpu_only: bool = False) -> Reader:
    """The model that training wrote into the folder, or for None the pretrained one."""
    network = NETWORKS[0] if folder is None else Manifest.read(folder).network
    reader: Reader = _part(network, "reader").load(folder, cpu_only=cpu_only)
    return reader


def load_learner(network: str, folder: Path | None, preset: str = "") -> "Learner":
    """The trainable form of the model in the folder, or for None of the network's starting weights."""
    module = _part(network, "learner")
    if folder is not None and (found := Manifest.read(folder).network) != network:
        raise InputError(
            _("A %(wanted)s run can't start from a %(found)s model.") % {"wanted": network, "found": found}
        )
    learner: Learner = module.load(folder, preset)
    return learner


def bundle(folder: Path) -> dict[str, bytes]:
    """A trained model for use in other programs: its ONNX files, characters and a README, by file name."""
    files: dict[str, bytes] = _part(Manifest.read(folder).network, "bundle").bundle(folder)
    return files


def _part(network: str, name: str) -> ModuleType:
    if network not in NETWORKS:
        raise InputError(
            _("There is no network called %(name)s; choose from %(known)s.")
            % {"name": network, "known": ", ".join(NETWORKS)}
        )
    return import_module(f"{__name__}.{network}.{name}")
