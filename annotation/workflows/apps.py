from importlib import import_module

from django.apps import AppConfig


class WorkflowsConfig(AppConfig):
    name = "annotation.workflows"

    def ready(self) -> None:
        """Both modules register what they define."""
        import_module("annotation.workflows.jobs")
        import_module("annotation.workflows.reactions")
