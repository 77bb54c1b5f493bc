"""Events in review, which workflows react to."""

from dataclasses import dataclass

from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class FullChunkPassed:
    project: Project


@dataclass(frozen=True, slots=True)
class FullGoldAdded:
    project: Project
    image_ids: tuple[int, ...]
