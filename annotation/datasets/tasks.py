from celery import shared_task

from annotation.datasets import archives, uploads
from annotation.projects.models import Project


@shared_task
def sweep() -> None:
    uploads.discard_abandoned()
    for project_id in Project.objects.values_list("pk", flat=True):
        archives.discard_outdated(project_id)
