from django.apps import AppConfig

from annotation.jobs.kinds import KINDS, JobKind


class DatasetsConfig(AppConfig):
    name = "annotation.datasets"

    def ready(self) -> None:
        KINDS["import"] = JobKind("annotation.datasets.importing.run")
        KINDS["export"] = JobKind("annotation.datasets.exporting.run")
        KINDS["preview"] = JobKind("annotation.datasets.preview.run")
        KINDS["release"] = JobKind("annotation.datasets.releases.run")
        KINDS["blur"] = JobKind("annotation.datasets.blurring.run", queue="predict", isolated=True)
