import os
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotation.jobs import runner
from annotation.jobs.models import Job, JobState

NICENESS = 10


class Command(BaseCommand):
    help = "Run one attempt at a job, at low priority. Workers call this."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("job", type=int)
        parser.add_argument("attempt", type=int)

    def handle(self, *args: Any, job: int, attempt: int, **options: Any) -> None:
        os.nice(NICENESS)
        if owned := Job.objects.filter(pk=job, attempt=attempt, state=JobState.RUNNING).first():
            runner.run(owned)
