"""Events about models, which workflows react to."""

from dataclasses import dataclass

from annotation.projects.models import Project


@dataclass(frozen=True, slots=True)
class ModelActivated:
    project: Project
