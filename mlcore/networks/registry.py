"""Loading a model of any network. Importing this module loads neither torch nor OpenVINO."""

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
    from mlcore.networks.trainable import TrainableModel


NETWORKS: tuple[str, ...] = ("ppocr", "csvt")
"""Each is a subpackage with `reader.load`, `trainable.load` and `bundle.bundle`. The first is pretrained."""
PRESETS: dict[str, tuple[str, ...]] = {"ppocr": (), "csvt": tuple(presets.PRESETS)}


def load_reader(folder: Path | None, *, cpu_only: bool = False) -> Reader:
    """Load the model in the folder for inference, or the pretrained one if `folder` is None."""
    network = NETWORKS[0] if folder is None else Manifest.read(folder).network
    reader: Reader = _import_submodule(network, "reader").load(folder, cpu_only=cpu_only)
    return reader


def load_trainable(network: str, folder: Path | None, preset: str = "") -> "TrainableModel":
    """Load the model in the folder for training, or the network's initial weights if `folder` is None."""
    module = _import_submodule(network, "trainable")
    if folder is not None and (found := Manifest.read(folder).network) != network:
        raise InputError(
            _("A %(wanted)s run can't start from a %(found)s model.") % {"wanted": network, "found": found}
        )
    model: TrainableModel = module.load(folder, preset)
    return model


def bundle(folder: Path) -> dict[str, bytes]:
    """Return a trained model's files for use in other programs: ONNX graphs, characters and a README."""
    files: dict[str, bytes] = _import_submodule(Manifest.read(folder).network, "bundle").bundle(folder)
    return files


def _import_submodule(network: str, name: str) -> ModuleType:
    if network not in NETWORKS:
        raise InputError(
            _("There is no network called %(name)s; choose from %(known)s.")
            % {"name": network, "known": ", ".join(NETWORKS)}
        )
    return import_module(f"{__package__}.{network}.{name}")
