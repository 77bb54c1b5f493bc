"""What happens in review that later apps act on."""

from dataclasses import dataclass

from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class FullChunkPassed:
    project: Project
