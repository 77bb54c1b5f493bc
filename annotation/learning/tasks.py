from celery import shared_task

from annotation.learning import autopilot, pretrained, val_set


@shared_task
def sweep() -> None:
    pretrained.sweep()
    val_set.sweep()
    autopilot.sweep()
