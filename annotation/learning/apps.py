from django.apps import AppConfig

from annotation.jobs.kinds import KINDS, JobKind


class LearningConfig(AppConfig):
    name = "annotation.learning"

    def ready(self) -> None:
        KINDS["train"] = JobKind(
            "annotation.learning.training.run",
            queue="train",
            isolated=True,
            guard="annotation.learning.services.refuse_second_run",
        )
        KINDS["prefill"] = JobKind("annotation.learning.prefill.run", queue="predict", isolated=True)
        KINDS["screen"] = JobKind("annotation.learning.screening.run", queue="predict", isolated=True)
        KINDS["score"] = JobKind("annotation.learning.selection.scoring.run", queue="predict", isolated=True)
        KINDS["select"] = JobKind(
            "annotation.learning.selection.choosing.run",
            isolated=True,
            guard="annotation.learning.services.refuse_second_selection",
        )
