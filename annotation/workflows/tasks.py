from celery import shared_task

from annotation.workflows import sweeping


@shared_task
def sweep() -> None:
    sweeping.sweep()
