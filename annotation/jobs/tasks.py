from celery import shared_task

from annotation.jobs import runner, services


@shared_task
def run(job_id: int) -> None:
    runner.deliver(job_id)


@shared_task
def sweep() -> None:
    services.sweep()
