from celery import shared_task

from annotation.learning import autopilot, val_set


@shared_task
def sweep() -> None:
    val_set.sweep()
    autopilot.sweep()
