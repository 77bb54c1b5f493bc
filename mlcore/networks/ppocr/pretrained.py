"""Which detector and recogniser a site starts from: a published size, or a pair in a folder of its own."""

import hashlib
import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from mlcore.messages import gettext as _
from mlcore.networks import weights
from mlcore.networks.weights import ModelUnavailable, Repository

VARIABLE = "STREETSCRIBE_PRETRAINED"
DEFAULT = "small"
PUBLISHED: dict[str, tuple[Repository, Repository]] = {
    DEFAULT: (weights.DETECTOR, weights.RECOGNISER),
    "medium": (weights.MEDIUM_DETECTOR, weights.MEDIUM_RECOGNISER),
}


@dataclass(frozen=True, slots=True)
class Pair:
    preset: str
    """A published size, or `custom-` and a hash of the files."""
    detector: Path
    detector_config: Path
    recogniser: Path
    recogniser_config: Path

    @classmethod
    def locate(cls, choice: str, models_folder: Path | None = None) -> Self:
        """Find the files of a published size, which may be downloaded, or those in the folder `choice`."""
        if choice in PUBLISHED:
            found = (weights.locate(repository, models_folder) for repository in PUBLISHED[choice])
            return cls(choice, *(path for paths in found for path in paths))
        paths = _files_in(Path(choice).expanduser())
        return cls(_preset_of(paths), *paths)


def chosen() -> str:
    """Return the site's choice: a published size, or a folder."""
    return os.environ.get(VARIABLE, "").strip() or DEFAULT


def chosen_preset() -> str:
    """Return the chosen pair's name, without downloading it. Empty if the choice names no pair."""
    if (choice := chosen()) in PUBLISHED:
        return choice
    try:
        return Pair.locate(choice).preset
    except ModelUnavailable:
        return ""


def _files_in(folder: Path) -> tuple[Path, ...]:
    try:
        subfolders = sorted(path for path in folder.iterdir() if path.is_dir())
    except OSError as error:
        raise ModelUnavailable(
            _("STREETSCRIBE_PRETRAINED must be small, medium or a readable folder, and is %(value)s.")
            % {"value": folder}
        ) from error
    paths: list[Path] = []
    for part in ("det", "rec"):
        named = [path for path in subfolders if part in re.split(r"[\W_]+", path.name.lower())]
        if len(named) != 1:
            raise ModelUnavailable(
                _("%(folder)s needs one subfolder with the word %(part)s in its name, and has %(count)d.")
                % {"folder": folder, "part": part, "count": len(named)}
            )
        paths += [named[0] / file for file in weights.DETECTOR.files]
    if missing := [path for path in paths if not path.is_file()]:
        raise weights.damaged(missing[0])
    return tuple(paths)


@cache
def _preset_of(paths: tuple[Path, ...]) -> str:
    """Name a pair by its content, so that moving it changes nothing and other weights get another name."""
    digest = hashlib.sha256()
    for path in paths:
        digest.update(weights.read(path))
    return f"custom-{digest.hexdigest()[:8]}"
