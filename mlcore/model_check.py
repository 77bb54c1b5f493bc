"""Checking that a models folder is complete and that its networks run."""

from collections.abc import Callable
from pathlib import Path

from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.networks.ppocr import pretrained
from mlcore.networks.ppocr.files import ModelFiles
from mlcore.networks.weights import FACES, Repository, locate
from mlcore.privacy.yunet import YuNet


def find_problems(folder: Path) -> list[str]:
    """Return a message for each missing file, or else for each network that fails to run."""
    text = _problems_of_pair(folder, choice := pretrained.chosen())
    blurring = _missing(folder, FACES) or _failure(lambda: YuNet(*locate(FACES, folder)))
    if choice != pretrained.DEFAULT:
        blurring += _problems_of_pair(folder, pretrained.DEFAULT)
    if blurring and not text:
        return [
            _("%(problem)s Photos can't be blurred without it; reading and training work.")
            % {"problem": " ".join(blurring)}
        ]
    return text + blurring


def _problems_of_pair(folder: Path, choice: str) -> list[str]:
    missing = [one for part in pretrained.PUBLISHED.get(choice, ()) for one in _missing(folder, part)]
    return missing or _failure(lambda: ModelFiles.pretrained(folder, choice).check())


def _missing(folder: Path, repository: Repository) -> list[str]:
    paths = [folder / repository.name / file for file in repository.files]
    return [_("%(path)s is missing.") % {"path": path} for path in paths if not path.is_file()]


def _failure(run: Callable[[], object]) -> list[str]:
    try:
        run()
    except InputError as error:
        return [str(error)]
    return []
