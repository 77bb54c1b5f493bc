"""What happens to models that later apps act on."""

from dataclasses import dataclass

from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class ModelActivated:
    project: Project
