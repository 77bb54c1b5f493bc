from celery import shared_task

from annotation.learning import autopilot


@shared_task
def sweep() -> None:
    autopilot.sweep()
