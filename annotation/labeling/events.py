"""What happens to tasks and chunks that later apps act on."""

from dataclasses import dataclass

from annotation.labeling.models import Chunk
from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class ChunkClosed:
    chunk: Chunk


@dataclass(frozen=True, slots=True)
class TasksDecided:
    """They were accepted, or their acceptance was taken back, so what they pay may have changed."""

    project: Project
    task_ids: frozenset[int]


@dataclass(frozen=True, slots=True)
class PrefillOutdated:
    """There are images or keywords that the model has no suggestion for."""

    project: Project
