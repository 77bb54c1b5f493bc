"""The kinds of job. `workflows.jobs` says how each is run."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Commands import this module before Django is set up.
    from annotation.projects.models import Project

QUEUES = ("default", "predict", "train")


class JobKind(StrEnum):
    IMPORT = "import"
    PREVIEW = "preview"
    BLUR = "blur"
    RELEASE = "release"
    EXPORT = "export"
    TRAIN = "train"
    PREFILL = "prefill"
    SCREEN = "screen"
    SCORE = "score"
    SELECT = "select"
    GLYPHS = "glyphs"
    LETTER = "letter"
    INDEX = "index"
    REPLACE = "replace"
    FIELDS = "fields"
    COPY_MODEL = "copy_model"
    DELETE = "delete"


WHILE_ARCHIVED = (JobKind.EXPORT, JobKind.BLUR, JobKind.INDEX, JobKind.GLYPHS, JobKind.DELETE)
"""The jobs that an archived project still runs."""


@dataclass(frozen=True, slots=True)
class Handler:
    function: str
    """The dotted path of an idempotent function from an `Attempt` to the job's report.

    It is a path so that a web process never imports torch.
    """
    queue: str = "default"
    isolated: bool = False
    """Whether a worker runs it in a process of its own, at low priority."""
    guard: Callable[["Project"], None] | None = None
    """Called before a retry; raises if the job may not run again just now."""


HANDLERS: dict[str, Handler] = {}
