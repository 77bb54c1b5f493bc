"""Where pretrained weights come from: a models folder, the Hugging Face cache, or the hub."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from mlcore.messages import InputError
from mlcore.messages import gettext as _

FOLDER_VARIABLE = "STREETSCRIBE_MODELS"
HUB_TIMEOUT_S = 5


class ModelUnavailable(InputError):
    """A model's files are missing or unusable."""


@dataclass(frozen=True, slots=True)
class Repository:
    id: str
    revision: str
    files: tuple[str, ...] = ("inference.onnx", "inference.yml")

    @property
    def name(self) -> str:
        """The name of its subfolder in a models folder."""
        return self.id.rpartition("/")[2]


DETECTOR = Repository("PaddlePaddle/PP-OCRv6_small_det_onnx", "28fe5895c24fd108c19eb3e8479f4ab385fbfc62")
RECOGNISER = Repository("PaddlePaddle/PP-OCRv6_small_rec_onnx", "b8f84f0b80c529de40b4fbb3544b84fa7233a513")
MEDIUM_DETECTOR = Repository(
    "PaddlePaddle/PP-OCRv6_medium_det_onnx", "61323801669c338b7891481ec7bac61ce31b576a"
)
MEDIUM_RECOGNISER = Repository(
    "PaddlePaddle/PP-OCRv6_medium_rec_onnx", "50c7eacafc52fa7bcf4194e8cd08e46f8558504b"
)
FACES = Repository("opencv/face_detection_yunet", "main", ("face_detection_yunet_2023mar.onnx",))
BACKBONE = Repository("timm/resnet50.a1_in1k", "main", ("model.safetensors",))
"""Only the `paper` preset of `csvt` uses it, and can do without."""
REPOSITORIES = (DETECTOR, RECOGNISER, FACES)
"""What every site needs: plates are found by the small pair, whichever one reads."""


def locate(repository: Repository, folder: Path | None = None) -> list[Path]:
    """The repository's files: from the given models folder, else the configured one, else the hub."""
    if folder is None and not os.environ.get(FOLDER_VARIABLE):
        return [_from_hub(repository, file) for file in repository.files]
    folder = folder or Path(os.environ[FOLDER_VARIABLE]).expanduser()
    paths = [folder / repository.name / file for file in repository.files]
    for path in paths:
        if not path.is_file():
            raise _unavailable(_("%(path)s is missing") % {"path": path})
    return paths


def fetch(folder: Path, repositories: Sequence[Repository] = REPOSITORIES) -> list[Path]:
    """Fill a models folder from the hub, and list its files. If a download fails, the earlier ones stay."""
    return [
        _copied(_from_hub(repository, file), folder / repository.name / file)
        for repository in repositories
        for file in repository.files
    ]


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise damaged(path) from error


def damaged(path: Path) -> ModelUnavailable:
    return ModelUnavailable(_("The model file %(path)s is missing or damaged.") % {"path": path})


def _copied(source: Path, target: Path) -> Path:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # An interrupted copy must not pass for the file.
        return shutil.copyfile(source, target.with_suffix(".part")).replace(target)
    except OSError as error:
        raise InputError(
            _("%(path)s can't be written: %(cause)s.") % {"path": target, "cause": error.strerror}
        ) from error


def _from_hub(repository: Repository, file: str) -> Path:
    hub = _quiet_hub()
    cached = hub.try_to_load_from_cache(repository.id, file, revision=repository.revision)
    if isinstance(cached, str):
        return Path(cached)
    try:
        # A download retries for minutes, and lets the environment override its timeout: ask once first.
        url = hub.hf_hub_url(repository.id, file, revision=repository.revision)
        hub.get_hf_file_metadata(url, timeout=HUB_TIMEOUT_S)
        return Path(hub.hf_hub_download(repository.id, file, revision=repository.revision))
    except Exception as error:  # The hub's client, its HTTP library and the disk each have their own.
        status = getattr(getattr(error, "response", None), "status_code", None)
        raise _unavailable(
            _("%(repository)s did not download: %(cause)s")
            % {"repository": repository.id, "cause": f"HTTP {status}" if status else type(error).__name__}
        ) from error


def _quiet_hub() -> ModuleType:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # The variable is read on import, which may have happened already.
    vars(import_module("huggingface_hub.constants"))["HF_HUB_DISABLE_TELEMETRY"] = True
    return import_module("huggingface_hub")


def _unavailable(cause: str) -> ModelUnavailable:
    return ModelUnavailable(
        _(
            "The pretrained model is unavailable (%(cause)s). Point STREETSCRIBE_MODELS at a folder filled "
            "by `streetscribe models fetch`, or unset it and point HF_ENDPOINT at a Hugging Face mirror."
        )
        % {"cause": cause}
    )
