from celery import shared_task

from annotation.datasets import uploads


@shared_task
def sweep() -> None:
    uploads.discard_abandoned()
