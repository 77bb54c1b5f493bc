"""Checking that a models folder is complete and that its networks run."""

from collections.abc import Callable
from pathlib import Path

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.networks.ppocr.reader import smoke_test
from mlcore.networks.weights import DETECTOR, FACES, RECOGNISER, Repository, locate
from mlcore.privacy.yunet import YuNet


def find_problems(folder: Path) -> list[str]:
    """Return a message for each missing file, or else for each network that fails to run."""
    text = _missing(folder, DETECTOR) + _missing(folder, RECOGNISER) or _failure(lambda: smoke_test(folder))
    faces = _missing(folder, FACES) or _failure(lambda: YuNet(*locate(FACES, folder)))
    if faces and not text:
        return [
            _("%(problem)s Photos can't be blurred without it; reading and training work.")
            % {"problem": faces[0]}
        ]
    return text + faces


def _missing(folder: Path, repository: Repository) -> list[str]:
    paths = [folder / repository.name / file for file in repository.files]
    return [_("%(path)s is missing.") % {"path": path} for path in paths if not path.is_file()]


def _failure(run: Callable[[], object]) -> list[str]:
    try:
        run()
    except InputError as error:
        return [str(error)]
    return []
