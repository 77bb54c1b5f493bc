from celery import shared_task

from annotation.datasets import archives, uploads


@shared_task
def sweep() -> None:
    uploads.discard_abandoned()
    archives.discard_outdated()
