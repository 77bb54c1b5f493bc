"""Inference for interactive requests: in the web process, on the CPU, and never behind a job."""

from pathlib import Path
from threading import Condition

from cachetools import LRUCache, TTLCache, cached
from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.images import files, visibility
from annotation.images.models import Image
from annotation.labeling.models import Kind, Task
from annotation.labeling.services import holdouts
from annotation.learning import selectors
from annotation.projects.models import Project
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader
from mlcore.networks.weights import ModelUnavailable
from mlcore.photos import Pixels
from mlcore.prompted_reading import PromptedReader

MODELS_KEPT = 3
PHOTO_BYTES_KEPT = 400 * 2**20
RETRY_SECONDS = 300


def pointer(project: Project, image: Image, task: Task | None, *, warm_up: bool) -> PromptedReader:
    """Return the photo under the project's active model. Both are kept for the next question.

    Some weak tasks are refused, so that their labels can judge models. A warm-up decides nothing about that.
    """
    loaded = _pointer(active_reader(project), visibility.served_path(image))
    if not warm_up and task and task.kind == Kind.WEAK and holdouts.is_unassisted(task):
        raise Conflict("unassisted", _("This photo is to be labelled without the model's help."))
    return loaded


def active_reader(project: Project) -> Reader:
    return reader(selectors.folder_of(selectors.active_version(project)))


def reader(folder: Path | None) -> Reader:
    if cause := _why_unavailable(folder):
        raise Conflict("no_model", cause)
    return _reader(folder)


@cached(TTLCache(100, RETRY_SECONDS), condition=Condition())
def _why_unavailable(folder: Path | None) -> str:
    """Return why the model can't be loaded, or "" if it can.

    The answer is cached for a while, so that not every drawn box waits for a hub that doesn't answer.
    """
    try:
        _reader(folder)
    except ModelUnavailable as error:
        return str(error)
    return ""


@cached(LRUCache(MODELS_KEPT), condition=Condition())
def _reader(folder: Path | None) -> Reader:
    return load_reader(folder, cpu_only=True)


@cached(LRUCache(PHOTO_BYTES_KEPT, lambda kept: max(kept.nbytes, 2**20)), condition=Condition())
def pixels(path: str) -> Pixels:
    return files.pixels(path)


@cached(LRUCache(PHOTO_BYTES_KEPT, lambda kept: max(kept.pixels.nbytes, 2**20)), condition=Condition())
def _pointer(model: Reader, path: str) -> PromptedReader:
    """Return the photo's cached prompted reader, which shares its array with `pixels`."""
    return PromptedReader(model, pixels(path))
