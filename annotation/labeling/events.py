"""What happens to tasks and chunks that later apps act on."""

from dataclasses import dataclass

from annotation.labeling.models import Annotation, Chunk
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


@dataclass(frozen=True, slots=True)
class FieldsAccepted:
    """There are new lines to learn the fields from."""

    project: Project


@dataclass(frozen=True, slots=True)
class LabelsEdited:
    """Edits have taken the place of labels that were accepted, or that reviewers could be shown."""

    project: Project
    pairs: tuple[tuple[Annotation, Annotation], ...]
    """Each earlier original, and its edit."""


@dataclass(frozen=True, slots=True)
class LinesOutdated:
    """What is known about the lines of these images has changed: their blurs, or the model's suspicions."""

    image_ids: tuple[int, ...]
