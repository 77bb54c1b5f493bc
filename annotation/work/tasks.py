from celery import shared_task

from annotation.work import services


@shared_task
def sweep() -> None:
    services.sweep()
