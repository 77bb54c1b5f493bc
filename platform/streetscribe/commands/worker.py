import os
import subprocess
import sys
from argparse import Namespace

from annotation.jobs.kinds import QUEUES
from mlcore.messages import InputError
from streetscribe.commands import site
from streetscribe.supervisor import Program, supervise


def celery(*arguments: str) -> Program:
    """Return a Celery command as a program. It logs to stderr; its stdout has only a shutdown notice."""
    command = [sys.executable, "-P", "-m", "celery", "--quiet", "--app", "streetscribe.celery", *arguments]
    return Program(command, stdout=subprocess.DEVNULL)


def program(queues: list[str]) -> Program:
    """Return a worker for the queues, with a thread for each and spares for sweeps.

    Threads suffice because heavy jobs run in a process of their own.
    """
    threads = len(queues) + 2 * ("default" in queues)
    return celery(
        "worker", "--queues", ",".join(queues), "--hostname", f"{queues[0]}-{os.getpid()}@%h",
        "--pool", "threads", "--concurrency", str(threads), "--prefetch-multiplier", "2",
        "--without-gossip", "--without-mingle", "--without-heartbeat",
    )  # fmt: skip


def run(arguments: Namespace) -> None:
    queues = [queue.strip() for queue in arguments.queues.split(",")]
    if not set(queues) <= set(QUEUES):
        raise InputError(f"--queues takes any of {', '.join(QUEUES)}.")
    site.start()
    print(f"Taking jobs from {', '.join(queues)}. Ctrl+C stops.", flush=True)
    supervise({"worker": program(queues)})
